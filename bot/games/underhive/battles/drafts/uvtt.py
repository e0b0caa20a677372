"""Reading a Universal VTT file, as Dungeondraft and other map makers export it. A cell is one square."""

import base64
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import pairwise
from math import dist
from typing import Annotated

import pydantic
from pydantic_core import from_json

from bot.features.exports.files import values_in
from bot.runtime.threads import give_way
from rules.bounds import first_fault
from rules.errors import Refusal
from rules.tagged import adapter
from rules.underhive.battle.field import edges, playable
from rules.underhive.battle.field.edges import Barrier, Edge, Point
from rules.underhive.battle.field.layout import Field
from rules.value import Value

# Each point of a wall is three values.
MOST_POINTS = 20_000
# The length of all the walls together, in squares.
LONGEST_WALLS = 50_000

_Coordinate = Annotated[float, pydantic.Field(ge=-10_000, le=10_000)]


class _Point(Value):
    x: _Coordinate
    y: _Coordinate


# A list stops at its first fault, since thousands of them would take a lot of memory to describe.
_Walls = Annotated[
    list[Annotated[list[_Point], pydantic.Field(fail_fast=True)]], pydantic.Field(fail_fast=True)
]


class _Resolution(Value):
    map_size: _Point
    map_origin: _Point = _Point(0, 0)


class _Portal(Value):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _Map(Value):
    resolution: _Resolution
    line_of_sight: _Walls | None = None
    objects_line_of_sight: _Walls | None = None
    portals: Annotated[list[_Portal], pydantic.Field(fail_fast=True)] | None = None
    image: str | None = None

    def place(self, point: _Point) -> Point:
        origin = self.resolution.map_origin
        return point.x - origin.x, point.y - origin.y


def read(data: bytes) -> tuple[Field, bytes]:
    """Return the field, and its picture if it has one."""
    found = _parse(data)
    size = found.resolution.map_size
    width, depth = round(size.x), round(size.y)
    playable.require_size(width, depth)
    field = Field(("." * width,) * depth).with_barriers(dict(_barriers(found, width, depth)))
    try:
        return field, base64.b64decode(found.image or "")
    except ValueError:
        raise Refusal("The picture in that Universal VTT file is damaged. Export it again.") from None


def _parse(data: bytes) -> _Map:
    if values_in(data) > 3 * MOST_POINTS:
        raise Refusal(
            f"That map has too much detail: the most is about {MOST_POINTS:,} points of wall. "
            "Export it without its caves or objects."
        )
    try:
        found: _Map = adapter(_Map).validate_python(from_json(data.removeprefix(BOM_UTF8)))
    except pydantic.ValidationError as error:
        raise Refusal(
            f"That is not a Universal VTT map, or it is damaged: see {first_fault(error)}."
        ) from None
    except ValueError:
        raise Refusal("That Universal VTT file is damaged or cut short. Export it again.") from None
    return found


def _barriers(found: _Map, width: int, depth: int) -> Iterator[tuple[Edge, Barrier]]:
    """Yield each edge that has a wall, then each with a door, so that a door replaces any wall under it."""
    outlines = [*(found.line_of_sight or ()), *(found.objects_line_of_sight or ())]
    lines: list[tuple[Point, Point, Barrier]] = [
        (start, end, "wall") for points in outlines for start, end in pairwise(map(found.place, points))
    ]
    for portal in found.portals or ():
        start, end = _widen_door(*map(found.place, portal.bounds))
        lines.append((start, end, "shut" if portal.closed else "open"))
    if sum(min(dist(start, end), width + depth) for start, end, _ in lines) > LONGEST_WALLS:
        raise Refusal(
            f"That map has too many walls: the most is {LONGEST_WALLS:,} squares of them, end to end."
        )
    for start, end, kind in lines:
        give_way()
        yield from ((edge, kind) for edge in edges.along(start, end, width, depth))


def _widen_door(start: Point, end: Point) -> tuple[Point, Point]:
    """Stretch a narrow door to one square, or it could fall between two squares' middles and be lost."""
    span = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    if not 0 < span < 1:
        return start, end
    dx, dy = ((b - a) * (1 / max(span, 0.01) - 1) / 2 for a, b in zip(start, end, strict=True))
    return (start[0] - dx, start[1] - dy), (end[0] + dx, end[1] + dy)
