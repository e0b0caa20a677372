"""Finding the way. A step is 1 m, or 1.5 m on a diagonal; climbing costs its height, and a barricade 1 m."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from rules.underhive.battle.field import edges, squares
from rules.underhive.battle.field.layout import STOREY
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain, terrain_of

DIAGONAL = 1.5
# The metres of a move that it takes to open a door.
DOOR = 1

# Each square of a way, with the metres from its start.
Route = list[tuple[Square, float]]


class Mobility(NamedTuple):
    """How a fighter gets about. `wades` is what a metre of liquid costs her; with 0 she keeps out."""

    vaults: bool = False
    climbs: bool = False
    floats_down: bool = False
    wades: float = 0


class _Steps(dict[Square, list[tuple[Square, float]]]):
    """The steps that can be taken from each square, worked out as they are needed."""

    def __init__(self, terrain: Terrain, legs: Mobility) -> None:
        self._tiles = terrain.tiles
        self._barriers = terrain.field.barriers
        self._legs = legs
        # With one tuple for each square, a search's look-ups never have to compare two.
        self._squares = {at: at for at in self._tiles}

    def __missing__(self, square: Square) -> list[tuple[Square, float]]:
        near = filter(None, map(self._squares.get, squares.around(square)))
        found = self[square] = [(to, cost) for to in near if (cost := self._cost(square, to)) is not None]
        return found

    def _cost(self, start: Square, end: Square) -> float | None:
        tiles, legs = self._tiles, self._legs
        here, there = tiles[start], tiles[end]
        if there.kind == "wall" or (there.kind == "liquid" and not legs.wades):
            return None
        if "liquid" in (here.kind, there.kind) and {here.kind, there.kind} & {"bridge", "railings"}:
            return None
        if self._barriers and self._is_barred(start, end):
            return None
        cost = 1.0
        if start[0] != end[0] and start[1] != end[1]:
            one, other = tiles[start[0], end[1]], tiles[end[0], start[1]]
            if "wall" in (one.kind, other.kind) or not here.level == there.level == one.level == other.level:
                return None
            cost = DIAGONAL
        if rise := there.level - here.level:
            ladder = abs(rise) == 1 and (here if rise > 0 else there).kind == "ladder"
            if rise < 0 and legs.floats_down:
                return cost
            return cost + abs(rise) * STOREY if ladder or legs.climbs else None
        if there.kind == "liquid":
            return cost * legs.wades
        return cost + (there.kind == "cover" and not legs.vaults)

    def _is_barred(self, start: Square, end: Square) -> bool:
        """Return whether a step crosses a thin wall, cuts its corner, or goes through a doorway slantwise."""
        if start[0] != end[0] and start[1] != end[1]:
            return any(edge in self._barriers for edge in edges.at_corner(start, end))
        return self._barriers.get(edges.between(start, end)) == "wall"


class _StepsWithDoors(dict[Square, list[tuple[Square, float]]]):
    """The steps of a field with shut doors. Most are shared with every other state of its doors."""

    def __init__(self, terrain: Terrain, legs: Mobility) -> None:
        self._open = _steps(terrain_of(terrain.field.opened), legs)
        doors = [edge for edge, kind in terrain.field.barriers.items() if kind == "shut"]
        for start, end in (*doors, *(door[::-1] for door in doors)):
            self[start] = [(to, cost + DOOR if to == end else cost) for to, cost in self[start]]

    def __missing__(self, square: Square) -> list[tuple[Square, float]]:
        return self._open[square]


@lru_cache(maxsize=128)
def _steps(terrain: Terrain, legs: Mobility) -> dict[Square, list[tuple[Square, float]]]:
    return _Steps(terrain, legs) if terrain.field.opened is terrain.field else _StepsWithDoors(terrain, legs)


def open_ground(start: Square, end: Square) -> float:
    """Return the metres of the way between two squares, were nothing in it."""
    dx, dy = abs(start[0] - end[0]), abs(start[1] - end[1])
    return dx + dy / 2 if dx > dy else dy + dx / 2


class Search:
    """The cheapest ways out from a square, found nearest first. A `goal` draws the search towards it."""

    def __init__(
        self, terrain: Terrain, start: Square, legs: Mobility, barred: Collection[Square] = ()
    ) -> None:
        self._steps = _steps(terrain, legs)
        self._start = start
        self._barred = barred
        self._previous: dict[Square, Square] = {}
        self.metres = {start: 0.0}

    def spread(self, most: float = inf, goal: Square | None = None) -> Iterator[Square]:
        """Yield each square within `most` metres as it is reached. This is the hot loop of a large battle.

        With a `goal`, it stops once no way of that length could end on the goal or beside it.
        """
        metres, previous, steps, barred = self.metres, self._previous, self._steps, self._barred
        # Of squares that promise as much, the one furthest along comes first: so its metres are negated.
        queue = [(0.0, 0.0, self._start)]
        while queue:
            promise, negated, square = heappop(queue)
            if promise > most + DIAGONAL:
                return
            if (so_far := -negated) > metres[square]:
                continue
            yield square
            for to, cost in steps[square]:
                if (total := so_far + cost) < metres.get(to, inf) and total <= most and to not in barred:
                    metres[to], previous[to] = total, square
                    heappush(queue, (total + open_ground(to, goal) if goal else total, -total, to))

    def route(self, end: Square) -> Route:
        way: Route = []
        while end != self._start:
            way.append((end, self.metres[end]))
            end = self._previous[end]
        return way[::-1]


@lru_cache(maxsize=16)
def shortest(
    terrain: Terrain,
    start: Square,
    legs: Mobility,
    barred: frozenset[Square],
    goal: Square,
    ends: frozenset[Square],
    most: float,
) -> Route | None:
    """Return the way to any of `ends`, on or beside `goal`. The steps of a plan often want the same."""
    search = Search(terrain, start, legs, barred)
    end = next((at for at in search.spread(most, goal) if at in ends), None)
    return None if end is None else search.route(end)


def touches(terrain: Terrain, legs: Mobility, square: Square, other: Square) -> bool:
    """Return whether one step leads from a square to another, which hand-to-hand combat requires."""
    return other in dict(_steps(terrain, legs)[square])


def connected_areas(terrain: Terrain) -> Iterator[set[Square]]:
    """Yield each set of squares on which anyone can stand, and walk from each to every other."""
    footing = {at for at, tile in terrain.tiles.items() if tile.footing}
    seen: set[Square] = set()
    for start in sorted(footing):
        if start not in seen:
            yield (area := footing.intersection(Search(terrain, start, Mobility()).spread()))
            seen |= area


@lru_cache(maxsize=64)
def largest_connected_area(terrain: Terrain) -> tuple[Square, ...]:
    """Return the area that a battle is fought in: the largest, of those in which the most sides start."""
    field = terrain.field
    if field.opened is not field:
        return largest_connected_area(terrain_of(field.opened))

    starts = [set(start) for start in field.start_squares.values()]

    def rank(area: set[Square]) -> tuple[int, float, int]:
        shares = [len(area & start) / len(start) for start in starts]
        return sum(map(bool, shares)), sum(shares), len(area)

    return tuple(sorted(max(connected_areas(terrain), key=rank, default=set())))
