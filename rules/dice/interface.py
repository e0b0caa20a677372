"""What a rule may ask of the dice.

A rule asks for no more than it needs, since `exact` follows one branch for each possible answer:
a check has two, a table one for each row, a pool one for each multiset, and a fold one for each
summary of a pool.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from itertools import groupby
from typing import Concatenate, Generic, ParamSpec, TypeVar

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
P = ParamSpec("P")

D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


class Chart(Generic[T]):
    """A table to roll on. Each row is keyed by the highest total that selects it."""

    def __init__(self, rows: Mapping[int, T], *, count: int = 1, sides: int = 6) -> None:
        self.rows = sorted(rows.items(), key=lambda row: row[0])
        self.count = count
        self.sides = sides

    def __getitem__(self, total: int) -> T:
        return next(row for highest, row in self.rows if total <= highest)


class Dice(ABC):
    """Every roll has a label, which players read beside its faces; `why` explains its target."""

    @abstractmethod
    def pool(self, count: int, label: str, *, sides: int = 6) -> tuple[int, ...]:
        """Roll several dice, and return their faces from highest to lowest."""

    @abstractmethod
    def total(self, count: int, label: str, *, sides: int = 6) -> int:
        """Roll several dice, and return their sum."""

    @abstractmethod
    def die(self, label: str, *, sides: int = 6, why: str = "") -> int:
        """Roll one die."""

    @abstractmethod
    def at_least(self, target: int, label: str) -> bool:
        """Pass on a D6 of `target` or more. A foregone result rolls nothing."""

    @abstractmethod
    def at_most(self, target: int, label: str, *, count: int = 1, sides: int = 6) -> bool:
        """Pass when the dice add up to `target` or less."""

    @abstractmethod
    def chart(self, chart: Chart[T], label: str) -> T:
        """Roll on a table."""

    @abstractmethod
    def d66(self, label: str) -> int:
        """Roll one D6 for the tens and another for the units."""

    def fold(self, count: int, label: str, step: Callable[[H, int, int], H], start: H) -> H:
        """Roll several D6, and sum them up with `step(so_far, face, times)`, from the highest face down."""
        for face, same in groupby(self.pool(count, label)):
            start = step(start, face, len(list(same)))
        return start

    def sub(self, rule: Callable[Concatenate["Dice", P], H], *args: P.args, **kwargs: P.kwargs) -> H:
        """Run a smaller rule. Exact odds work it out once for each set of (hashable) arguments."""
        return rule(self, *args, **kwargs)
