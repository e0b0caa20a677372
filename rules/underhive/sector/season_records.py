"""What is stored about a season: where it began, and how each of its turns ended."""

from rules.bounds import Count, Positive
from rules.references import Id
from rules.state import Record, State
from rules.underhive.keys import Spot
from rules.underhive.records import settings
from rules.value import Value


class Season(Record, tag="Season"):
    """A season of turns, numbered on from the last season's. The first has no record until it ends."""

    number: Positive = 1
    first_turn: Positive = 1
    over: bool = False


class Standing(Value):
    """A gang's row in the standings."""

    gang: Id
    points: Count
    territories: Count
    wins: Count
    losses: Count
    objectives: Count
    rating: Count


class TurnResult(Record, tag="TurnResult"):
    """The standings at the end of a turn, and each gang's hexes. These are kept for one season."""

    number: Positive
    standings: tuple[Standing, ...]
    land: dict[Id, tuple[Spot, ...]]


_FIRST = Season(0)


def season_of(state: State) -> Season:
    return state.first(Season) or _FIRST


def last_result(state: State) -> TurnResult | None:
    return max(state.all(TurnResult), key=lambda each: each.number, default=None)


def turns_after(state: State, number: int) -> int | None:
    """Return how many turns the season has after this one, or None if it has no end."""
    length = settings(state).turns
    return max(0, season_of(state).first_turn + length - 1 - number) if length else None
