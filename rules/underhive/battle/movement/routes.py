"""Choosing the way on a map, from only what a fighter's side knows. Nothing here changes the battle."""

from collections.abc import Callable, Collection
from math import inf

from rules.errors import Refusal
from rules.underhive.battle.consequences import clouds, swimming
from rules.underhive.battle.field import liquids, paths, squares
from rules.underhive.battle.field.paths import Mobility, Route, Search, open_ground, touches
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain
from rules.underhive.battle.scenarios import objectives
from rules.underhive.battle.state import places, positions
from rules.underhive.battle.state.actors import Actor, enemies
from rules.underhive.battle.state.orders import Goal
from rules.underhive.battle.state.records import Combatant

# How far she looks for cover, and how many foes she wants it from.
COVER_SEARCH = 16
FOES_MINDED = 4
# How many foes she weighs for the nearest on foot, and how many crowds she looks for a way round.
FOES_APPROACHED = 3
MOST_DETOURS = 3
# What a square is worth to her. Each metre to it takes off a hundredth.
SAFETY = {"none": 0, "partial": 0.7, "heavy": 1}
GOOD_COVER = 0.4
BESIDE_A_DROP = 0.1


class RouteFinder:
    """The ways open to one fighter. They keep out of gas and liquid, unless she is `bold`."""

    def __init__(self, actor: Actor, *, bold: bool = False) -> None:
        self.actor, self.terrain, self.start = actor, actor.terrain, actor.at
        self.taken = places.known(actor)
        has, wades = actor.has, positions.wading(actor)
        if bold:
            wades = wades or actor.stats.move / liquids.STROKE
        elif wades and actor.state.swum is None and swimming.hazards_to(actor):
            wades = 0
        self.legs = Mobility(vaults=has.leaps, climbs=has.climbs, floats_down=has.floats_down, wades=wades)
        self.crowded: set[Square] = set()
        self.unsafe = set() if bold else set(clouds.dangers(actor.game, actor.battle))

    def search(self) -> Search:
        return Search(self.terrain, self.start, self.legs, self._barred())

    def _barred(self) -> frozenset[Square]:
        """The squares that she can't enter: standing foes, crowds, and gas unless she is in it already."""
        me = self.actor.state
        foes = self.actor.game.derived_under(Combatant, me.battle, _standing_foes, me.side)
        return foes.union(self.crowded, () if self.start in self.unsafe else self.unsafe)

    def is_free(self, square: Square) -> bool:
        tile = self.terrain.tiles[square]
        fits = tile.footing or (tile.kind == "liquid" and self.legs.wades > 0)
        return fits and square not in self.taken and square not in self.unsafe

    def can_stop(self, square: Square) -> bool:
        return square == self.start or (square in self.terrain.tiles and self.is_free(square))

    def within(self, metres: float) -> tuple[Search, list[Square]]:
        search = self.search()
        return search, list(filter(self.can_stop, search.spread(metres)))

    def to(self, goal: Square, ends: Collection[Square], most: float = inf) -> Route | None:
        """Return the shortest way to any of `ends`, which lie on or beside `goal`."""
        if not ends:
            return None
        return paths.shortest(
            self.terrain, self.start, self.legs, self._barred(), goal, frozenset(ends), most
        )

    def beside(self, goal: Square, most: float = inf) -> Route | None:
        """Return the way to a square from which she could touch whoever is on `goal`."""
        tiles, near = self.terrain.tiles, filter(self.can_stop, [goal, *squares.around(goal)])
        wet = tiles[goal].kind == "liquid"
        ends = {
            at
            for at in near
            if (wet and not tiles[at].level and not self.terrain.walled_off(at, goal))
            or touches(self.terrain, self.legs, at, goal)
        }
        return self.to(goal, ends, most)

    def nearest_to(self, goal: Square) -> Route:
        """Return the way to the closest square to `goal` that she can reach."""
        least = squares.apart(goal, next(filter(self.can_stop, squares.outward(goal))))
        search, best = self.search(), self.start
        for at in search.spread(goal=goal):
            if squares.apart(at, goal) < squares.apart(best, goal) and self.is_free(at):
                best = at
            if squares.apart(best, goal) <= least:
                break
        return search.route(best)

    def cut(self, route: Route, metres: float) -> Route:
        """Return as much of a way as she can cover, ending where she can stand."""
        way = [step for step in route if step[1] <= metres]
        while way and not self.is_free(way[-1][0]):
            way.pop()
        return way

    def approach(self, goal: Square, way: Callable[[], Route | None], metres: float) -> Route:
        """Return the `way` to a goal, or to as near as she can get, with no friend holding her up."""
        if (route := way()) is None:
            route = self.nearest_to(goal)
        if not route or route[-1][1] <= metres:
            return route
        route = self._past_crowds(route, way, metres)
        in_reach = [at for at, far in route if far <= metres]
        if self.cut(route, metres) and in_reach[-1] not in self.taken:
            return route
        return self._closest_stop(route[-1][0], metres) or route

    def _past_crowds(self, route: Route, way: Callable[[], Route | None], metres: float) -> Route:
        """Return the route, or a detour if it passes through more friends than one move will clear."""
        detour = route
        for _ in range(MOST_DETOURS):
            if not (crowd := self._crowd(detour, metres)):
                return detour
            self.crowded |= crowd
            if not (detour := way() or []):
                break
        self.crowded.clear()
        return route

    def _crowd(self, route: Route, metres: float) -> set[Square]:
        """Return the friends on the first stretch of a way that has nowhere to stop within a move."""
        crowd: set[Square] = set()
        last_stop = 0.0
        for at, far in route:
            if at in self.taken:
                crowd.add(at)
            elif self.is_free(at):
                if crowd and far - last_stop > metres:
                    return crowd
                crowd, last_stop = set(), far
        return set()

    def _closest_stop(self, end: Square, metres: float) -> Route:
        """Return this turn's way to the free square from which `end` is the shortest walk."""
        search, reached = self.within(metres)
        stops = set(reached)
        back = Search(self.terrain, end, self.legs._replace(floats_down=False), self._barred())
        least, best = inf, self.start
        for at in back.spread(goal=self.start):
            if back.metres[at] + open_ground(at, self.start) > least + metres:
                break
            if at in stops:
                least, best = min((least, best), (back.metres[at], at))
        return search.route(best) if least < back.metres.get(self.start, inf) else []


def _standing_foes(everyone: list[Combatant], side: int) -> frozenset[Square]:
    return frozenset(it.at for it in everyone if it.side != side and it.at and it.standing and not it.hidden)


def find(actor: Actor, goal: Goal, metres: float) -> Route:
    """Return the whole way to a goal, which may be longer than the `metres` that she can move this turn."""
    ways = RouteFinder(actor)
    if goal.kind == "cover":
        return _to_cover(ways, metres)
    if goal.kind == "square":
        assert goal.square is not None
        return _to_square(ways, ways.terrain.field.require(goal.square), metres)
    if goal.kind == "home":
        return _to_square(ways, objectives.way_home(actor), metres)
    spot = objectives.nearest(actor) if goal.kind == "objective" else _whereabouts(actor, goal.fighter)
    if goal.kind == "away":
        search, reached = ways.within(metres)
        return search.route(max(reached, key=lambda at: squares.apart(at, spot)))
    if goal == Goal("toward"):
        return ways.approach(spot, lambda: _to_nearest_foe(ways), metres)
    return ways.approach(spot, lambda: ways.beside(spot), metres)


def _to_nearest_foe(ways: RouteFinder) -> Route | None:
    """Return the way to the foe who is nearest on foot, since one just behind a wall may be far off."""
    known = enemies(ways.actor, FOES_APPROACHED)
    best, shortest = None, inf
    for foe in [each for each in known if each.state.standing] or known:
        if (route := ways.beside(foe.at, shortest)) is not None:
            if not route:
                return route
            if route[-1][1] < shortest:
                best, shortest = route, route[-1][1]
    return best


def _whereabouts(actor: Actor, fighter: int | None) -> Square:
    other = next(iter(enemies(actor, 1)), None) if fighter is None else Actor(actor.game, fighter)
    if other is None:
        raise Refusal(f"{actor.name} can see no foe. Name a square instead.")
    if other.state.hidden and actor.is_enemy(other):
        raise Refusal(f"{other.name} is hidden, so {actor.name} doesn't know the way. Name a square instead.")
    return other.at


def _to_square(ways: RouteFinder, square: Square, metres: float) -> Route:
    """Return the way to a square, or as near as she can get. It enters gas or liquid only to end there."""
    if ways.terrain.tiles[square].kind == "liquid" or square in ways.unsafe:
        ways = RouteFinder(ways.actor, bold=True)
    beside = (
        at for at in squares.around(square) if ways.can_stop(at) and not ways.terrain.walled_off(square, at)
    )
    ends = {square} if ways.can_stop(square) else set(beside)
    return ways.approach(square, lambda: ways.to(square, ends), metres)


def safety(terrain: Terrain, foes: list[Square], square: Square) -> float:
    """Rate a square from 0, in the open, to 1, in heavy cover or unseen. The nearest foe counts twice."""
    grades = []
    for foe in foes:
        grade = SAFETY[terrain.cover(foe, square)]
        grades.append(grade if grade < 1 and terrain.sees(foe, square) else 1)
    return (sum(grades) + grades[0]) / (len(grades) + 1) if grades else 1


def _to_cover(ways: RouteFinder, metres: float) -> Route:
    """Take the best cover that she can reach this turn, or else head for the nearest that is any good."""
    terrain, search = ways.terrain, ways.search()
    foes = [foe.at for foe in enemies(ways.actor, FOES_MINDED)]
    best, score = ways.start, 0.0
    for at in search.spread(COVER_SEARCH):
        far = search.metres[at]
        if score >= 1 - far / 100 or (far > metres and score >= GOOD_COVER):
            break
        if terrain.shelter(at) and (at not in ways.unsafe if at == ways.start else ways.is_free(at)):
            value = safety(terrain, foes, at) - far / 100
            if value > score and (value := value - (BESIDE_A_DROP if terrain.drops(at) else 0)) > score:
                best, score = at, value
    return search.route(best)
