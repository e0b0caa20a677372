"""Overwatch. Standing orders decide each shot, so a move never stops to ask, and never hints at a watcher."""

from dataclasses import replace

from rules.errors import Refusal
from rules.underhive.battle.combat import aiming, declarations, firing, weapons
from rules.underhive.battle.combat.action_base import TargetedAction
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.consequences import areas
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state import events, hiding, orders, positions
from rules.underhive.battle.state.actors import Actor, enemies, hypothetical
from rules.underhive.battle.state.records import Combatant, Situation, Watch

# In freeform: the range of a shot when nobody has said it, and of one at a foe who charges the watcher.
USUAL_RANGE = 12
POINT_BLANK = 2


def require_able(actor: Actor, watch: Watch) -> None:
    if actor.foes:
        raise Refusal(f"{actor.name} is fighting hand to hand, and can't go on overwatch. Use /melee.")
    if not actor.stationary:
        raise Refusal(f"Overwatch takes a whole turn, and {actor.name} has moved. Shoot, or end the turn.")
    aiming.choose_gun(actor, watch.gun)


def begin(actor: Actor, watch: Watch) -> None:
    """Go on overwatch. With no facing given, she looks towards her quarry, or else the nearest foe."""
    if actor.mapped and not watch.facing:
        foes = sorted(enemies(actor), key=lambda foe: foe.id != watch.quarry)
        towards = foes[0].at if foes else actor.terrain.field.middle
        watch = replace(watch, facing=squares.bearing(actor.at, towards))
    if not actor.mapped and watch.range is None:
        watch = replace(watch, range=USUAL_RANGE)
    actor.change(watch=watch)
    with hiding.privately_if_hidden(actor):
        actor.game.emit(events.Watching(actor.id, watch.facing, watch.quarry, watch.range))


def watchers(mover: Actor) -> list[Actor]:
    me, game = mover.state, mover.game
    alert = (each for each in game.under(Combatant, me.battle) if each.watch and each.side != me.side)
    return [Actor(game, each.id) for each in alert]


def _is_ready(watcher: Actor, mover: Actor, *, charging: bool) -> bool:
    watch, order = watcher.state.watch, orders.standing_orders_of(watcher.game, watcher.fighter).overwatch
    if not watch or not watcher.can_act or not mover.state.standing:
        return False
    return order != "hold fire" and (charging or order != "chargers") and watch.quarry in (None, mover.id)


def _gun_for(watcher: Actor, mover: Actor, situation: Situation) -> Gun | None:
    """Return the gun that her orders call for, if they call for a shot."""
    watch, order = watcher.state.watch, orders.standing_orders_of(watcher.game, watcher.fighter).overwatch
    for gun in weapons.guns(watcher.fighter, watcher.game.catalogue):
        close = order != "short range" or not weapons.is_long_range(watcher, gun, situation.range)
        if watch and watch.gun:
            chosen = gun.key == watch.gun
        else:
            chosen = not gun.mode.blast and not areas.endangers_friends(watcher, gun.mode, mover)
        if close and chosen and aiming.can_shoot(watcher, mover, gun, situation):
            return gun
    return None


def best_moment(watcher: Actor, mover: Actor, way: list[Square], *, charging: bool) -> Square | None:
    """Return the first square of a move on which the watcher's chance is at its best."""
    watch, post, terrain = watcher.state.watch, watcher.at, watcher.terrain
    seen = [at for at in way if watch and terrain.sees(post, at) and squares.in_cone(post, watch.facing, at)]
    if not seen or not _is_ready(watcher, mover, charging=charging):
        return None
    target, chances = hypothetical(mover, hidden=False) if mover.state.hidden else mover, {}
    sprays = any(gun.mode.template for gun in weapons.guns(watcher.fighter, watcher.game.catalogue))
    for square in seen:
        target = hypothetical(mover, hidden=False, at=square) if sprays else target
        smoke = positions.smoke_between(watcher.game, watcher.battle, post, square)
        metres, cover = terrain.distance(post, square), terrain.cover(post, square)
        situation = Situation(metres, cover, smoke=smoke, overwatch=True)
        if gun := _gun_for(watcher, target, situation):
            chances[square] = aiming.takedown(watcher, gun, target, situation)
    return max(chances, key=chances.__getitem__, default=None)


def react(watcher: Actor, mover: Actor, *, charging: bool, metres: int | None = None) -> None:
    """Fire if her orders call for it. In freeform, `metres` overrules the range that she is watching at."""
    if not (watch := watcher.state.watch) or not _is_ready(watcher, mover, charging=charging):
        return
    if not watcher.mapped and metres is None:
        metres = USUAL_RANGE if watch.range is None else watch.range
    shot = TargetedAction(watcher.id, mover.id, metres)
    gun = _gun_for(watcher, mover, _situation(watcher, shot))
    # A shot out of range is recorded too, so that the GM can correct it, unless that would betray her.
    if gun or (not watcher.state.hidden and _falls_short(watcher, shot)):
        with declarations.interrupting(watcher, shot) as stated:
            _shoot(watcher, mover, stated)


def _situation(watcher: Actor, shot: TargetedAction) -> Situation:
    return replace(shot.aimed_at(watcher)[1], overwatch=True)


def _falls_short(watcher: Actor, shot: TargetedAction) -> Gun | None:
    """Return her longest gun, if even that doesn't reach the range that was stated."""
    named = watcher.state.watch.gun if watcher.state.watch else None
    guns = (gun for gun in weapons.ready(watcher) if named in (None, gun.key))
    longest = max(guns, key=lambda gun: weapons.ranges(watcher, gun)[1], default=None)
    return longest if longest and not weapons.reaches(watcher, longest, shot.range) else None


def _shoot(watcher: Actor, mover: Actor, shot: TargetedAction) -> None:
    situation = _situation(watcher, shot)
    if gun := _gun_for(watcher, mover, situation):
        watcher.change(watch=None)
        watcher.game.emit(events.OpenedFire(watcher.id, mover.id, shot.range))
        firing.fire(watcher, gun, mover, situation)
    elif gun := _falls_short(watcher, shot):
        watcher.game.emit(events.OutOfRange(watcher.id, mover.id, gun.item.key))
