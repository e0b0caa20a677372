"""/hero: rolls and fights, /hero hap and /odds hero"""

from typing import Literal

from discord import app_commands

from bot.core.requests import Action
from bot.delivery.interactions import calculate, respond
from bot.features.speech.actions import with_speech
from bot.features.speech.commands import Speech
from bot.games.herohammer.options import Arm, Modifier, hero
from bot.games.herohammer.play import actions, views
from bot.party.options import Anyone, Played, Several, describe, from_list, from_sheet
from bot.ui.odds import table
from bot.ui.options import Interaction, odds
from rules.herohammer import rolls
from rules.herohammer.action_points import Use
from rules.herohammer.attacks import Manoeuvre
from rules.herohammer.heroes import Hero
from rules.herohammer.locations import AIMS

hap = app_commands.Group(name="hap", description="Heroic Action Points", parent=hero)

Metres = app_commands.Range[int, 0, rolls.FURTHEST]
Rollable = app_commands.Transform[str, from_sheet(Hero, lambda ctx, sheet: actions.rollable(sheet))]
Weapon = app_commands.Transform[str, from_sheet(Hero, lambda ctx, sheet: sheet.weapons)]
Power = app_commands.Transform[str, from_sheet(Hero, lambda ctx, sheet: actions.castable(sheet))]
Aim = app_commands.Transform[str, from_list(list(AIMS))]

_ATTACK = {
    "range": "In metres",
    "aim": "A called shot",
    "modifier": "To OCV",
    "manoeuvre": "Haymaker hits harder, later. Brace steadies a long shot",
}


@hero.command(description="Roll a skill or characteristic")
@describe(skill="A skill or a characteristic", modifier="Above zero helps")
async def roll(
    interaction: Interaction,
    skill: Rollable,
    modifier: Modifier = 0,
    character: Played | None = None,
    say: Speech | None = None,
) -> None:
    action = actions.RollSkill(character, skill, modifier)
    await respond(interaction, with_speech(action, say, character))


@hero.command(description="Attack with a weapon, power or spell")
@describe(**_ATTACK, immune="The target has an NND's defence")
async def attack(
    interaction: Interaction,
    target: Anyone,
    weapon: Weapon | None = None,
    range: Metres = 0,
    aim: Aim | None = None,
    modifier: Modifier = 0,
    immune: bool = False,
    character: Played | None = None,
    say: Speech | None = None,
    manoeuvre: Manoeuvre = "Strike",
) -> None:
    action = actions.MakeAttack(character, weapon, None, target, range, aim, modifier, immune, (), manoeuvre)
    await respond(interaction, with_speech(action, say, character))


@hero.command(name="odds", description="See an attack's chances first")
@describe(**_ATTACK)
async def chances(
    interaction: Interaction,
    target: Anyone,
    weapon: Weapon | None = None,
    range: Metres = 0,
    aim: Aim | None = None,
    modifier: Modifier = 0,
    character: Played | None = None,
    manoeuvre: Manoeuvre = "Strike",
) -> None:
    planned = actions.MakeAttack(character, weapon, None, target, range, aim, modifier, manoeuvre=manoeuvre)
    await respond(interaction, views.ShowOdds(planned))


@hero.command(description="Dodge, Block or Set. Out of turn, a defence gives up your next Phase")
@describe(what="What to do now, or whenever you are attacked", target="For Set: whom to aim at")
async def manoeuvre(
    interaction: Interaction,
    what: Literal["Dodge", "Block", "Set", "Dodge when attacked", "Block when attacked", "Never abort"],
    target: Anyone | None = None,
    character: Played | None = None,
) -> None:
    requests: dict[str, Action] = {
        "Dodge": actions.Defend(character, "dodge"),
        "Block": actions.Defend(character, "block"),
        "Set": actions.TakeAim(character, target or ""),
        "Dodge when attacked": actions.OrderAborts(character, "dodge"),
        "Block when attacked": actions.OrderAborts(character, "block"),
        "Never abort": actions.OrderAborts(character, None),
    }
    await respond(interaction, requests[what])


@hero.command(description="Use a spell, power or potion that does no damage")
@describe()
async def cast(
    interaction: Interaction, name: Power, character: Played | None = None, say: Speech | None = None
) -> None:
    action = actions.UsePower(character, name)
    await respond(interaction, with_speech(action, say, character))


@hero.command(description="Make a Presence Attack")
@describe(targets="Names, with commas", dice="More or fewer dice")
async def presence(
    interaction: Interaction,
    targets: Several,
    dice: Modifier = 0,
    character: Played | None = None,
    say: Speech | None = None,
) -> None:
    action = actions.MakePresenceAttack(character, targets, dice)
    await respond(interaction, with_speech(action, say, character))


@hero.command(description="Reload, with Fast Draw if you have it")
@describe(weapon="The weapon to load")
async def reload(
    interaction: Interaction, weapon: Arm | None = None, character: Played | None = None
) -> None:
    await respond(interaction, actions.LoadWeapon(character, weapon))


@hero.command(description="Take a Recovery")
@describe()
async def recover(interaction: Interaction, character: Played | None = None) -> None:
    await respond(interaction, actions.UsePhase(character, "recover"))


@hero.command(description="Hold your action for later")
@describe()
async def hold(interaction: Interaction, character: Played | None = None) -> None:
    await respond(interaction, actions.UsePhase(character, "hold"))


@hero.command(description="Stop someone from dying")
@describe(patient="The one who is dying")
async def aid(interaction: Interaction, patient: Anyone, character: Played | None = None) -> None:
    await respond(interaction, actions.GiveAid(character, patient))


@hero.command(description="Rest after a fight")
@describe(months="Time to heal BODY")
async def rest(
    interaction: Interaction, months: app_commands.Range[int, 0, 120] = 0, character: Played | None = None
) -> None:
    await respond(interaction, actions.Rest(character, months))


@hero.command(description="Mount or dismount")
@describe()
async def mount(interaction: Interaction, character: Played | None = None) -> None:
    await respond(interaction, actions.Mount(character))


@hap.command(description="Change your latest roll")
@describe(on="What to add to", amount="How much", ally="Change this ally's 3D6, at 2 for 1")
async def spend(
    interaction: Interaction,
    on: Use,
    amount: app_commands.Range[int, 1, 12] = 1,
    ally: Anyone | None = None,
    character: Played | None = None,
) -> None:
    await respond(interaction, actions.SpendPoints(character, on, amount, ally))


@hap.command(description="Spend on DCV while you are away")
@describe(most="The most for one hit")
async def guard(
    interaction: Interaction, most: app_commands.Range[int, 0, 12], character: Played | None = None
) -> None:
    await respond(interaction, actions.SetGuard(character, most))


@odds.command(name="hero", description="One attack roll in HeroHammer")
@describe(ocv="The attacker's, with modifiers", dcv="The target's")
async def odds_hero(interaction: Interaction, ocv: Modifier, dcv: Modifier) -> None:
    await calculate(interaction, lambda: table(rolls.odds_of(ocv, dcv)))
