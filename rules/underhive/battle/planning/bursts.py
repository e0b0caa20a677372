"""Sharing out a burst. Autopilot does, since a second hit on one foe is often wasted."""

from dataclasses import replace

from rules.underhive.battle.combat import aiming
from rules.underhive.battle.combat.action_base import FighterAction
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor, enemies
from rules.underhive.battle.turn.fighter_actions import Fire


def spread(actor: Actor, chosen: list[FighterAction]) -> list[FighterAction]:
    """On a map, add to a burst the standing foes beside its target, one for each of its dice."""
    shot = chosen[0]
    if not actor.mapped or not isinstance(shot, Fire) or shot.square:
        return chosen
    gun, target = aiming.choose_gun(actor, shot.gun), Actor(actor.game, shot.target)
    if not gun.mode.sustained or gun.area:
        return chosen
    beside = [
        foe.id
        for foe in enemies(actor)
        if foe != target
        and foe.state.standing
        and positions.distance(target, foe) <= aiming.BURST_SPREAD
        and aiming.can_shoot(actor, foe, gun, positions.line_of_fire(actor, foe))
    ]
    return [replace(shot, area=tuple(beside[: gun.mode.sustained]))]
