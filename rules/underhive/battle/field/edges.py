"""The lines between squares, on which thin walls and doors stand."""

from collections.abc import Iterator
from math import ceil, floor
from typing import Literal

from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square

# The two squares that an edge parts: the northern or western one, and then the other.
Edge = tuple[Square, Square]
# A thin wall, or a door.
Barrier = Literal["wall", "shut", "open"]
# A place on the field, in squares from its north-west corner. The middle of A1 is (0.5, 0.5).
Point = tuple[float, float]

SIDES = dict(zip(("north", "east", "south", "west"), squares.SIDEWAYS, strict=True))


def between(a: Square, b: Square) -> Edge:
    return (a, b) if a < b else (b, a)


def on_side(square: Square, side: str) -> Edge:
    dx, dy = SIDES[side]
    return between(square, (square[0] + dx, square[1] + dy))


def outline(first: Square, last: Square) -> list[Edge]:
    """Return the edges round the rectangle that has these two squares at opposite corners."""
    (left, right), (top, bottom) = sorted((first[0], last[0])), sorted((first[1], last[1]))
    across = [((x, y), (x, y + 1)) for x in range(left, right + 1) for y in (top - 1, bottom)]
    return across + [((x, y), (x + 1, y)) for y in range(top, bottom + 1) for x in (left - 1, right)]


def at_corner(a: Square, b: Square) -> list[Edge]:
    """Return the four edges that meet at the corner between two diagonal neighbours."""
    return [between(end, beside) for end in (a, b) for beside in ((a[0], b[1]), (b[0], a[1]))]


def along(start: Point, end: Point, width: int, depth: int) -> list[Edge]:
    """Return the edges that stand for a wall: those that have the middle of a square on each side of it.

    So a wall that is slanted or off the grid becomes steps with no gap, and takes no square from a room.
    """
    upright = [((x, y), (x + 1, y)) for x, y in _crossings(start, end, width, depth)]
    level = [((x, y), (x, y + 1)) for y, x in _crossings(start[::-1], end[::-1], depth, width, lean=True)]
    return upright + level


def _crossings(start: Point, end: Point, width: int, depth: int, *, lean: bool = False) -> Iterator[Square]:
    """Yield, for each row whose middle a line crosses, the last square before the crossing."""
    # The middles are moved a hair, by a different amount each way, so that no wall runs through one.
    mid_x, mid_y = (0.500013, 0.500007) if lean else (0.500007, 0.500013)
    (x0, y0), (x1, y1) = sorted((start, end), key=lambda point: point[1])
    for y in range(max(0, ceil(y0 - mid_y)), min(depth, ceil(y1 - mid_y))):
        x = floor(x0 + (x1 - x0) * (y + mid_y - y0) / (y1 - y0) - mid_x)
        if 0 <= x < width - 1:
            yield x, y


def crossed(dx: int, dy: int, *, across_first: bool) -> Iterator[Edge]:
    """Yield the edges on the line from the middle of (0, 0) to that of (dx, dy).

    Where it meets a corner it passes on one side or the other, as `across_first` says.
    """
    x = y = 0
    while (x, y) != (dx, dy):
        to_column, to_row = (2 * abs(x) + 1) * abs(dy), (2 * abs(y) + 1) * abs(dx)
        start = x, y
        if to_column < to_row or (to_column == to_row and across_first):
            x += 1 if dx > 0 else -1
        else:
            y += 1 if dy > 0 else -1
        yield between(start, (x, y))
