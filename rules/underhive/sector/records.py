"""Campaign turns, and each gang's orders in them."""

from dataclasses import field
from typing import Literal

from rules.state import Record, State
from rules.value import Value

Phase = Literal["assessment", "movement", "action", "consolidation"]
Task = Literal["stay", "work", "rarities", "recruit", "explore"]

PHASES: tuple[Phase, ...] = ("assessment", "movement", "action", "consolidation")


class Turn(Record):
    """`opened_at` and `opened_by` are of the present phase. The clock is no member."""

    table = "turns"

    number: int
    phase: Phase
    opened_at: int
    opened_by: int | None = None
    over: bool = False

    @property
    def scene(self) -> str:
        return f"turn:{self.id}"


class Order(Value):
    task: Task


class Report(Value):
    """A gang's books for one turn. Each line is a worker, a kind of territory, and what it brought in."""

    lines: tuple[tuple[int, str, int], ...]
    income: int
    mouths: int
    profit: int


class Orders(Record):
    """Having any record of orders for a turn is what makes a gang present in it."""

    table = "orders"

    turn: int
    gang: int
    tasks: dict[int, Order] = field(default_factory=dict)
    note: str = ""
    # The last phase that the gang has said it is done with.
    done: Phase | None = None
    # The D12 result of a gang that gave no word, and whether Rumors has yet to help it.
    absence: str = ""
    forewarned: bool = False
    report: Report | None = None

    @property
    def parent(self) -> int:
        return self.gang


def current_turn(state: State) -> Turn | None:
    """Give None in story play."""
    return next((turn for turn in state.all(Turn) if not turn.over), None)


def orders_of(state: State, gang: int) -> Orders | None:
    turn, given = current_turn(state), state.under(Orders, gang)
    return given[-1] if turn and given and given[-1].turn == turn.id else None
