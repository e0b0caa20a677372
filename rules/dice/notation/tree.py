"""A roll as it was read. Trees are cached, so only the parser may change one."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from rules.dice.interface import D66

Number: TypeAlias = int | Fraction
Action = Literal[
    "keep", "drop", "reroll", "reroll once", "explode", "explode once", "explode one die", "compound",
    "minimum", "maximum", "count", "subtract",
]  # fmt: skip

# In place of a number of sides, for a die that shows -1, 0 or 1.
FATE = -1


class Selector(NamedTuple):
    """The `h`ighest or `l`owest few dice, or those that compare to a number with `=`, `<`, `>=`..."""

    test: str
    number: int


class Modifier(NamedTuple):
    """Something done to the dice that any of the selectors picks."""

    action: Action
    selectors: tuple[Selector, ...]


@dataclass(slots=True)
class Pool:
    """Dice of one size, such as `4d6kh3`. A die of 66 sides is a D66."""

    count: int
    sides: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def faces(self) -> Sequence[int]:
        return faces_of(self.sides)


@dataclass(slots=True)
class Group:
    """Several rolls whose totals are each treated as a die, such as `(1d6, 1d8)kh1`."""

    members: list["Node"]
    modifiers: tuple[Modifier, ...] = ()


@dataclass(slots=True)
class Operation:
    """Arithmetic, or a comparison that gives 1 or 0."""

    left: "Node"
    sign: str
    right: "Node"


Node: TypeAlias = Number | Pool | Group | Operation


@dataclass(slots=True)
class Formula:
    """One roll, which leads to the next if several were typed.

    `layout` is the expression tidied for display, with None where each pool or group shows its dice. A test
    compares its total with something, and so passes or fails. `notes` say how doubtful parts were read.
    """

    root: Node
    repeats: int
    layout: list[str | None]
    expression: str
    reason: str
    notes: list[str]
    is_test: bool
    next: "Formula | None" = None


def faces_of(sides: int) -> Sequence[int]:
    if sides == FATE:
        return range(-1, 2)
    return D66 if sides == 66 else range(1, sides + 1)


def counts_successes(modifiers: tuple[Modifier, ...]) -> bool:
    # A count is always last, but for the failures that come off it.
    return bool(modifiers) and modifiers[-1].action in ("count", "subtract")
