"""The fire that autopilot expects from the foes that its side can see."""

from functools import lru_cache
from typing import NamedTuple

from rules.underhive.battle.combat import aiming, firing, weapons
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain
from rules.underhive.battle.planning import tactics
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import COVER_SAVES, Battle
from rules.underhive.wounds import Guard

# The share of wounds that get past each kind of cover.
UNSAVED: dict[str, float] = {cover: (save - 1) / 6 for cover, save in COVER_SAVES.items()}
# A foe's gun is rated against this target.
ORDINARY = Guard(3)
# How much of her threat is left when she must walk to get a shot, and when she is to lose her turn.
AFTER_A_WALK = 0.7
STOPPED = 0.2
# The chance that a foe who has a shot walks to get a better one.
IMPROVES = 0.35
# What a hit costs, beyond its chance to take its victim down.
PINNED = 0.09
# The higher this is, the surer a foe is to pick her best target.
SHARPNESS = 3


class View(NamedTuple):
    """A line of fire: its length, and the share of wounds that the cover at its end lets through."""

    metres: float
    unsaved: float


@lru_cache(maxsize=16384)
def view(terrain: Terrain, start: Square, end: Square) -> View | None:
    if not terrain.sees(start, end):
        return None
    return View(terrain.distance(start, end), UNSAVED[terrain.cover(start, end)])


@lru_cache(maxsize=1024)
def strides(terrain: Terrain, start: Square, metres: int) -> tuple[Square, ...]:
    """Return where a straight walk north, east, south or west would end."""
    level, ends = terrain.tiles[start].level, []
    for dx, dy in squares.SIDEWAYS:
        end = start
        for at in terrain.straight(
            start, terrain.field.clamp((start[0] + dx * metres, start[1] + dy * metres))
        ):
            if (tile := terrain.tiles[at]).kind == "wall" or tile.level != level:
                break
            end = at if tile.footing else end
        if end != start:
            ends.append(end)
    return tuple(ends)


@lru_cache(maxsize=16384)
def view_after_walk(terrain: Terrain, start: Square, metres: int, end: Square) -> View | None:
    """Return the shortest line of fire to a square that a straight walk could open."""
    nearest_first = sorted(strides(terrain, start, metres), key=lambda at: squares.apart(at, end))
    return next(filter(None, (view(terrain, at, end) for at in nearest_first)), None)


class Threat:
    """One foe, and what her first gun can do in her next turn.

    `soonness` is 1 if she acts next, and near 0 if everyone else acts before her.
    """

    def __init__(self, foe: Actor, soonness: float) -> None:
        self.foe, self.at, self.terrain, self.battle = foe, foe.at, foe.terrain, foe.battle
        self.readiness = STOPPED if foe.has.loses_turn or foe.foes else 1
        self.soonness = soonness
        self.short = self.long = self.stride = 0
        self._odds: list[tuple[float, float]] = []
        # Her best shot at any of the others on autopilot's side.
        self.elsewhere = 0.0
        carried = weapons.guns(foe.fighter, foe.game.catalogue)
        if gun := next((it for it in carried if it.mode.strength and weapons.has_ammo(foe, it)), None):
            self.short, self.long = map(int, weapons.ranges(foe, gun))
            self.stride = 0 if weapons.needs_bracing(foe, gun) else foe.stats.move
            mode, blow = gun.mode, firing.attack_with(foe, gun).blow
            for bonus in mode.to_hit:
                bs = aiming.SURE_HIT if mode.template else foe.stats.bs + bonus
                down = aiming.chance_down(bs, blow, ORDINARY, 1, mode.sustained)
                self._odds.append((down, PINNED * min(max(bs, 0), 5) / 6))

    def _shot(self, line: View | None) -> float:
        if line is None or line.metres > self.long or not self._odds:
            return 0
        down, pin = self._odds[line.metres > self.short]
        return down * line.unsaved + pin

    def shot_at(self, square: Square) -> float:
        """Return the worth of her best shot at an ordinary fighter on a square, with or without a walk."""
        if squares.apart(self.at, square) > self.long + self.stride or self.is_screened(square, self.battle):
            return 0
        standing = self._shot(view(self.terrain, self.at, square))
        if not self.stride:
            return standing
        walking = self._shot(view_after_walk(self.terrain, self.at, self.stride, square))
        return standing + IMPROVES * max(0, walking - standing) if standing else AFTER_A_WALK * walking

    def is_screened(self, square: Square, battle: Battle) -> bool:
        if not battle.clouds or self.foe.has.visor:
            return False
        return positions.smoke_between(self.foe.game, battle, self.at, square)

    def added_by(self, square: Square, worth: float) -> float:
        """Return how much more harm she does if a fighter of this worth stands on a square.

        She fires only once, so one more target matters little unless it is the best that she has.
        """
        if not (shot := self.shot_at(square) * worth):
            return 0
        best: float = (shot**SHARPNESS + self.elsewhere**SHARPNESS) ** (1 / SHARPNESS)
        return self.readiness * (best - self.elsewhere)

    def overwatch_on(self, square: Square) -> float:
        """Return what her shot from overwatch is worth against a fighter who moves to this square."""
        watch = self.foe.state.watch
        if not watch or not squares.in_cone(self.at, watch.facing, square):
            return 0
        return self._shot(view(self.terrain, self.at, square))


def facing(actor: Actor, foes: list[Actor], friends: list[Actor]) -> list[Threat]:
    """Rate each standing foe, and note what she could do to these friends."""
    targets = [(each.at, tactics.fighter_worth(each)) for each in friends if not each.state.hidden]
    order = actor.battle.order
    waits = {id: (place - order.index(actor.id)) % len(order) / len(order) for place, id in enumerate(order)}
    threats = [Threat(foe, 1 - waits.get(foe.id, 1)) for foe in foes if foe.state.standing]
    for threat in threats:
        threat.elsewhere = max((threat.shot_at(at) * worth for at, worth in targets), default=0)
    return threats
