"""What can be seen from where, and what shelters whom.

Walls are kept as the bits of one integer, and so is each line, which makes most questions of
sight a shift and an AND.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from math import hypot, inf
from typing import NamedTuple

from rules.underhive.battle.field import edges, squares
from rules.underhive.battle.field.edges import Edge
from rules.underhive.battle.field.layout import LEVELS, STOREY, Cover, Field
from rules.underhive.battle.field.squares import Square

EYES = 1.6
# Gas spreads D6 m from the bank.
GAS_REACH = 6
# The bits for each row, which is more than any field is wide.
_STRIDE = 64
_COVERS: tuple[Cover, ...] = ("none", "partial", "heavy")
# Cover counts when it lies less than 45 degrees from the line of fire.
_FACING = 0.71


class Shelter(NamedTuple):
    """A piece of cover: the unit vector towards it, and its place in `_COVERS`."""

    x: float
    y: float
    grade: int


def _bits(where: Iterable[Square]) -> int:
    return sum(1 << (y * _STRIDE + x + _STRIDE) for x, y in where)


@lru_cache(maxsize=16384)
def _lines(dx: int, dy: int) -> tuple[tuple[int, tuple[Square, ...]], ...]:
    """Return the squares between two others, as bits and as offsets. A line on a border has two readings."""
    steps = max(abs(dx), abs(dy))
    readings = dict.fromkeys(
        tuple((round(dx * at / steps + lean), round(dy * at / steps + lean)) for at in range(1, steps))
        for lean in (1e-6, -1e-6)
    )
    return tuple((_bits(line), line) for line in readings)


def _edge_bits(where: Iterable[Edge]) -> int:
    """Return edges as a bit mask, with two bits to a square: its east side, then its south."""
    return sum(1 << (2 * (y * _STRIDE + x + _STRIDE) + far_y - y) for (x, y), (_, far_y) in where)


@lru_cache(maxsize=16384)
def _edge_lines(dx: int, dy: int) -> tuple[int, int]:
    """Return the edges between two squares, as bits. A line through a corner has two readings."""
    one, other = (_edge_bits(edges.crossed(dx, dy, across_first=first)) for first in (True, False))
    return one, other


def _closed_edges(field: Field) -> set[Edge]:
    """Return the edges that block a line, with those of solid walls beside them so that joints don't leak."""
    closed = {edge for edge, kind in field.barriers.items() if kind != "open"}
    if "#" in "".join(field.rows):
        for a, b in list(closed):
            across = (b[1] - a[1], b[0] - a[0]), (a[1] - b[1], a[0] - b[0])
            for at in (*squares.around(a, across), *squares.around(b, across)):
                if (tile := field.tiles.get(at)) and tile.kind == "wall":
                    closed.update(edges.outline(at, at))
    return closed


def line(start: Square, end: Square) -> list[Square]:
    """Return the squares from one to another, without the first."""
    flip = end[1] < start[1]
    x, y = end if flip else start
    far = start if flip else end
    between = [(x + dx, y + dy) for dx, dy in _lines(far[0] - x, far[1] - y)[0][1]]
    return [*(reversed(between) if flip else between), end] if start != end else []


class Terrain:
    """A field, with what has been worked out about it so far."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.tiles = field.tiles
        self._walls = _bits(at for at, tile in self.tiles.items() if tile.kind == "wall")
        self._above = [_bits(at for at, tile in self.tiles.items() if tile.level > n) for n in range(LEVELS)]
        self._closed = _edge_bits(_closed_edges(field))
        self._shelters: dict[Square, list[Shelter]] = {}

    def distance(self, a: Square, b: Square) -> float:
        return hypot(a[0] - b[0], a[1] - b[1], STOREY * (self.tiles[a].level - self.tiles[b].level))

    def walled_off(self, a: Square, b: Square) -> bool:
        """Return whether a thin wall or a shut door stands on the line between two squares."""
        if not self._closed:
            return False
        if b[1] < a[1]:
            a, b = b, a
        closed = self._closed >> 2 * (a[1] * _STRIDE + a[0])
        one, other = _edge_lines(b[0] - a[0], b[1] - a[1])
        return bool(one & closed and other & closed)

    def sees(self, a: Square, b: Square) -> bool:
        """Walls block sight, and so does a floor that rises above the line from eye to eye."""
        if self._closed and self.walled_off(a, b):
            return False
        # Always working from the same end keeps rounding from making sight differ by direction.
        if (b[1], b[0]) < (a[1], a[0]):
            a, b = b, a
        shift = a[1] * _STRIDE + a[0]
        low, high = self.tiles[a].level, self.tiles[b].level
        walls, raised = self._walls >> shift, self._above[min(low, high)] >> shift
        for bits, between in _lines(b[0] - a[0], b[1] - a[1]):
            if not bits & walls and (not bits & raised or self._clears(a, between, low, high)):
                return True
        return False

    def straight(self, start: Square, end: Square) -> list[Square]:
        """Return the line from one square to another, as far as the first thin wall or shut door."""
        way = [start]
        for at in line(start, end):
            if self.walled_off(way[-1], at):
                break
            way.append(at)
        return way[1:]

    def _clears(self, start: Square, between: tuple[Square, ...], first: int, last: int) -> bool:
        rise = (last - first) / (len(between) + 1)
        return all(
            self.tiles[start[0] + dx, start[1] + dy].level < first + rise * at + EYES / STOREY
            for at, (dx, dy) in enumerate(between, start=1)
        )

    def cover(self, shooter: Square, target: Square) -> Cover:
        """Cover is what lies beside the target, on the shooter's side. Height takes a step off it."""
        dx, dy = shooter[0] - target[0], shooter[1] - target[1]
        if (metres := hypot(dx, dy)) < 2:
            return "none"
        best = 0
        for x, y, grade in self.shelter(target):
            if grade > best and x * dx + y * dy > _FACING * metres:
                best = grade
        here, there = self.tiles[target], self.tiles[shooter]
        if there.level > here.level:
            return _COVERS[max(0, best - 1)]
        ledge = here.level > there.level or (here.kind == "railings" and there.kind != "railings")
        return _COVERS[max(best, ledge)]

    def shelter(self, square: Square) -> list[Shelter]:
        """Return each piece of cover beside a square. A higher floor counts as partial."""
        if (found := self._shelters.get(square)) is None:
            found = self._shelters[square] = list(self._find_shelter(square))
        return found

    def _find_shelter(self, square: Square) -> Iterator[Shelter]:
        level = self.tiles[square].level
        for dx, dy in squares.AROUND:
            tile = self.tiles.get(near := (square[0] + dx, square[1] + dy))
            if self._closed and self._barrier_towards(square, near, diagonal=bool(dx and dy)):
                yield Shelter(dx / hypot(dx, dy), dy / hypot(dx, dy), _COVERS.index("partial"))
            if self._closed and tile and tile.kind != "wall" and self.walled_off(square, near):
                continue
            if tile and (tile.level >= level or tile.kind == "wall"):
                grade = max(_COVERS.index(tile.cover), tile.level > level)
                if grade:
                    yield Shelter(dx / hypot(dx, dy), dy / hypot(dx, dy), grade)

    def _barrier_towards(self, square: Square, near: Square, *, diagonal: bool) -> bool:
        """Return whether a thin wall or shut door shelters a square from that side, or at that corner."""
        there = edges.at_corner(square, near) if diagonal else [edges.between(square, near)]
        return any(self.field.barriers.get(edge) in ("wall", "shut") for edge in there)

    def can_hide(self, square: Square) -> bool:
        return bool(self.shelter(square)) or self.tiles[square].kind == "railings"

    def drops(self, square: Square) -> list[Square]:
        """Return the squares that a fighter here could fall into: those that are lower, or liquid."""
        here = self.tiles[square]
        if here.kind == "liquid":
            return []
        return [
            at
            for at in squares.around(square, squares.SIDEWAYS)
            if (tile := self.tiles.get(at))
            and tile.kind != "wall"
            and (tile.level < here.level or tile.kind == "liquid")
            and not self.walled_off(square, at)
        ]

    @cached_property
    def from_liquid(self) -> dict[Square, float]:
        """Return the metres to the nearest liquid, for the squares that gas could reach."""
        found = {at: 0.0 for at, tile in self.tiles.items() if tile.wet}
        shore = [at for at in found if not found.keys() >= set(squares.around(at, squares.SIDEWAYS))]
        span = range(-GAS_REACH, GAS_REACH + 1)
        reach = [(dx, dy, metres) for dx in span for dy in span if (metres := hypot(dx, dy)) <= GAS_REACH]
        for x, y in shore:
            for dx, dy, metres in reach:
                if metres < found.get(at := (x + dx, y + dy), inf) and at in self.tiles:
                    found[at] = metres
        return found


@lru_cache(maxsize=64)
def terrain_of(field: Field) -> Terrain:
    return Terrain(field)
