"""Which part of a field a picture shows, and how large. A phone shrinks it to about two thirds."""

from collections.abc import Collection
from typing import NamedTuple

from bot.games.underhive.battles.field.art.sketch import Point
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.squares import Square

# The pixels that the rulers take, on the left and at the top.
RULER = 20


class Zoom(NamedTuple):
    cell: int
    columns: int
    fewest_rows: int
    most_rows: int


CLOSE, MIDDLE, FAR = Zoom(36, 12, 8, 15), Zoom(26, 19, 13, 23), Zoom(20, 26, 18, 48)


class Frame(NamedTuple):
    """The part of a field that a picture shows. `cell` is the pixels to a square. The rest are in squares."""

    cell: int
    left: int
    top: int
    columns: int
    rows: int

    @property
    def size(self) -> tuple[int, int]:
        return RULER + self.columns * self.cell, RULER + self.rows * self.cell

    @property
    def token(self) -> int:
        """The width of a token. From afar it is wider than its square, or nobody could read it."""
        return 14 + self.cell * 3 // 4

    def corner(self, square: Square) -> tuple[int, int]:
        return RULER + (square[0] - self.left) * self.cell, RULER + (square[1] - self.top) * self.cell

    def centre(self, square: Square) -> Point:
        x, y = self.corner(square)
        return x + self.cell / 2, y + self.cell / 2

    def shows(self, square: Square) -> bool:
        return 0 <= square[0] - self.left < self.columns and 0 <= square[1] - self.top < self.rows

    def inside(self, point: Point, margin: Point) -> Point:
        """Return the nearest point that is `margin` from the edges of the map."""
        x, y = (
            min(max(at, RULER + by), side - by) for at, by, side in zip(point, margin, self.size, strict=True)
        )
        return x, y


def whole(field: Field) -> Frame:
    return Frame(FAR.cell, 0, 0, field.width, field.depth)


def around(
    field: Field, needed: Collection[Square], wanted: Collection[Square] = (), *, grow: bool = False
) -> Frame:
    """Return the closest frame on `needed`. It shifts to take in what it can of `wanted`, or may `grow`."""
    for zoom in (CLOSE, MIDDLE, FAR) if needed else ():
        if frame := _fit(field, zoom, needed):
            for square in wanted:
                wider = _fit(field, zoom, [*needed, square])
                if wider and (grow or wider.rows == frame.rows):
                    frame, needed = wider, [*needed, square]
            return frame
    return whole(field)


def _fit(field: Field, zoom: Zoom, focus: Collection[Square]) -> Frame | None:
    """Return a frame round `focus`, with a square to spare for tokens and labels, or None if none fits."""
    xs, ys = zip(*focus, strict=True)
    left, top = field.clamp((min(xs) - 1, min(ys) - 1))
    right, bottom = field.clamp((max(xs) + 1, max(ys) + 1))
    if right - left >= zoom.columns or bottom - top >= zoom.most_rows:
        return None
    columns, rows = min(zoom.columns, field.width), min(max(zoom.fewest_rows, bottom - top + 1), field.depth)
    x = min(max(0, (left + right + 1 - columns) // 2), field.width - columns)
    y = min(max(0, (top + bottom + 1 - rows) // 2), field.depth - rows)
    return Frame(zoom.cell, x, y, columns, rows)
