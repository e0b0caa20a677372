"""/hellspace and /odds hellspace"""

from typing import Any, Literal

from discord import app_commands

from bot.delivery.interactions import calculate, respond
from bot.features.checks.actions import CallTest
from bot.features.speech.actions import with_speech
from bot.features.speech.commands import Speech
from bot.features.unseen.actions import prepared
from bot.games.hellspace import actions
from bot.party.commands import game_group
from bot.party.options import Hours, Played, Several, Words, describe, from_sheet
from bot.store.context import CampaignContext
from bot.ui.odds import table
from bot.ui.options import Autocomplete, Interaction, odds
from rules.hellspace import challenges
from rules.hellspace.challenges import UNTAGGED
from rules.hellspace.characters import Character, Part
from rules.hellspace.tables import tables

hellspace = game_group("hellspace", "hellspace", "Play Hellspace")


def _options(ctx: CampaignContext, filled: Any) -> list[str]:
    ideologies = tables().ideologies.values()
    return [option for each in ideologies if filled.ideology in (None, each.name) for option in each.options]


Ideology = Literal["Server", "Arkbound"]
GearOption = app_commands.Transform[str, Autocomplete(_options)]
Notable = app_commands.Transform[str, Autocomplete(lambda ctx, _: [each.name for each in tables().notables])]
Tag = app_commands.Transform[str, from_sheet(Character, lambda ctx, sheet: (*sheet.tags, UNTAGGED))]
Move = app_commands.Transform[str, from_sheet(Character, lambda ctx, sheet: sheet.moves)]
Line = app_commands.Transform[str, from_sheet(Character, lambda ctx, sheet: sheet.lines)]
Risk = app_commands.Transform[
    str,
    from_sheet(Character, lambda ctx, sheet: filter(None, challenges.open_calls(ctx, sheet).values())),
]
Hurt = app_commands.Transform[str, from_sheet(Character, lambda ctx, sheet: sheet.hurts)]


@hellspace.command(description="Make a character, from an ideology or from Tags of your own")
@describe(
    ideology="Rolls a role and a Wild Card",
    tags="With commas, such as: Vehicle Thief (2), Clean Freak (2)",
    gear="The ideology's choice of gear",
)
async def create(
    interaction: Interaction,
    name: str,
    ideology: Ideology | None = None,
    tags: str = "",
    gear: GearOption | None = None,
    npc: bool = False,
    unseen: bool = False,
) -> None:
    action = actions.CreateCharacter(name, ideology, tags, gear, npc or unseen)
    await respond(interaction, prepared(action, unseen))


@hellspace.command(description="GM: bring in one of the twelve notables")
@describe(name="Who (rolled, if left out)", ideology="The table to roll on")
async def npc(
    interaction: Interaction,
    name: Notable | None = None,
    ideology: Ideology | None = None,
    unseen: bool = False,
) -> None:
    await respond(interaction, prepared(actions.AddNotable(name, ideology), unseen))


@hellspace.command(description="Write in a Tag, a Move or gear")
@describe(to="Which part of the sheet", text="Such as: Vehicle Thief (2), or Spot a Lie (+1)")
async def add(interaction: Interaction, to: Part, text: str, character: Played | None = None) -> None:
    await respond(interaction, actions.AddLine(character, to, text))


@hellspace.command(description="Cross out a Tag, a Move or gear")
@describe(name="A Tag, a Move or gear")
async def drop(interaction: Interaction, name: Line, character: Played | None = None) -> None:
    await respond(interaction, actions.DropLine(character, name))


@hellspace.command(description="Face opposition or risk: roll a Tag's dice, and take the highest")
@describe(
    tag="The Tag that fits",
    move="A Move that fits",
    risk="What you are trying, or which of the GM's calls this answers",
)
async def challenge(
    interaction: Interaction,
    tag: Tag | None = None,
    move: Move | None = None,
    risk: Risk = "",
    character: Played | None = None,
    say: Speech | None = None,
) -> None:
    action = actions.FaceChallenge(character, tag, move, risk)
    await respond(interaction, with_speech(action, say, character))


@hellspace.command(description="GM: put a Challenge to players, with a deadline")
@describe(characters="Names, with commas, or all", risk="What they face")
async def call(interaction: Interaction, characters: Several, risk: Words = "", hours: Hours = 48) -> None:
    await respond(interaction, CallTest(characters, "", risk, hours))


@hellspace.command(description="Note a hurt")
@describe(what="Such as: broken arm")
async def hurt(interaction: Interaction, what: str, character: Played | None = None) -> None:
    await respond(interaction, actions.NoteHurt(character, what=what))


@hellspace.command(description="Fix a hurt")
@describe(what="Which (the latest)")
async def fix(interaction: Interaction, what: Hurt | None = None, character: Played | None = None) -> None:
    await respond(interaction, actions.FixHurt(character, what))


@odds.command(name="hellspace", description="One Challenge in Hellspace")
@describe(dice="The Tag's score, and any bonus from a Move")
async def odds_hellspace(interaction: Interaction, dice: app_commands.Range[int, 1, 18]) -> None:
    await calculate(interaction, lambda: table(challenges.odds_of(dice)))
