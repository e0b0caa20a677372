"""Finding the way. A step is 1 m, or 1.5 m on a diagonal; climbing costs its height, and a barricade 1 m."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import STOREY
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain

DIAGONAL = 1.5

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
        self._legs = legs

    def __missing__(self, square: Square) -> list[tuple[Square, float]]:
        costs = ((to, self._cost(square, to)) for to in squares.around(square) if to in self._tiles)
        found = self[square] = [(to, cost) for to, cost in costs if cost is not None]
        return found

    def _cost(self, start: Square, end: Square) -> float | None:
        tiles, legs = self._tiles, self._legs
        here, there = tiles[start], tiles[end]
        if there.kind == "wall" or (there.kind == "liquid" and not legs.wades):
            return None
        if "liquid" in (here.kind, there.kind) and {here.kind, there.kind} & {"bridge", "railings"}:
            return None
        cost = 1.0
        if start[0] != end[0] and start[1] != end[1]:
            corners = tiles[start[0], end[1]], tiles[end[0], start[1]]
            if any(tile.kind == "wall" or tile.level != here.level for tile in (there, *corners)):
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


_steps = lru_cache(maxsize=128)(_Steps)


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
        """Yield each square within `most` metres as it is reached. This is the hot loop of a large battle."""
        metres, previous, steps, barred = self.metres, self._previous, self._steps, self._barred
        goal_x, goal_y = goal or (0, 0)
        # Of squares that promise as much, the one furthest along comes first: so its metres are negated.
        queue = [(0.0, 0.0, self._start)]
        while queue:
            _, negated, square = heappop(queue)
            if (so_far := -negated) > metres[square]:
                continue
            yield square
            for to, cost in steps[square]:
                if (total := so_far + cost) < metres.get(to, inf) and total <= most and to not in barred:
                    metres[to], previous[to], ahead = total, square, 0.0
                    if goal:
                        dx, dy = abs(to[0] - goal_x), abs(to[1] - goal_y)
                        ahead = dx + dy / 2 if dx > dy else dy + dx / 2
                    heappush(queue, (total + ahead, -total, to))

    def route(self, end: Square) -> Route:
        way: Route = []
        while end != self._start:
            way.append((end, self.metres[end]))
            end = self._previous[end]
        return way[::-1]


def touches(terrain: Terrain, legs: Mobility, square: Square, other: Square) -> bool:
    """Return whether one step leads from a square to another, which hand-to-hand combat requires."""
    return any(to == other for to, _ in _steps(terrain, legs)[square])


@lru_cache(maxsize=64)
def largest_connected_area(terrain: Terrain) -> tuple[Square, ...]:
    """Return the largest set of squares on which anyone can stand, and walk from each to every other."""
    left = {at for at, tile in terrain.tiles.items() if tile.footing}
    best: set[Square] = set()
    while len(left) > len(best):
        region = left.intersection(Search(terrain, min(left), Mobility()).spread())
        left -= region
        best = max(best, region, key=len)
    return tuple(sorted(best))
