"""/warphammer gm"""

from typing import Literal

from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.unseen.actions import prepared
from bot.games.warphammer import actions
from bot.games.warphammer.commands import Number, Score, warphammer
from bot.party.options import Anyone, Several, Words, describe
from bot.ui.options import Autocomplete, Interaction
from rules.warphammer.characters import Ability
from rules.warphammer.gear import SCALES
from rules.warphammer.tables import God, Stock, tables

gm = app_commands.Group(name="gm", description="The GM's tools", parent=warphammer)

Kind = app_commands.Transform[str, Autocomplete(lambda ctx, filled: [each.name for each in tables().stock])]

_SCORES = {
    "war": "The score for fighting",
    "dark": "The score for sneaking",
    "grim": "Will and command",
    "hp": "Hit points",
    "god": "Whom it serves",
}


@gm.command(description="Bring in a monster or vehicle from the book")
@describe(kind="Which monster or vehicle", name="A name of its own", count="How many")
async def monster(
    interaction: Interaction,
    kind: Kind,
    name: str = "",
    count: app_commands.Range[int, 1, 20] = 1,
    unseen: bool = False,
) -> None:
    await respond(interaction, prepared(actions.AddMonster(kind, name, count), unseen))


@gm.command(description="Write up a monster or vehicle of your own")
@describe(
    **_SCORES,
    gear="Such as: Claws (d8, melee), Hide (armour 1)",
    scale="Its size",
    kind="A Demon can be banished, and a vehicle has only HP",
)
async def npc(
    interaction: Interaction,
    name: str,
    hp: Number,
    war: Score = 10,
    dark: Score = 10,
    grim: Score = 10,
    gear: Words = "",
    god: God | None = None,
    scale: Literal["Heavy", "Super-Heavy"] | None = None,
    kind: Literal["demon", "vehicle"] | None = None,
    unseen: bool = False,
) -> None:
    scores = () if kind == "vehicle" else (war, dark, grim)
    stock = Stock(name, hp, (), scores, god, SCALES.index(scale or ""), demon=kind == "demon")
    await respond(interaction, prepared(actions.InventMonster(stock, gear), unseen))


@gm.command(description="Deal damage from a fall, a trap or orbit")
@describe(targets="Names, with commas", damage="Such as: d6, or d12, super-heavy, ignore armour")
async def damage(interaction: Interaction, targets: Several, damage: Words) -> None:
    await respond(interaction, actions.Hazard(targets, damage))


@gm.command(description="Take points from an Ability Score")
@describe(
    character="Who loses the points",
    ability="The Ability Score to drain",
    amount="How many",
    die="Or roll a die with this many sides",
)
async def drain(
    interaction: Interaction,
    character: Anyone,
    ability: Ability,
    amount: Number = 0,
    die: Score | None = None,
) -> None:
    await respond(interaction, actions.Drain(character, ability, amount, die))


@gm.command(description="Let an hour pass. Untended Critical Damage kills")
async def hour(interaction: Interaction) -> None:
    await respond(interaction, actions.PassHour())


@gm.command(name="set", description="Change a sheet")
@describe(
    **_SCORES,
    character="Whose sheet to change",
    lasting="Rests go back to these numbers too",
    state="Up, down or dead",
)
async def overrule(
    interaction: Interaction,
    character: Anyone,
    hp: Number | None = None,
    war: Score | None = None,
    dark: Score | None = None,
    grim: Score | None = None,
    lasting: bool = False,
    god: God | None = None,
    state: Literal["up", "critical", "tended", "dead"] | None = None,
) -> None:
    given = {"HP": hp, "WAR": war, "DARK": dark, "GRIM": grim}
    numbers = {name: value for name, value in given.items() if value is not None}
    action = actions.Overrule(character, numbers, lasting, god, "" if state == "up" else state)
    await respond(interaction, action)
