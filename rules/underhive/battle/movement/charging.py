"""Getting into hand-to-hand combat, and following up from it."""

from dataclasses import replace

from rules.errors import Refusal
from rules.underhive.battle.combat import fighting
from rules.underhive.battle.consequences import falling, psychology
from rules.underhive.battle.field.paths import Route
from rules.underhive.battle.movement import doors, moving, routes
from rules.underhive.battle.state import hiding, positions
from rules.underhive.battle.state.actors import Actor, enemies
from rules.underhive.battle.state.records import Stance

FOLLOW_UP = 2
# A foe this much further off than a move could reach isn't worth the search for a way.
HOPELESS = 4


def way_to(actor: Actor, target: Actor, metres: float) -> Route | None:
    if positions.distance(actor, target) > metres + HOPELESS:
        return None
    return routes.RouteFinder(actor).beside(target.at, metres)


def require_able(actor: Actor, target: Actor, metres: float | None = None) -> Route:
    """Check a charge, and on a map return its way."""
    if target == actor:
        raise Refusal(f"{actor.name} can't be on both sides of a fight.")
    if target in actor.foes:
        return []
    if actor.foes:
        raise Refusal(
            f"{actor.name} is locked in combat with {actor.foes[0].name}, and must fight that first."
        )
    if actor.state.gait != "still":
        raise Refusal(f"{actor.name} has moved or braced this turn, and so can't charge.")
    if target.state.hidden and actor.is_enemy(target):
        raise Refusal(f"{target.name} is hidden, and can't be charged. Get close enough to notice.")
    furthest = actor.reach + (moving.LEAP if actor.has.leaps else 0)
    route = way_to(actor, target, furthest) if actor.mapped else []
    if route is None or (metres or 0) > furthest:
        raise Refusal(f"{actor.name} can charge up to {actor.reach} m. Run closer instead, with /move.")
    return route


def attack(
    actor: Actor,
    target: Actor,
    *,
    metres: float | None = None,
    charging: bool = True,
    higher: bool | None = None,
) -> None:
    """Fight a foe who is engaged already, or else charge her. In freeform, `higher` says who is above."""
    route = require_able(actor, target, metres)
    if target in actor.foes:
        _state_heights(actor, target, higher=higher)
        fight(actor, target)
        return
    dares = not charging or psychology.dares_to_charge(actor, target)
    if not dares or not _closes(actor, target, route, metres):
        return
    if target.has.hanging and (drop := positions.drop_beside(target)):
        falling.fall_off(target, drop)
    else:
        _state_heights(actor, target, higher=higher)
        fighting.engage(actor, target, charged=charging)
        _follow_up(actor, target)


def _state_heights(actor: Actor, target: Actor, *, higher: bool | None) -> None:
    if higher is not None:
        for each, high in ((actor, higher), (target, not higher)):
            each.change(stance=replace(each.state.stance, high=high))


def _closes(actor: Actor, target: Actor, route: Route, metres: float | None) -> bool:
    """Make the charge move, and return whether she arrives. Overwatch may stop her, or a Leap fall short."""
    hiding.reveal(actor)
    actor.change(gait="charge")
    if actor.mapped:
        moving.go(actor, "charge", route)
        arrived = not route or actor.at == route[-1][0]
        if arrived and moving.unhindered(actor):
            doors.open_between(actor, actor.at, target.at)
    else:
        arrived = metres is None or metres <= moving.with_leap(actor, actor.reach, metres)
        # She leaves all that was said of her place, unless both were high up.
        actor.change(stance=Stance(high=actor.state.stance.high and target.state.stance.high), swum=None)
        moving.draw_overwatch(actor, charged=target)
    return arrived and moving.unhindered(actor) and target.state.present


def fight(actor: Actor, foe: Actor) -> None:
    fighting.fight(actor, foe)
    _follow_up(actor, foe)


def _follow_up(actor: Actor, foe: Actor) -> None:
    """On a map the victor moves on: into a foe that she is a match for or can't resist, or to cover."""
    for victor, beaten in ((actor, foe), (foe, actor)):
        if not victor.mapped or beaten.state.standing or victor.foes or not moving.unhindered(victor):
            continue
        metres = FOLLOW_UP + victor.has.follow_up
        for other in enemies(victor, within=metres + HOPELESS):
            keen = victor.has.frenzied or victor.profile.hates(other.id) or victor.stats.ws >= other.stats.ws
            if keen and other.state.standing and (route := way_to(victor, other, metres)) is not None:
                moving.travel(victor, route, "follow")
                if moving.unhindered(victor) and (not route or victor.at == route[-1][0]):
                    doors.open_between(victor, victor.at, other.at)
                    fighting.lock(victor, other)
                break
        else:
            moving.seek_cover(victor, metres, "follow")
