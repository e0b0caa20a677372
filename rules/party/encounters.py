"""A fight between two sides, and what each game may decide about its order."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.bounds import Count, Few
from rules.errors import Refusal
from rules.party import sheets
from rules.party.sheets import Game, Sheet
from rules.play import HOUR, Event
from rules.references import Id
from rules.state import Record, State
from rules.tagged import Tagged


class TurnOrder(Tagged, tag="Pace"):
    """How a game orders its turns. A round is made of segments, and most games have only one."""

    def places(self, sheet: Sheet, round: int) -> Sequence[tuple[int, int]]:
        """Return the segment of each turn that a sheet has this round, and its rank there, lowest first."""
        return () if sheet.incapacity else ((0, 0),)

    def begin(self, game: Game, sheet: int) -> bool:
        """Start a turn, and return whether it needs its player. One that doesn't is played to its end."""
        return True

    def end(self, game: Game, sheet: int) -> None:
        """Clear what lasts until the end of a turn."""

    def close_round(self, game: Game, members: Sequence[int]) -> None:
        """Do what happens between rounds."""

    def release(self, game: Game, sheet: int) -> None:
        """Clear what only matters in a fight."""


class BySides(TurnOrder, tag="BySides"):
    """One whole side acts, in any order, and then the other."""


class Encounter(Record, tag="Fray"):
    """A fight. The first of `sides` wins ties in the order. `begun` and `done` are of the current segment.

    `step` changes whenever the turn goes to someone new, which is what makes an old button stale.
    """

    sides: tuple[tuple[Id, ...], ...]
    pace: TurnOrder
    wait: Annotated[int, Field(ge=HOUR, le=720 * HOUR)]
    round: Count = 1
    segment: Few = 0
    begun: tuple[Id, ...] = ()
    done: tuple[Id, ...] = ()
    up: tuple[Id, ...] = ()
    gone: tuple[Id, ...] = ()
    step: Id = 0
    lapses: Count = 0
    over: bool = False

    @property
    def scene(self) -> str:
        return f"fray:{self.id}"

    @property
    def live_scene(self) -> str | None:
        return None if self.over else self.scene

    @property
    def members(self) -> list[int]:
        return [id for side in self.sides for id in side if id not in self.gone]

    def side_of(self, sheet: int) -> int:
        return next(index for index, side in enumerate(self.sides) if sheet in side)

    def foes_of(self, sheet: int) -> list[int]:
        return [id for id in self.sides[1 - self.side_of(sheet)] if id not in self.gone]

    def waits_for(self, sheet: int, step: int) -> bool:
        """Return whether a button that was drawn at `step` still plays this sheet's turn."""
        return self.step == step and sheet in self.up


class EncounterBegan(Event, tag="FrayBegan"):
    sides: tuple[tuple[int, ...], ...]


class TurnCame(Event, tag="FrayTurnCame"):
    """A turn came for those `up`, each paired with its player. If not `fresh`, it was announced before."""

    encounter: int
    step: int
    round: int
    segment: int
    up: tuple[tuple[int, int | None], ...]
    by: int
    fresh: bool


class SheetsMoved(Event, tag="FrayMoved"):
    sheets: tuple[int, ...]
    how: Literal["joined", "left", "passed", "lapsed"]


class EncounterPaused(Event, tag="FrayPaused"):
    pass


class EncounterEnded(Event, tag="FrayEnded"):
    winners: tuple[int, ...]


def running(state: State) -> list[Encounter]:
    return [each for each in state.all(Encounter) if not each.over]


def encounter_of(state: State, sheet: int) -> Encounter | None:
    return state.find(Encounter, sheets.sheet(state, sheet).encounter)


def require_not_fighting(*idle: Sheet) -> None:
    if busy := next((each for each in idle if each.encounter), None):
        raise Refusal(f"{busy.name} is in a fight. That has to wait until it ends.")


def require_same_encounter(actor: Sheet, target: Sheet) -> None:
    """Refuse an action that reaches into a fight from outside it."""
    if target.encounter and target.encounter != actor.encounter:
        raise Refusal(f"{target.name} is in a fight that {actor.name} is not in. Join it first.")
