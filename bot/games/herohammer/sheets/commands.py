"""/hero: making and improving a character."""

from typing import Literal

from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.unseen.actions import prepared
from bot.games.herohammer.options import Points, hero
from bot.games.herohammer.sheets import actions
from bot.party.options import Played, Words, describe, from_list, from_sheet
from bot.ui.options import Interaction
from rules.herohammer import building, skills
from rules.herohammer.heroes import Hero, Kind
from rules.herohammer.weapons import ARMOURY

Skill = app_commands.Transform[str, from_sheet(Hero, lambda ctx, sheet: [*sheet.skills, *skills.COMMON])]
Line = app_commands.Transform[str, from_sheet(Hero, lambda ctx, sheet: building.lines(sheet))]
Weapon = app_commands.Transform[str, from_list(list(ARMOURY))]

STATS = "Such as: STR 15, DEX 14, SPD 3"


@hero.command(description="Make a character on 75 points")
@describe(stats=STATS, dwarf="Is a Dwarf", replaces="Who retires, and leaves a legacy")
async def create(
    interaction: Interaction,
    name: str,
    stats: Words = "",
    dwarf: bool = False,
    npc: bool = False,
    replaces: Played | None = None,
    unseen: bool = False,
) -> None:
    action = actions.CreateHero(name, stats, dwarf, npc or unseen, replaces)
    await respond(interaction, prepared(action, unseen))


@hero.command(description="Buy characteristics")
@describe(stats=STATS)
async def buy(interaction: Interaction, stats: Words, character: Played | None = None) -> None:
    await respond(interaction, actions.BuyStats(character, stats))


@hero.command(description="Buy a skill for 3 points")
@describe(name="Any skill", increases="2 points each", basis="What it rolls on")
async def skill(
    interaction: Interaction,
    name: Skill,
    increases: app_commands.Range[int, 0, 5] = 0,
    basis: Literal["STR", "DEX", "CON", "INT", "EGO", "PRE"] | None = None,
    character: Played | None = None,
) -> None:
    await respond(interaction, actions.Learn(character, name, increases, basis))


@hero.command(description="Write in an ability, gear or a complication")
@describe(
    kind="What it is",
    cost="In points",
    effect="Such as: 1d6+1 killing, STR Min 12; or 3 rPD",
    active="Active Points",
)
async def add(
    interaction: Interaction,
    kind: Kind,
    name: str,
    cost: Points = 0,
    effect: Words = "",
    active: Points | None = None,
    character: Played | None = None,
) -> None:
    await respond(interaction, actions.AddEntry(character, kind, name, cost, effect, active))


@hero.command(description="Take a gun or crossbow, and pay its warranty")
@describe(weapon="A weapon from the armoury")
async def equip(interaction: Interaction, weapon: Weapon, character: Played | None = None) -> None:
    await respond(interaction, actions.Equip(character, weapon))


@hero.command(description="Cross out a skill, entry or weapon")
@describe()
async def drop(interaction: Interaction, name: Line, character: Played | None = None) -> None:
    await respond(interaction, actions.Drop(character, name))
