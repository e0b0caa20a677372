"""Where everyone stands: as the map has it, or in a freeform battle as the players have said.

Attacks ask here for all that they need to know of the ground, which makes both kinds of battle one engine.
"""

from math import hypot, inf
from typing import NamedTuple

from rules.underhive.availability import busy
from rules.underhive.battle.field.generation import RIVER_WIDTH
from rules.underhive.battle.field.layout import STOREY, Cover
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state import places
from rules.underhive.battle.state.actors import Actor, everyone, friends, in_battle, terrain
from rules.underhive.battle.state.records import Battle, Brink, Situation
from rules.underhive.catalogue import Game
from rules.underhive.profiles import Profile
from rules.underhive.records import roster

ALLY_NEAR = 2
LEADER_NEAR = 6


def situation(
    target: Actor,
    *,
    by: Actor | None = None,
    range: float | None = None,
    cover: Cover | None = None,
    ally_near: bool | None = None,
) -> Situation:
    """Return an attack's situation. In freeform, what is unsaid is as the target's player last had it."""
    if target.mapped:
        near = _never_alone(target) or bool(_supporters(target, ALLY_NEAR))
        return line_of_fire(by, target, ally_near=near) if by else Situation(ally_near=near)
    stance = target.state.stance
    near = has_ally_near(target) if ally_near is None else ally_near
    smoke = target.has.in_smoke or (by is not None and by.has.in_smoke)
    cover = _in_liquid(target) or cover or stance.cover
    return Situation(range, cover, near or _never_alone(target), smoke=smoke)


def line_of_fire(shooter: Actor, target: Actor, *, ally_near: bool = False) -> Situation:
    ground, start, end = shooter.terrain, shooter.at, target.at
    return Situation(
        ground.distance(start, end),
        _in_liquid(target) or ground.cover(start, end),
        ally_near,
        ground.sees(start, end),
        smoke_between(shooter.game, shooter.battle, start, end),
    )


def smoke_between(game: Game, battle: Battle, start: Square, end: Square) -> bool:
    for cloud in battle.clouds:
        mode = game.catalogue.items[cloud.item].modes[cloud.setting]
        dx, dy, cx, cy = end[0] - start[0], end[1] - start[1], cloud.at[0] - start[0], cloud.at[1] - start[1]
        along = min(1, max(0, (cx * dx + cy * dy) / (dx * dx + dy * dy or 1)))
        if mode.obscures and hypot(cx - along * dx, cy - along * dy) <= mode.blast:
            nearest = round(start[0] + along * dx), round(start[1] + along * dy)
            if not terrain(game, battle).walled_off(cloud.at, nearest):
                return True
    return False


def _in_liquid(target: Actor) -> Cover | None:
    """Return heavy cover for sealed armour on the river bed, and otherwise None."""
    return "heavy" if target.state.swum is not None and target.has.sealed and wading(target) else None


def wading(actor: Actor) -> float:
    """Return what a metre of liquid costs one who is at home in it. For everyone else, return 0."""
    river, has = actor.battle.river, actor.has
    current = river.current if river else "none"
    if current == "strong" or not (has.swims or has.sealed):
        return 0
    return 2 if has.sealed or current == "medium" else 1


def _never_alone(actor: Actor) -> bool:
    has = actor.has
    return has.never_alone or (has.brood_telepathy and any(friend.has.brood for friend in friends(actor)))


def has_ally_near(actor: Actor) -> bool:
    """Return whether her player says that an ally is near, and she has one standing and not hidden."""
    return actor.state.stance.ally_near and any(not each.state.hidden for each in friends(actor))


def _friends_as_said(actor: Actor) -> list[Actor]:
    """Return those in the same combat, and the ally that she said is near if it can be only one friend."""
    foes, said = set(actor.state.foes), actor.state.stance.ally_near
    if not foes and not said:
        return []
    everyone_else = friends(actor)
    likely = [each for each in everyone_else if each.state.stance.ally_near] or everyone_else
    return [each for each in everyone_else if foes & set(each.state.foes) or (said and likely == [each])]


def known_within(actor: Actor, other: Actor, metres: float) -> bool:
    """Return whether the other is known to be this near. In freeform only a foe whom she is fighting is."""
    return distance(actor, other) <= metres if actor.mapped else other in actor.foes


def friends_within(actor: Actor, metres: float) -> list[Actor]:
    if not actor.mapped:
        return _friends_as_said(actor)
    return [each for each in places.within(actor, metres) if each.state.standing and not actor.is_enemy(each)]


def _supporters(actor: Actor, metres: float) -> list[Actor]:
    """Return the friends this near, except hidden ones, whom the dice would give away."""
    return [each for each in friends_within(actor, metres) if not each.state.hidden]


def leadership(actor: Actor) -> int:
    """Return the Leadership that she tests on: her own, or a Leader's within 6 m if that is better."""
    leaders = (each for each in _within_call(actor) if each.effects.leads and not each.effects.broken)
    return max(each.stats.leadership for each in (actor.profile, *leaders))


def _within_call(actor: Actor) -> list[Profile]:
    """Return the friends who may be within 6 m. Outside a battle, that is anyone in her gang who is free."""
    game = actor.game
    if actor.mapped:
        return [each.profile for each in _supporters(actor, LEADER_NEAR)]
    if not actor.state.stance.leader_near:
        return []
    gang = roster(game, actor.fighter.gang) if actor.battle.lone_attack else []
    idle = (each for each in gang if each.body.health == "up" and not busy(game, each))
    seen = (each for each in friends(actor) if not each.state.hidden)
    return [*(it.profile for it in seen), *(in_battle(it, it.body, game.catalogue) for it in idle)]


def distance(actor: Actor, other: Actor) -> float:
    """Return the metres between two fighters, or 0 with no map."""
    return actor.terrain.distance(actor.at, other.at) if actor.mapped else 0


def is_higher(actor: Actor, other: Actor) -> bool:
    if actor.mapped:
        return actor.terrain.tiles[actor.at].level > actor.terrain.tiles[other.at].level
    return actor.state.stance.high and not other.state.stance.high


def by_cover(actor: Actor) -> bool:
    if not actor.mapped:
        return actor.state.stance.cover != "none"
    return actor.terrain.can_hide(actor.at)


def in_shadow(psyker: Actor, target: Actor, metres: float | None) -> bool:
    """Return whether a Shadow is on her. In freeform it comes from her target or foes, or as she says."""
    if psyker.mapped:
        # A hidden fighter casts none, for the third die would tell everyone how near she is.
        seen = (each for each in bystanders(psyker) if not each.state.hidden)
        near = [each for each in seen if distance(psyker, each) <= each.stats.leadership]
    elif psyker.state.stance.shadowed:
        return may_be_shadowed(psyker)
    else:
        close = target != psyker and (metres or 0) <= target.stats.leadership
        near = [*psyker.foes, *([target] if close else [])]
    return any(each.has.shadow_in_the_warp for each in near)


def may_be_shadowed(psyker: Actor) -> bool:
    """Return whether anyone could cast a Shadow on her. Outside a battle, her player's word is enough."""
    return psyker.battle.lone_attack or any(each.has.shadow_in_the_warp for each in bystanders(psyker))


def bystanders(actor: Actor) -> list[Actor]:
    return [each for each in everyone(actor.game, actor.state.battle) if each != actor]


class Drop(NamedTuple):
    """What lies over the edge beside a fighter: how far down, and on a map which square."""

    brink: Brink
    metres: int
    over: Square | None = None


def drop_beside(actor: Actor) -> Drop | None:
    if actor.state.swum is not None:
        return None
    return _drop_on_map(actor) if actor.mapped else _drop_as_said(actor)


def _drop_as_said(actor: Actor) -> Drop | None:
    """Return the drop that her player says she is beside, if any. With no river, every brink is a ledge."""
    stance = actor.state.stance
    if stance.brink == "none":
        return None
    brink = stance.brink if actor.battle.river else "ledge"
    return Drop(brink, STOREY if stance.high or brink == "ledge" else 0)


def _drop_on_map(actor: Actor) -> Drop | None:
    """Return the drop beside her square, if any. Of several it is liquid first, and then the deepest."""
    tiles, below = actor.terrain.tiles, actor.terrain.drops(actor.at)
    if not below:
        return None
    here, over = tiles[actor.at], min(below, key=lambda at: (tiles[at].kind != "liquid", tiles[at].level))
    metres = STOREY * (here.level - tiles[over].level)
    if tiles[over].kind != "liquid":
        return Drop("ledge", metres, over)
    return Drop(here.kind if here.kind in ("bridge", "railings", "overhang") else "bank", metres, over)


def from_bank(actor: Actor) -> float:
    """In freeform, return how far out she fell: beside the bank, or in the middle."""
    return 1 if actor.state.stance.brink == "bank" else RIVER_WIDTH / 2


def in_gas(actor: Actor) -> bool:
    river, stance = actor.battle.river, actor.state.stance
    if not river or not river.gas:
        return False
    if actor.mapped:
        return actor.terrain.from_liquid.get(actor.at, inf) <= river.gas
    at_the_river = stance.brink not in ("none", "ledge")
    return at_the_river or (stance.from_river is not None and stance.from_river <= river.gas)
