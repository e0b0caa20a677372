"""What stands on each square. A field is stored as rows of signs, one sign for each square."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from rules.errors import Refusal
from rules.references import SafeText
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.edges import Barrier, Edge
from rules.underhive.battle.field.squares import Square
from rules.value import Value

Cover = Literal["none", "partial", "heavy"]

MOST_COLUMNS, MOST_ROWS = 52, 99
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


BARRIERS: dict[str, Barrier] = {"#": "wall", "D": "shut", "d": "open"}
STARTS = "1234"
MOST_LABELS, LONGEST_LABEL = 20, 20


class Label(Value):
    at: Square
    text: SafeText


class Field(Value):
    """A battlefield's ground. `place` is the kind of place that the generator made, which sets how it looks.

    `edges` has two signs of `BARRIERS` for each square in reading order: its east side, then its south.
    `starts` has one of `STARTS` for each. In both a dot is nothing, and with nothing at all they are empty.
    """

    rows: tuple[SafeText, ...]
    edges: SafeText = ""
    starts: SafeText = ""
    labels: tuple[Label, ...] = ()
    place: SafeText = ""

    def __hash__(self) -> int:
        # A field is looked up for every question of sight, and labels are slow to hash.
        return hash((self.rows, self.edges))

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

    @cached_property
    def barriers(self) -> dict[Edge, Barrier]:
        found = {}
        for index, sign in enumerate(self.edges):
            if sign != ".":
                y, x = divmod(index // 2, self.width)
                found[(x, y), (x, y + 1) if index % 2 else (x + 1, y)] = BARRIERS[sign]
        return found

    @cached_property
    def start_squares(self) -> dict[int, list[Square]]:
        """Where each side starts, by its place among a battle's sides."""
        found: dict[int, list[Square]] = {}
        for at, sign in zip(self.tiles, self.starts, strict=False):
            if sign != ".":
                found.setdefault(STARTS.index(sign), []).append(at)
        return found

    @cached_property
    def opened(self) -> "Field":
        """The same field with every door open, for whatever doesn't depend on them."""
        return replace(self, edges=self.edges.replace("D", "d")) if "D" in self.edges else self

    @property
    def wet(self) -> bool:
        return any(tile.kind == "liquid" for tile in self.tiles.values())

    def require(self, square: Square) -> Square:
        if square not in self.tiles:
            corner = squares.name((self.width - 1, self.depth - 1))
            raise Refusal(f"{squares.name(square)} is off the field, which runs from A1 to {corner}.")
        return square

    def clamp(self, square: Square) -> Square:
        return min(max(square[0], 0), self.width - 1), min(max(square[1], 0), self.depth - 1)

    def opposite(self, square: Square) -> Square:
        """Return where a square would be if the field were turned round."""
        return self.width - 1 - square[0], self.depth - 1 - square[1]

    def with_signs(self, signs: Mapping[Square, str]) -> "Field":
        rows = (
            "".join(signs.get((x, y), old) for x, old in enumerate(row)) for y, row in enumerate(self.rows)
        )
        return replace(self, rows=tuple(rows))

    def with_barriers(self, barriers: Mapping[Edge, Barrier | None]) -> "Field":
        """Return the field with these barriers set, or with None cleared. Any on its rim are ignored."""
        signs = list(self.edges or ".." * self.width * self.depth)
        sign_of: dict[Barrier | None, str] = {kind: sign for sign, kind in BARRIERS.items()}
        for ((x, y), (far_x, far_y)), kind in barriers.items():
            if min(x, y) >= 0 and far_x < self.width and far_y < self.depth:
                signs[2 * (y * self.width + x) + far_y - y] = sign_of.get(kind, ".")
        return replace(self, edges=_unless_blank("".join(signs)))

    def with_starts(self, starts: Mapping[Square, int]) -> "Field":
        """Return the field with these starts in place of all that it had."""
        signs = (STARTS[starts[at]] if at in starts else "." for at in self.tiles)
        return replace(self, starts=_unless_blank("".join(signs)))


def _unless_blank(signs: str) -> str:
    return signs if signs.strip(".") else ""


def box(a: Square, b: Square) -> list[Square]:
    """Return the squares of the rectangle that has these two at opposite corners."""
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def from_half(rows: tuple[str, ...]) -> Field:
    """Complete a northern half by turning it round, so that neither side has the better ground."""
    return Field((*rows, *(row[::-1] for row in reversed(rows))))
