"""/hero: rolls and fights, /hero hap and /odds hero"""

from typing import Literal

from discord import app_commands

from bot.delivery.desk import calculate, respond
from bot.herohammer.options import Arm, Modifier, hero
from bot.herohammer.play import actions, views
from bot.party.options import Anyone, Played, Several, describe, from_list, from_sheet
from bot.requests import Action
from bot.table.speech.actions import saying
from bot.table.speech.commands import Speech
from bot.ui.odds import table
from bot.ui.options import Interaction, odds
from rules.herohammer import rolls
from rules.herohammer.attacks import Manoeuvre
from rules.herohammer.heroes import Hero
from rules.herohammer.locations import AIMS
from rules.herohammer.luck import Use

hap = app_commands.Group(name="hap", description="Heroic Action Points", parent=hero)

Metres = app_commands.Range[int, 0, rolls.FURTHEST]
Rollable = app_commands.Transform[str, from_sheet(Hero, lambda visit, sheet: actions.rollable(sheet))]
Weapon = app_commands.Transform[str, from_sheet(Hero, lambda visit, sheet: sheet.weapons)]
Power = app_commands.Transform[str, from_sheet(Hero, lambda visit, sheet: actions.castable(sheet))]
Aim = app_commands.Transform[str, from_list(list(AIMS))]

_ATTACK = {
    "range": "In metres",
    "aim": "A called shot",
    "modifier": "To OCV",
    "manoeuvre": "Haymaker hits harder, later. Brace steadies a long shot",
}


@hero.command(description="Roll a skill or characteristic")
@describe(skill="Which", modifier="Above zero helps")
async def roll(
    interaction: Interaction,
    skill: Rollable,
    modifier: Modifier = 0,
    character: Played | None = None,
    say: Speech | None = None,
) -> None:
    action = actions.HeroRoll(character, skill, modifier)
    await respond(interaction, saying(action, say, character))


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
    action = actions.HeroStrike(character, weapon, None, target, range, aim, modifier, immune, (), manoeuvre)
    await respond(interaction, saying(action, say, character))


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
    planned = actions.HeroStrike(character, weapon, None, target, range, aim, modifier, manoeuvre=manoeuvre)
    await respond(interaction, views.HeroOdds(planned))


@hero.command(description="Dodge, Block or Set. Out of turn, a defence gives up your next Phase")
@describe(what="What to do now, or whenever you are attacked", target="For Set: whom to aim at")
async def manoeuvre(
    interaction: Interaction,
    what: Literal["Dodge", "Block", "Set", "Dodge when attacked", "Block when attacked", "Never abort"],
    target: Anyone | None = None,
    character: Played | None = None,
) -> None:
    requests: dict[str, Action] = {
        "Dodge": actions.HeroDefend(character, "dodge"),
        "Block": actions.HeroDefend(character, "block"),
        "Set": actions.HeroTakeAim(character, target or ""),
        "Dodge when attacked": actions.HeroOrderAborts(character, "dodge"),
        "Block when attacked": actions.HeroOrderAborts(character, "block"),
        "Never abort": actions.HeroOrderAborts(character, None),
    }
    await respond(interaction, requests[what])


@hero.command(description="Use a spell, power or potion that does no damage")
@describe()
async def cast(
    interaction: Interaction, name: Power, character: Played | None = None, say: Speech | None = None
) -> None:
    action = actions.HeroUsePower(character, name)
    await respond(interaction, saying(action, say, character))


@hero.command(description="Make a Presence Attack")
@describe(targets="Names, with commas", dice="More or fewer dice")
async def presence(
    interaction: Interaction,
    targets: Several,
    dice: Modifier = 0,
    character: Played | None = None,
    say: Speech | None = None,
) -> None:
    action = actions.HeroLoom(character, targets, dice)
    await respond(interaction, saying(action, say, character))


@hero.command(description="Reload, with Fast Draw if you have it")
@describe(weapon="Which")
async def reload(
    interaction: Interaction, weapon: Arm | None = None, character: Played | None = None
) -> None:
    await respond(interaction, actions.HeroLoad(character, weapon))


@hero.command(description="Take a Recovery")
@describe()
async def recover(interaction: Interaction, character: Played | None = None) -> None:
    await respond(interaction, actions.HeroUsePhase(character, "recover"))


@hero.command(description="Hold your action for later")
@describe()
async def hold(interaction: Interaction, character: Played | None = None) -> None:
    await respond(interaction, actions.HeroUsePhase(character, "hold"))


@hero.command(description="Stop someone from dying")
@describe(patient="Who")
async def aid(interaction: Interaction, patient: Anyone, character: Played | None = None) -> None:
    await respond(interaction, actions.HeroGiveAid(character, patient))


@hero.command(description="Rest after a fight")
@describe(months="Time to heal BODY")
async def rest(
    interaction: Interaction, months: app_commands.Range[int, 0, 120] = 0, character: Played | None = None
) -> None:
    await respond(interaction, actions.HeroRest(character, months))


@hero.command(description="Mount or dismount")
@describe()
async def mount(interaction: Interaction, character: Played | None = None) -> None:
    await respond(interaction, actions.HeroMount(character))


@hap.command(description="Change your latest roll")
@describe(on="What to add to", amount="How much", ally="Change this ally's 3D6, at 2 for 1")
async def spend(
    interaction: Interaction,
    on: Use,
    amount: app_commands.Range[int, 1, 12] = 1,
    ally: Anyone | None = None,
    character: Played | None = None,
) -> None:
    await respond(interaction, actions.HeroSpend(character, on, amount, ally))


@hap.command(description="Spend on DCV while you are away")
@describe(most="The most for one hit")
async def guard(
    interaction: Interaction, most: app_commands.Range[int, 0, 12], character: Played | None = None
) -> None:
    await respond(interaction, actions.HeroGuard(character, most))


@odds.command(name="hero", description="One attack roll in HeroHammer")
@describe(ocv="The attacker's, with modifiers", dcv="The target's")
async def odds_hero(interaction: Interaction, ocv: Modifier, dcv: Modifier) -> None:
    await calculate(interaction, lambda: table(rolls.odds_of(ocv, dcv)))
