"""What stands on each square. A field is stored as rows of signs, one sign for each square."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from rules.errors import Refusal
from rules.references import SafeText
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.value import Value

Cover = Literal["none", "partial", "heavy"]

LEVELS = 3
# The metres from one level to the next.
STOREY = 3


class Tile(NamedTuple):
    name: str
    kind: Literal["floor", "wall", "cover", "ladder", "liquid", "bridge", "railings", "overhang"] = "floor"
    level: int = 0
    cover: Cover = "none"

    @property
    def footing(self) -> bool:
        """Whether a fighter can stand here, and stay dry."""
        return self.kind not in ("wall", "cover", "liquid")

    @property
    def wet(self) -> bool:
        """Whether there is liquid here, or underneath."""
        return self.kind in ("liquid", "bridge", "railings", "overhang")


TILES = {
    ".": Tile("ground"),
    "#": Tile("wall", "wall", cover="partial"),
    "o": Tile("partial cover", "cover", cover="partial"),
    "X": Tile("heavy cover", "cover", cover="heavy"),
    "H": Tile("ladder", "ladder"),
    "1": Tile("level 1", level=1),
    "a": Tile("partial cover on level 1", "cover", 1, "partial"),
    "A": Tile("heavy cover on level 1", "cover", 1, "heavy"),
    "h": Tile("ladder on level 1", "ladder", 1),
    "2": Tile("level 2", level=2),
    "b": Tile("partial cover on level 2", "cover", 2, "partial"),
    "~": Tile("liquid", "liquid"),
    "=": Tile("bridge", "bridge"),
    "+": Tile("bridge with railings", "railings"),
    "^": Tile("overhang on level 1", "overhang", 1),
}


class Field(Value):
    rows: tuple[SafeText, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def depth(self) -> int:
        return len(self.rows)

    @property
    def middle(self) -> Square:
        return self.width // 2, self.depth // 2

    @cached_property
    def tiles(self) -> dict[Square, Tile]:
        return {(x, y): TILES[sign] for y, row in enumerate(self.rows) for x, sign in enumerate(row)}

    def require(self, square: Square) -> Square:
        if square not in self.tiles:
            corner = squares.name((self.width - 1, self.depth - 1))
            raise Refusal(f"{squares.name(square)} is off the field, which runs from A1 to {corner}.")
        return square

    def clamp(self, square: Square) -> Square:
        return min(max(square[0], 0), self.width - 1), min(max(square[1], 0), self.depth - 1)

    def with_signs(self, signs: Mapping[Square, str]) -> "Field":
        rows = enumerate(self.rows)
        return Field(tuple("".join(signs.get((x, y), old) for x, old in enumerate(row)) for y, row in rows))


def box(a: Square, b: Square) -> list[Square]:
    """Return the squares of the rectangle that has these two at opposite corners."""
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def from_half(rows: tuple[str, ...]) -> Field:
    """Complete a northern half by turning it round, so that neither side has the better ground."""
    return Field((*rows, *(row[::-1] for row in reversed(rows))))
