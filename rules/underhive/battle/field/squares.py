"""Squares, their names, and directions. Column A is in the west, and row 1 in the north."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import cos, dist, hypot, pi, sin
from string import ascii_uppercase
from typing import Annotated

from pydantic import Field

from rules.errors import Refusal

# What is stored has to have a name, from A1 to AZ99.
Square = tuple[Annotated[int, Field(ge=0, le=51)], Annotated[int, Field(ge=0, le=98)]]

# Directions are hours on a clock face, with north at twelve.
COMPASS = {
    "north": 12.0,
    "north-east": 1.5,
    "east": 3.0,
    "south-east": 4.5,
    "south": 6.0,
    "south-west": 7.5,
    "west": 9.0,
    "north-west": 10.5,
}
SIDEWAYS = ((0, -1), (1, 0), (0, 1), (-1, 0))
AROUND = (*SIDEWAYS, (1, -1), (1, 1), (-1, 1), (-1, -1))

_COLUMNS = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]
_NAME = re.compile(r"(A?[A-Z]) ?([1-9]\d?)")


def column(x: int) -> str:
    return _COLUMNS[x]


def name(square: Square) -> str:
    return f"{_COLUMNS[square[0]]}{square[1] + 1}"


def read(text: str) -> Square | None:
    """Return the square that this names, if it names one."""
    found = _NAME.fullmatch(text.strip().upper())
    return (_COLUMNS.index(found[1]), int(found[2]) - 1) if found else None


def parse(text: str) -> Square:
    if (square := read(text)) is None:
        raise Refusal(f'"{text[:40]}" is not a square. Give a column and a row, like F7.')
    return square


def around(square: Square, steps: tuple[Square, ...] = AROUND) -> list[Square]:
    return [(square[0] + dx, square[1] + dy) for dx, dy in steps]


def outward(square: Square) -> Iterator[Square]:
    """Yield a square and all that any field could have round it, the nearest first."""
    return ((square[0] + dx, square[1] + dy) for dx, dy in _offsets())


@cache
def _offsets() -> list[Square]:
    span = range(-len(_COLUMNS), len(_COLUMNS) + 1)
    return sorted(product(span, span), key=lambda step: hypot(*step))


def apart(a: Square, b: Square) -> float:
    """Return the metres between two squares, as seen from above."""
    return dist(a, b)


def heading(hour: float) -> tuple[float, float]:
    return sin(hour * pi / 6), -cos(hour * pi / 6)


def shifted(square: Square, hour: float, metres: float) -> Square:
    dx, dy = heading(hour)
    return round(square[0] + dx * metres), round(square[1] + dy * metres)


def bearing(start: Square, end: Square) -> str:
    """Return the point of the compass that is closest to the way from one square to another."""
    return max(COMPASS, key=lambda point: _ahead(start, point, end))


def in_cone(start: Square, facing: str, end: Square) -> bool:
    """Return whether `end` is in the 90-degree cone that faces this way from `start`, sides included."""
    return _ahead(start, facing, end) >= apart(start, end) * cos(pi / 4) - 1e-9


def _ahead(start: Square, facing: str, end: Square) -> float:
    dx, dy = heading(COMPASS[facing])
    return dx * (end[0] - start[0]) + dy * (end[1] - start[1])
