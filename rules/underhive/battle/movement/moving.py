"""Moving: square by square on a map, and in freeform from one stance to another."""

from contextlib import suppress
from itertools import pairwise
from typing import Literal

from rules.errors import Refusal
from rules.underhive.battle.combat import overwatch
from rules.underhive.battle.consequences import clouds, swimming
from rules.underhive.battle.field import edges, squares
from rules.underhive.battle.field.layout import Cover
from rules.underhive.battle.field.paths import Route
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.movement import doors, routes
from rules.underhive.battle.state import events, hiding, places, positions
from rules.underhive.battle.state.actors import Actor, enemies
from rules.underhive.battle.state.orders import Goal
from rules.underhive.battle.state.records import Gait, Stance

How = Literal["walk", "run", "charge", "follow", "crawl", "bolt", "stagger"]

# The most that a Leap can add.
LEAP = 6
CRAWL = 2


def unhindered(actor: Actor) -> bool:
    """Return whether she can go on with her turn."""
    return actor.state.standing and not actor.has.loses_turn and not swimming.is_swimming(actor)


def allowance(actor: Actor, gait: Gait) -> int:
    return actor.stats.move if gait == "walk" else actor.reach


def way_for(actor: Actor, gait: Gait, goal: Goal) -> Route:
    """Check a move, and return the whole way to its goal."""
    route = routes.find(actor, goal, allowance(actor, gait))
    if not route and goal.kind == "cover":
        why = "is in the best cover nearby already" if positions.by_cover(actor) else "has no cover nearby"
        raise Refusal(f"{actor.name} {why}, and still has her turn. Go somewhere else, or act from here.")
    if not route:
        raise Refusal(f"{actor.name} is on {squares.name(actor.at)}, and can get no closer to that.")
    if not cut(actor, route, allowance(actor, gait) + (LEAP if actor.has.leaps else 0)):
        raise Refusal(f"{actor.name} can't get anywhere that way with a {gait}. Run, or go another way.")
    return route


def cut(actor: Actor, route: Route, metres: float) -> Route:
    """Return as much of a way as she can cover. She may stop in any gas or liquid that it leads into."""
    return routes.RouteFinder(actor, bold=True).cut(route, metres)


def with_leap(actor: Actor, metres: float, needed: float) -> float:
    """Return how far she can move, with a D6 for Leap if she has the skill and needs the distance."""
    if not actor.has.leaps or needed <= metres:
        return metres
    with hiding.privately_if_hidden(actor):
        extra = actor.game.dice.die("Leap")
        actor.game.emit(events.Leapt(actor.id, extra))
    return metres + extra


def go(actor: Actor, gait: Literal["walk", "run", "charge"], route: Route) -> None:
    actor.change(gait=gait)
    if route:
        travel(actor, cut(actor, route, with_leap(actor, allowance(actor, gait), route[-1][1])), gait)


def travel(actor: Actor, route: Route, how: How) -> None:
    """Follow a way until it ends, or something stops her: a shot, a cloud, the river or a hidden foe."""
    if not (way := [at for at, _ in route]):
        return
    quiet = how in ("walk", "crawl") or (how == "run" and actor.has.dives)
    if actor.state.hidden and not (quiet and hiding.stays_in_cover(actor, way)):
        hiding.reveal(actor)
    _Movement(actor, way, how).make()


class _Movement:
    """One move. It is recorded in stretches, split wherever something happens on the way."""

    def __init__(self, actor: Actor, way: list[Square], how: How) -> None:
        self.actor, self.way, self.how, self.tiles = actor, way, how, actor.terrain.tiles
        others, side = places.others(actor), actor.state.side
        self.hidden_foes = {at: each.id for at, each in others.items() if each.hidden and each.side != side}
        # She passes over friends and barricades without stopping, so nothing happens to her there.
        self.stops = [at for at in way if at not in others and self.tiles[at].kind != "cover"]
        self.barriers = actor.terrain.field.barriers
        self._look_ahead(self.stops)
        self.breathed = {self.gas.get(actor.at)}
        self.reached = actor.at

    def _look_ahead(self, stops: list[Square]) -> None:
        """Work out where on the way each watcher fires, and where there is gas. A door changes both."""
        actor = self.actor
        self.moments = {
            watcher: overwatch.best_moment(watcher, actor, stops, charging=self.how == "charge")
            for watcher in overwatch.watchers(actor)
        }
        self.gas = clouds.dangers(actor.game, actor.battle)

    def make(self) -> None:
        for index, (before, at) in enumerate(pairwise([self.actor.at, *self.way])):
            if self.barriers and self.barriers.get(edges.between(before, at)) == "shut":
                self._pause()
                doors.open_between(self.actor, before, at)
                self._look_ahead([each for each in self.way[index:] if each in self.stops])
            if at in self.hidden_foes:
                self._pause()
                hiding.reveal(Actor(self.actor.game, self.hidden_foes[at]), self.actor)
                return
            if at in self.stops and not self._step(at):
                return
        self._pause()

    def _step(self, at: Square) -> bool:
        """Enter a square, meet whatever is there, and return whether she can go on."""
        actor, self.reached = self.actor, at
        if (self.hidden_foes or actor.state.hidden) and hiding.would_notice(actor, at):
            self._pause()
            hiding.notice_foes(actor)
        state, wet = actor.state, self.tiles[at].kind == "liquid"
        shooters = [watcher for watcher, moment in self.moments.items() if moment == at and not state.hidden]
        cloud = None if self.gas.get(at) in self.breathed else self.gas.get(at)
        if not (shooters or cloud or wet != (state.swum is not None)):
            return True
        self._pause()
        _enter(actor, wet=wet)
        if cloud:
            self.breathed.add(cloud)
            clouds.breathe(actor, cloud)
        for watcher in shooters:
            overwatch.react(watcher, actor, charging=self.how == "charge")
        stopped = actor.body != state.body and not unhindered(actor)
        return not (stopped or swimming.is_swimming(actor) or actor.at != at)

    def _pause(self) -> None:
        actor, start = self.actor, self.actor.at
        if self.reached != start:
            actor.change(at=self.reached)
            with hiding.privately_if_hidden(actor):
                actor.game.emit(events.Went(actor.id, self.how, start, self.reached))


def _enter(actor: Actor, *, wet: bool) -> None:
    if wet and actor.state.swum is None:
        hiding.reveal(actor)
        swimming.plunge(actor)
    elif not wet:
        actor.change(swum=None)


def seek_cover(actor: Actor, metres: float, how: How) -> None:
    """Move her to cover. With none to make for, one who bolts gets away from the foe."""
    route = routes.find(actor, Goal("cover"), metres)
    if not route and how == "bolt" and not positions.by_cover(actor) and enemies(actor):
        route = routes.find(actor, Goal("away"), metres)
    travel(actor, cut(actor, route, metres), how)
    if how == "bolt" and route and actor.state.standing:
        doors.shut_out_foes(actor)


def crawl(actor: Actor) -> None:
    """Crawl as her plan says. With no say from her player, on a map she makes for cover."""
    plan = actor.state.plan
    if plan and plan.holds_still:
        return
    for goal in plan.crawls if plan else ():
        with suppress(Refusal):
            _crawl_to(actor, goal)
            return
    if actor.mapped:
        seek_cover(actor, CRAWL, "crawl")


def _crawl_to(actor: Actor, goal: Goal) -> None:
    if actor.mapped:
        travel(actor, cut(actor, routes.find(actor, goal, CRAWL), CRAWL), "crawl")
    elif goal.kind != "cover":
        shift(actor, "none", "crawl")
    elif not positions.by_cover(actor):
        shift(actor, "partial", "crawl")


def stagger(actor: Actor, hour: int, metres: int) -> None:
    """Blunder straight ahead, until something is in the way."""
    terrain, taken = actor.terrain, places.others(actor)
    level, route = terrain.tiles[actor.at].level, []
    for at in terrain.straight(actor.at, terrain.field.clamp(squares.shifted(actor.at, hour, metres))):
        if at in taken or not terrain.tiles[at].footing or terrain.tiles[at].level != level:
            break
        route.append((at, 0.0))
    travel(actor, route, "stagger")


def change_stance(actor: Actor, gait: Gait, stance: Stance, metres: int | None = None) -> None:
    """Move in freeform. Foes on overwatch fire as she arrives, at whatever cover she has reached."""
    quiet = gait != "run" or actor.has.dives
    if not quiet or stance.cover == "none":
        hiding.reveal(actor)
    actor.change(gait=gait, stance=stance)
    with hiding.privately_if_hidden(actor):
        actor.game.emit(events.Moved(actor.id, gait, stance))
    if gait != "brace":
        _enter(actor, wet=stance.brink == "water")
        draw_overwatch(actor, metres=metres)


def shift(actor: Actor, cover: Cover, how: Literal["crawl", "bolt", "stagger"]) -> None:
    """Make a freeform move that takes the place of her turn. Of her old stance she keeps only her height."""
    stance = Stance(cover, high=actor.state.stance.high)
    if stance == actor.state.stance and how == "crawl":
        return
    if how != "crawl" or cover == "none":
        hiding.reveal(actor)
    actor.change(stance=stance, swum=None)
    with hiding.privately_if_hidden(actor):
        actor.game.emit(events.Moved(actor.id, "walk", stance, how))
    draw_overwatch(actor)


def draw_overwatch(actor: Actor, *, metres: int | None = None, charged: Actor | None = None) -> None:
    """In freeform, each foe on overwatch has her shot, until one stops the mover."""
    before = actor.body
    for watcher in () if actor.state.hidden else overwatch.watchers(actor):
        far = overwatch.POINT_BLANK if watcher == charged else metres
        overwatch.react(watcher, actor, charging=charged is not None, metres=far)
        if actor.body != before and not unhindered(actor):
            return
