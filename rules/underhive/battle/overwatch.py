"""Overwatch. Standing orders decide each shot, so a move never stops to ask, and never hints at a watcher."""

from dataclasses import replace

from rules.errors import Refusal
from rules.underhive.battle import aiming, events, firing, ground, hiding, orders, weapons
from rules.underhive.battle.actors import Actor, enemies, imagined
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.records import Combatant, Situation, Watch
from rules.underhive.battle.weapons import Gun


def require_able(actor: Actor, watch: Watch) -> None:
    if actor.foes:
        raise Refusal(f"{actor.name} is fighting hand to hand, and can't go on overwatch. Use /melee.")
    if actor.state.gait not in ("still", "brace"):
        raise Refusal(f"Overwatch takes a whole turn, and {actor.name} has moved. Shoot, or end the turn.")
    aiming.choose_gun(actor, watch.gun)


def begin(actor: Actor, watch: Watch) -> None:
    """With no facing given, she looks towards her quarry, or else the nearest foe."""
    if actor.mapped and not watch.facing:
        foes = sorted(enemies(actor), key=lambda foe: (foe.id != watch.quarry, ground.distance(actor, foe)))
        watch = replace(
            watch, facing=squares.bearing(actor.at, foes[0].at if foes else actor.terrain.field.middle)
        )
    actor.change(watch=watch)
    with hiding.discreetly(actor):
        actor.game.tell(events.Watching(actor.id, watch.facing, watch.quarry))


def watchers(mover: Actor) -> list[Actor]:
    me, game = mover.state, mover.game
    alert = (each for each in game.under(Combatant, me.battle) if each.watch and each.side != me.side)
    return [Actor(game, each.id) for each in alert]


def _shot(
    watcher: Actor, mover: Actor, metres: float | None, *, charging: bool
) -> tuple[Gun, Situation] | None:
    """Give the shot that her orders call for, if there is one."""
    watch, order = watcher.state.watch, orders.reflexes_of(watcher.game, watcher.fighter).overwatch
    if not watch or not watcher.state.standing or watcher.has.loses_turn or not mover.state.standing:
        return None
    if order == "hold fire" or (order == "chargers" and not charging) or watch.quarry not in (None, mover.id):
        return None
    if watcher.mapped and not squares.in_cone(watcher.at, watch.facing, mover.at):
        return None
    situation = replace(ground.situation(mover, by=watcher, range=metres), overwatch=True)
    for gun in weapons.guns(watcher.fighter, watcher.game.catalogue):
        close = order != "short range" or (situation.range or 0) <= weapons.ranges(watcher, gun)[0]
        chosen = gun.key == watch.gun if watch.gun else not gun.mode.blast
        if close and chosen and aiming.can_shoot(watcher, mover, gun, situation):
            return gun, situation
    return None


def best_moment(watcher: Actor, mover: Actor, way: list[Square], *, charging: bool) -> Square | None:
    """Give the first square of a move on which the watcher's chance is at its best."""
    ghost = imagined(mover, hidden=False)
    eyes, chances = Actor(ghost.game, watcher.id), {}
    for square in way:
        ghost.change(at=square)
        if shot := _shot(eyes, ghost, None, charging=charging):
            chances[square] = aiming.takedown(eyes, shot[0], ghost, shot[1])
    return max(chances, key=chances.__getitem__, default=None)


def react(watcher: Actor, mover: Actor, *, charging: bool, metres: float | None = None) -> None:
    if shot := _shot(watcher, mover, metres, charging=charging):
        watcher.change(watch=None)
        watcher.game.tell(events.OpenedFire(watcher.id, mover.id))
        firing.fire(watcher, shot[0], mover, shot[1])
