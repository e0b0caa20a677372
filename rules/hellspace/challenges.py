"""Challenges: a D6 for each point of a Tag, and only the highest counts."""

from collections.abc import Iterable
from enum import IntEnum
from fractions import Fraction

from rules import calls, choices
from rules.dice import Chart, Dice
from rules.errors import Refusal
from rules.hellspace.characters import Character, Line
from rules.names import fold
from rules.party import sheets
from rules.party.odds import Odds, by_name
from rules.party.sheets import Game
from rules.play import Event
from rules.state import State

UNTAGGED = Line("No Tag", 1)


class Result(IntEnum):
    CRISIS = 0
    MESS = 1
    SUCCESS = 2


class Challenged(Event, tag="HellChallenged"):
    """A Challenge was rolled. The event's words are the Tag, the Move and the risk, a line each."""

    sheet: int
    result: Result


class Called(Event, tag="HellCalled"):
    sheet: int


RESULTS = Chart({3: Result.CRISIS, 5: Result.MESS, 6: Result.SUCCESS})


def roll(dice: Dice, count: int) -> Result:
    return RESULTS[dice.pool(count, "Challenge")[0]]


def odds_of(count: int) -> Odds:
    """Return the chance of each result of a Challenge with this many dice, of which the highest counts."""
    found, below = {}, 0
    for highest, result in RESULTS.rows:
        found[result], below = Fraction(highest**count - below**count, 6**count), highest
    return by_name(Result, found)


def pool(tag: Line, move: Line | None) -> int:
    return tag.dice + (move.dice if move else 0)


def face(
    game: Game,
    sheet: Character,
    tag: Line,
    move: Line | None = None,
    risk: str = "",
    answers: choices.Choice | None = None,
) -> None:
    """Roll a Challenge. It answers the call that names its risk, or with no risk, her only call."""
    if called := answers or _call_for(game, sheet, risk):
        choices.withdraw(game, called)
        assert isinstance(called.question, CalledChallenge)
        risk = called.question.take_risk(game, sheet)
    _roll_for(game, sheet.id, tag, move, risk)
    if not called and (waiting := open_calls(game, sheet)):
        game.emit(sheets.SheetAmended(sheet.id, "has yet to face"), words=_listed(waiting.values()))


def open_calls(state: State, sheet: Character) -> dict[int, str]:
    """Return the risk of each Challenge that she has been called to, by the id of its choice."""
    on_sheet = {each.choice: each.risk for each in sheet.calls}
    found = ((it.id, calls.call_of(state, it)) for it in choices.pending(state, sheet, CalledChallenge))
    return {id: call.reason if call else on_sheet.get(id, "") for id, call in found}


def _call_for(state: State, sheet: Character, risk: str) -> choices.Choice | None:
    risks = open_calls(state, sheet)
    named = [id for id, called in risks.items() if _is_named(called, risk)]
    if not risk and len({*risks.values()}) > 1:
        raise Refusal(
            f"{sheet.name} has been called to {_listed(risks.values())}. Give one of those as the risk."
        )
    return state.find(choices.Choice, next(iter(named if risk else risks), None))


def _is_named(called: str, typed: str) -> bool:
    """Return whether the text names this risk, in full or cut short with an ellipsis."""
    if typed.endswith("…"):
        return fold(called).startswith(fold(typed[:-1]))
    return fold(called) == fold(typed)


def _listed(risks: Iterable[str]) -> str:
    return "; ".join(risk or "the GM's Challenge" for risk in risks)


def _roll_for(game: Game, sheet: int, tag: Line, move: Line | None, risk: str) -> None:
    result = roll(game.dice, pool(tag, move))
    game.emit(Challenged(sheet, result), words="\n".join([tag.name, move.name if move else "", risk]))


class CalledChallenge(calls.Called, tag="HellCall"):
    """A Challenge that the GM has called for. If her player says nothing, it is rolled with her best Tag."""

    @property
    def options(self) -> list[choices.Option]:
        return [choices.Option("best", "Best Tag"), choices.Option("none", UNTAGGED.name)]

    def announce(self, play: Game, call: calls.Call) -> None:
        play.emit(Called(self.sheet), words=call.reason)

    def settle(self, play: Game, answer: str) -> None:
        sheet = play.get(Character, self.sheet)
        tag = max(sheet.tags if answer == "best" else (), key=lambda tag: tag.dice, default=UNTAGGED)
        _roll_for(play, self.sheet, tag, None, self.take_risk(play, sheet))

    def take_risk(self, game: Game, sheet: Character) -> str:
        """Return the risk of this call, whose choice has just been withdrawn, and forget it."""
        if call := game.find(calls.Call, self.call):
            calls.close(game, call.id)
            return call.reason
        waiting = open_calls(game, sheet)
        sheets.change(game, sheet, calls=tuple(each for each in sheet.calls if each.choice in waiting))
        return next((each.risk for each in sheet.calls if each.choice not in waiting), "")
