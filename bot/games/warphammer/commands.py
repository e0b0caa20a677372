"""/warphammer and /odds warphammer"""

from typing import Literal

from discord import app_commands

from bot.delivery.interactions import calculate, respond
from bot.features.speech.actions import with_speech
from bot.features.speech.commands import Speech
from bot.features.unseen.actions import prepared
from bot.games.warphammer import actions, views
from bot.party.commands import add_fights, game_group
from bot.party.options import Anyone, Played, Several, Words, describe, from_sheet
from bot.ui.odds import table
from bot.ui.options import Interaction, odds
from rules.warphammer import characters, damage
from rules.warphammer.characters import Ability, Unit
from rules.warphammer.fighting import Edge
from rules.warphammer.tables import God

warphammer = game_group("warphammer", "warphammer", "Play Warphammer 99,000")
add_fights(warphammer, "warphammer")

Number = app_commands.Range[int, 0, 99]
Score = app_commands.Range[int, 1, 99]
OwnGear = app_commands.Transform[str, from_sheet(Unit, lambda ctx, sheet: sheet.gear)]
OwnWeapon = app_commands.Transform[str, from_sheet(Unit, lambda ctx, sheet: characters.weapons(ctx, sheet))]
Special = app_commands.Transform[str, from_sheet(Unit, lambda ctx, sheet: sheet.tricks)]

_ATTACK = {
    "target": "At whom. A Blast takes several, with commas",
    "enhanced": "Things favour the attacker: d12",
    "impaired": "Things are against the attacker: d4",
    "warp": "The attack is Warp stuff",
}


@warphammer.command(description="Roll a character and a starter package")
@describe(god="Whom to serve, if the package does not say")
async def create(
    interaction: Interaction, name: str, god: God | None = None, npc: bool = False, unseen: bool = False
) -> None:
    await respond(interaction, prepared(actions.CreateCharacter(name, god, npc or unseen), unseen))


@warphammer.command(description="Write in a weapon, armour or other gear")
@describe(item="Such as: Chainsword (d8, melee), or Flak Vest (armour 1)")
async def equip(interaction: Interaction, item: Words, character: Played | None = None) -> None:
    await respond(interaction, actions.Equip(character, item))


@warphammer.command(description="Cross out some gear")
@describe(item="What to leave behind")
async def drop(interaction: Interaction, item: OwnGear, character: Played | None = None) -> None:
    await respond(interaction, actions.Drop(character, item))


@warphammer.command(description="Roll a D20, at or under an Ability Score")
@describe(ability="The Ability Score to save with")
async def save(
    interaction: Interaction,
    ability: Ability,
    reason: Words = "",
    character: Played | None = None,
    say: Speech | None = None,
) -> None:
    action = actions.MakeSave(character, ability, reason)
    await respond(interaction, with_speech(action, say, character))


@warphammer.command(description="Attack. It always hits, so this rolls damage")
@describe(**_ATTACK)
async def attack(
    interaction: Interaction,
    target: Several,
    weapon: OwnWeapon | None = None,
    enhanced: bool = False,
    impaired: bool = False,
    warp: bool = False,
    character: Played | None = None,
    say: Speech | None = None,
) -> None:
    action = actions.Attack(character, weapon, targets=target, edge=Edge(enhanced, impaired, warp))
    await respond(interaction, with_speech(action, say, character))


@warphammer.command(name="odds", description="See an attack's chances first")
@describe(**_ATTACK | {"target": "At whom"})
async def chances(
    interaction: Interaction,
    target: Anyone,
    weapon: OwnWeapon | None = None,
    enhanced: bool = False,
    impaired: bool = False,
    warp: bool = False,
    character: Played | None = None,
) -> None:
    planned = actions.Attack(character, weapon, targets=target, edge=Edge(enhanced, impaired, warp))
    await respond(interaction, views.ShowOdds(planned))


@warphammer.command(description="Use a monster's special instead of attacking")
@describe(special="The special to use")
async def special(
    interaction: Interaction, character: Played | None = None, special: Special | None = None
) -> None:
    await respond(interaction, actions.UseTrick(character, special))


@warphammer.command(description="Tend someone with Critical Damage")
@describe(patient="The one with Critical Damage")
async def tend(interaction: Interaction, patient: Anyone, character: Played | None = None) -> None:
    await respond(interaction, actions.Tend(patient, character))


@warphammer.command(description="A Short Rest restores HP, and a Long Rest Ability Scores too")
@describe(length="Minutes, or a week in safety", characters="Who (yours, or for a GM the whole group)")
async def rest(
    interaction: Interaction, length: Literal["short", "long"] = "short", characters: Several | None = None
) -> None:
    await respond(interaction, actions.Rest(characters, length == "long"))


@odds.command(name="warphammer", description="One attack in Warphammer 99,000")
@describe(die="Its sides", armour="The target's Armour", hp="The target's HP", war="The target's WAR")
async def odds_warphammer(
    interaction: Interaction, die: Score, hp: Number, war: Score, armour: Number = 0
) -> None:
    await calculate(interaction, lambda: table(damage.odds_of(damage.Blow(die, armour, hp, war))))
