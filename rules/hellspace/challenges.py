"""Challenges: a D6 for each point of a Tag, and only the highest counts."""

from enum import IntEnum
from fractions import Fraction

from rules import choices
from rules.dice import Chart, Dice
from rules.errors import Refusal
from rules.hellspace.characters import HellSheet, Line
from rules.party.odds import Odds, by_name
from rules.party.sheets import Game
from rules.play import Event

UNTAGGED = Line("No Tag", 1)


class Result(IntEnum):
    CRISIS = 0
    MESS = 1
    SUCCESS = 2


class HellChallenged(Event):
    """The told words are the Tag, the Move and the risk, a line each."""

    sheet: int
    result: Result


class HellCalled(Event):
    sheet: int


RESULTS = Chart({3: Result.CRISIS, 5: Result.MESS, 6: Result.SUCCESS})


def roll(dice: Dice, count: int) -> Result:
    return RESULTS[dice.pool(count, "Challenge")[0]]


def odds_of(count: int) -> Odds:
    """A result needs every die at or under its row, but not all of them under the row before."""
    found, below = {}, 0
    for highest, result in RESULTS.rows:
        found[result], below = Fraction(highest**count - below**count, 6**count), highest
    return by_name(Result, found)


def pool(tag: Line, move: Line | None) -> int:
    return tag.dice + (move.dice if move else 0)


def face(
    game: Game,
    sheet: HellSheet,
    tag: Line,
    move: Line | None = None,
    risk: str = "",
    answers: choices.Choice | None = None,
) -> None:
    """Roll a Challenge. Unless it `answers` another, it answers the oldest that the GM has called on her."""
    if called := answers or next(iter(choices.pending(game, sheet, HellCall)), None):
        choices.withdraw(game, called)
    _roll_for(game, sheet.id, tag, move, risk)


def _roll_for(game: Game, sheet: int, tag: Line, move: Line | None, risk: str) -> None:
    result = roll(game.dice, pool(tag, move))
    game.tell(HellChallenged(sheet, result), words="\n".join([tag.name, move.name if move else "", risk]))


def call(game: Game, sheet: HellSheet, risk: str, wait: int) -> None:
    """Put a Challenge to a player. If she says nothing, it is rolled with her best Tag."""
    if sheet.player is None:
        raise Refusal(f"{sheet.name} is an NPC, so there is nobody to call. Use /hellspace challenge.")
    options = [choices.Option("best", "Best Tag"), choices.Option("none", UNTAGGED.name)]
    game.tell(HellCalled(sheet.id), words=risk)
    choices.ask(game, sheet, HellCall(sheet.id), options, owner=sheet.player, wait=wait)


class HellCall(choices.Question):
    """It names no Tag, since a question is kept in the log, where a player's words can't be erased."""

    sheet: int

    def settle(self, play: Game, answer: str) -> None:
        tags = play.get(HellSheet, self.sheet).tags if answer == "best" else ()
        _roll_for(play, self.sheet, max(tags, key=lambda tag: tag.dice, default=UNTAGGED), None, "")
