"""The geometry of a sector. Hexes are flat-topped, and are named by column and row, like C7."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import pairwise

from rules.errors import Refusal

_NAME = re.compile(r"([A-Z]{1,2})[ -]?0*([1-9][0-9]?)")
_COLUMN = re.compile(r"[A-Z]{1,2}(?![A-Z])")
# Clockwise from north, in columns and half rows. Columns B, D, F... sit half a row lower.
_STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@lru_cache(maxsize=16384)
def name(column: int, row: int) -> str:
    return f"{letters(column)}{row + 1}"


def block(left: int, top: int, columns: int, rows: int) -> list[str]:
    """Return a rectangle of hexes, column by column."""
    return [name(left + across, top + down) for across in range(columns) for down in range(rows)]


def read(typed: str) -> str:
    """Take a hex as a player types it, or as a list offered it: "c 7", or "C7 · Slag"."""
    found = _NAME.fullmatch(typed.partition("·")[0].strip().upper())
    if not found:
        raise Refusal(f'"{typed[:40]}" is not a hex. Give its column and row, like C7.')
    return "".join(found.groups())


def column_of(typed: str) -> int | None:
    """Return the column of a hex that is still being typed."""
    found = _COLUMN.match(typed.strip().upper())
    return place(f"{found[0]}1")[0] if found else None


@lru_cache(maxsize=16384)
def place(spot: str) -> tuple[int, int]:
    """Return the column and row, counted from 0."""
    head = spot.rstrip("0123456789")
    column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(head)))
    return column - 1, int(spot[len(head) :]) - 1


def centre(spot: str) -> tuple[int, int]:
    """Return the column, and the height in half rows."""
    column, row = place(spot)
    return column, 2 * row + column % 2


@lru_cache(maxsize=16384)
def around(spot: str) -> tuple[str, ...]:
    """Return the neighbours, clockwise from north. Those past the top or left edge are left out."""
    x, y = centre(spot)
    return tuple(name(x + dx, (y + dy) // 2) for dx, dy in _STEPS if x + dx >= 0 and y + dy >= 0)


def distance(one: str, other: str) -> int:
    (x, y), (other_x, other_y) = centre(one), centre(other)
    across = abs(x - other_x)
    return across + max(0, abs(y - other_y) - across) // 2


def nearest(spot: str, others: Iterable[str]) -> str | None:
    return min(others, key=lambda other: (distance(spot, other), place(other)), default=None)


def farthest(spots: Iterable[str], others: Collection[str]) -> str:
    """Return the first of the hexes that are farthest from all the others."""
    return max(spots, key=lambda spot: min((distance(spot, other) for other in others), default=0))


def track(*stops: str) -> tuple[str, ...]:
    """Join some hexes by the straightest paths."""
    path = list(stops[:1])
    for start, end in pairwise(stops):
        while path[-1] != end:
            path.append(
                min(around(path[-1]), key=lambda step: (distance(step, end), _drift(start, end, step)))
            )
    return tuple(path)


def _drift(start: str, end: str, spot: str) -> tuple[int, int]:
    """Measure how far a hex is off the straight line. Of two as good, the upper stays on the map."""
    (x0, y0), (x1, y1), (x, y) = centre(start), centre(end), centre(spot)
    return abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)), y
