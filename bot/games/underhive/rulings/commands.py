"""/gm edit, xp, promote, npc, settings and peek"""

from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.delivery.interactions import respond
from bot.features.cast_options import UNSEEN
from bot.features.unseen.actions import enter, named, prepared
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.options import (
    AnyFighter,
    AnyFighters,
    GangName,
    Holder,
    Reason,
    RoleName,
    describe,
    names,
)
from bot.games.underhive.rulings import actions, facts
from bot.ui.options import Autocomplete, Interaction, gm
from rules.underhive.records import Fighter, Gang


def _subject(ctx: Context, typed: str) -> Fighter | Gang:
    """Return the fighter or gang named. An unseen NPC is entered, which autocomplete never saves."""
    if npc := named(ctx, typed):
        enter(ctx, npc)
    return lookup.fighter_or_gang(ctx, typed)


def _facts(ctx: Context, given: Any) -> list[str]:
    return names(facts.facts_of(_subject(ctx, given.who)) if given.who else facts.OF_FIGHTER)


def _values(ctx: Context, given: Any) -> list[str]:
    subject = _subject(ctx, given.who or "")
    fact = lookup.entry(given.fact or "", facts.facts_of(subject), "fact")
    return names(fact.options(ctx, subject)) if fact.options else []


FactName = Transform[str, Autocomplete(_facts)]
FactValue = Transform[str, Autocomplete(_values)]


@gm.command(description="Change any fact about a fighter or a gang, on the record")
@describe(
    who="A fighter or a gang",
    fact="What to change. Type a characteristic's name to find it",
    value="A name, a number, or a change such as +1",
)
async def edit(
    interaction: Interaction, who: Holder, fact: FactName, value: FactValue, reason: Reason = ""
) -> None:
    await respond(interaction, actions.EditFact(who, fact, value, reason))


@gm.command(description="Give experience, or take it away")
@describe(fighter="Who; several may have commas between", amount="How much each; below zero to take it away")
async def xp(
    interaction: Interaction, fighter: AnyFighters, amount: Range[int, -1000, 1000], reason: Reason = ""
) -> None:
    await respond(interaction, actions.AwardXp(fighter, amount, reason))


@gm.command(description="Promote a Ganger who has 61 XP")
@describe(fighter="The Ganger to promote", to="The new rank")
async def promote(interaction: Interaction, fighter: AnyFighter, to: Literal["heavy", "leader"]) -> None:
    await respond(interaction, actions.PromoteFighter(fighter, to))


@gm.command(description="Add NPCs or creatures, at no cost")
@app_commands.rename(role="class")
@describe(
    role="A class or a creature",
    name="What to call them",
    gang="Their gang (Strangers, if left out)",
    count="How many",
    unseen=UNSEEN,
)
async def npc(
    interaction: Interaction,
    role: RoleName,
    name: str | None = None,
    gang: GangName | None = None,
    count: Range[int, 1, 40] = 1,
    unseen: bool = False,
) -> None:
    await respond(interaction, prepared(actions.AddNpcs(role, name, gang, count), unseen))


@gm.command(description="See or change this campaign's settings")
@describe(
    injuries="esher lets the victor shift a serious injury; classic is the tabletop table",
    initiative="blocks lets neighbours on one side act in any order; strict does not",
    orders="sealed orders are posted when Assessment closes; open ones as they are given",
    turn_days="The length of a campaign turn, from the next phase on",
    pace="brisk skips the phases in which no gang has a decision; stepped waits in every one",
    turns="How many turns a season has, or 0 for no end",
)
async def settings(
    interaction: Interaction,
    injuries: Literal["esher", "classic"] | None = None,
    initiative: Literal["blocks", "strict"] | None = None,
    orders: Literal["sealed", "open"] | None = None,
    turn_days: Range[int, 1, 90] | None = None,
    pace: Literal["brisk", "stepped"] | None = None,
    turns: Range[int, 0, 100] | None = None,
) -> None:
    await respond(interaction, actions.ChangeSettings(injuries, initiative, orders, turn_days, pace, turns))


@gm.command(description="Read a gang's secrets. If you also play, the table is told")
@describe(gang="Which gang")
async def peek(interaction: Interaction, gang: GangName) -> None:
    await respond(interaction, actions.Peek(gang))
