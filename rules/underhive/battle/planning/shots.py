"""Autopilot's best shot from a square, now or from overwatch."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from rules.underhive.battle.combat import aiming, weapons
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.consequences import areas
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.planning import purpose, tactics, threats
from rules.underhive.battle.planning.threats import Threat, View
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor, hypothetical
from rules.underhive.battle.state.orders import Step
from rules.underhive.battle.state.records import Situation

SHOTS_WEIGHED = 3
# Each further foe under a blast adds this share of its worth.
CROWD = 0.7
# How much of what a burst gains by being shared out counts in the choice of its target.
SHARED = 0.4
# Pinning a foe is worth this much, this many times the shot that she loses, and this much for her overwatch.
LOST_MOVE, LOST_SHOT, LOST_WATCH = 0.06, 1.3, 0.15
# It is worth this much more against the foe who acts next, whom no friend of hers will have time to stop.
SOONER = 0.5
# The chance that a foe moves in her next turn, when she has a shot already and when she has none.
SHIFTS, ADVANCES = 0.35, 0.6
# A shot from overwatch against an aimed one: it hits less often, and she can't pick her target.
SNAP_SHOT = 0.4

Option = tuple[float, Step]


class _Reach(NamedTuple):
    gun: Gun
    short: float
    long: float
    braced: bool
    area: bool


class _Target:
    """What her guns are worth against one foe, worked out once for each range band."""

    def __init__(self, shooter: Actor, foe: Actor, threat: Threat | None, focus: float) -> None:
        self.shooter, self.foe, self.at, self.threat = shooter, foe, foe.at, threat
        self._focus = focus
        self._known: dict[tuple[int, bool], tuple[float, float]] = {}

    def shots(self, guns: list[_Reach], line: View, *, moved: bool) -> Iterator[tuple[float, Gun]]:
        for index, (gun, short, long, braced, area) in enumerate(guns):
            if line.metres <= long and not (moved and braced):
                if (key := (index, line.metres > short)) not in self._known:
                    self._known[key] = self._weigh(gun, Situation(line.metres))
                wound, rest = self._known[key]
                yield wound * (1 if area else line.unsaved) + rest, gun

    def _weigh(self, gun: Gun, situation: Situation) -> tuple[float, float]:
        """Return the worth that cover can save against, and the worth that it can't."""
        shooter, foe, mode, threat = self.shooter, self.foe, gun.mode, self.threat
        urgency = purpose.urgency(foe)
        if not mode.strength or not threat:
            return urgency * tactics.shot_worth(shooter, gun, foe, situation), 0
        scale = urgency * tactics.thrift(mode)
        down = aiming.takedown(shooter, gun, foe, situation)
        pin = 0.0
        if threat.readiness == 1:
            hit = 1 if mode.template else aiming.chance_to_hit(shooter, gun, foe, situation)
            pin = (1 - (1 - hit) ** (2 * mode.sustained or 1)) * _worth_of_turn(threat, shooter)
        return scale * self._focus * down * tactics.fighter_worth(foe), scale * pin


def _worth_of_turn(threat: Threat, shooter: Actor) -> float:
    """Return what a foe loses by being pinned."""
    turn = LOST_MOVE + LOST_SHOT * max(threat.elsewhere, threat.shot_at(shooter.at))
    return turn * (1 + SOONER * (2 * threat.soonness - 1)) + (LOST_WATCH if threat.foe.state.watch else 0)


class Gunnery:
    """One fighter's guns, and the foes that she might use them on."""

    def __init__(self, actor: Actor, foes: list[Actor], rated: list[Threat]) -> None:
        self.actor, self.terrain, self.battle, self.here = actor, actor.terrain, actor.battle, actor.at
        self.guns = [
            _Reach(gun, *weapons.ranges(actor, gun), weapons.needs_bracing(actor, gun), gun.area)
            for gun in weapons.ready(actor)
            if not gun.mode.obscures
        ]
        self.furthest = max((each.long for each in self.guns), default=0)
        by_foe = {each.foe: each for each in rated}
        focus = purpose.focus(actor)
        self.targets = [_Target(actor, foe, by_foe.get(foe), focus.get(foe.state.side, 1)) for foe in foes]
        self._crowds: dict[tuple[int, str, Square | None], float] = {}

    def _is_clear(self, start: Square, end: Square) -> bool:
        if not self.battle.clouds or self.actor.has.visor:
            return True
        return not positions.smoke_between(self.actor.game, self.battle, start, end)

    def _shots(self, at: Square, *, moved: bool) -> list[tuple[float, Actor, Gun]]:
        return [
            (worth, target.foe, gun)
            for target in self.targets
            if squares.apart(at, target.at) <= self.furthest
            and (line := threats.view(self.terrain, at, target.at))
            and self._is_clear(at, target.at)
            for worth, gun in target.shots(self.guns, line, moved=moved)
        ]

    def prospect(self, at: Square) -> float:
        """Return her best shot from a square in a later turn, if nobody else moved."""
        return max((worth for worth, _, gun in self._shots(at, moved=False) if not gun.area), default=0)

    def best_shot(self, at: Square) -> Option | None:
        shots = self._shots(at, moved=at != self.here)
        best = None
        for plain, foe, gun in sorted(shots, key=lambda it: -it[0])[:SHOTS_WEIGHED]:
            worth = plain * self._crowd(at, foe, gun) if gun.area else self._shared(plain, foe, gun, shots)
            if worth > (best[0] if best else 0):
                best = worth, foe, gun
        return best and (best[0], Step("shoot", target=best[1].id, means=best[2].key, finish=True))

    def _crowd(self, at: Square, foe: Actor, gun: Gun) -> float:
        """Return what those whom a blast or a template would catch multiply its worth by."""
        # A blast catches the same fighters from anywhere that is clear of it.
        clear = gun.mode.blast and squares.apart(at, foe.at) > gun.mode.blast + 1
        if (key := (foe.id, gun.key, None if clear else at)) not in self._crowds:
            thrower = hypothetical(self.actor, at=at)
            others = areas.caught_by(thrower, gun.mode, Actor(thrower.game, foe.id))
            self._crowds[key] = 1 + CROWD * len(others) if all(map(self.actor.is_enemy, others)) else 0
        return self._crowds[key]

    def _shared(self, worth: float, foe: Actor, gun: Gun, shots: list[tuple[float, Actor, Gun]]) -> float:
        """Return the worth of a burst shared with nearby foes: about the sum over the root of the count."""
        if not gun.mode.sustained:
            return worth
        beside = [
            each
            for each, other, means in shots
            if means is gun and other != foe and positions.distance(foe, other) <= aiming.BURST_SPREAD
        ][: gun.mode.sustained]
        return worth + SHARED * ((worth + sum(beside)) / sqrt(1 + len(beside)) - worth)

    def overwatch(self) -> tuple[float, float, Step] | None:
        """Return what overwatch is worth, the chance that she gets to fire, and the step."""
        expected = sorted(filter(None, map(self._expected, self.targets)), reverse=True)
        if not expected:
            return None
        facing = squares.bearing(self.here, expected[0][2])
        total, waiting = 0.0, 1.0
        for worth, chance, at in expected:
            if squares.in_cone(self.here, facing, at):
                total, waiting = total + waiting * chance * worth, waiting * (1 - chance)
        return SNAP_SHOT * total, 1 - waiting, Step("overwatch", facing=facing)

    def _expected(self, target: _Target) -> tuple[float, float, Square] | None:
        """Return the worth of a shot at a foe as she moves, the chance of it, and where she would be."""
        threat = target.threat
        if not threat or threat.readiness < 1 or not self._is_clear(self.here, target.at):
            return None
        if threat.elsewhere and not threat.stride:
            return None
        metres = target.foe.stats.move if threat.elsewhere else target.foe.reach
        if squares.apart(self.here, target.at) > self.furthest + metres:
            return None
        ends = threats.strides(self.terrain, target.at, metres)
        if (end := min(ends, key=lambda at: squares.apart(at, self.here), default=None)) is None:
            return None
        if not (line := threats.view(self.terrain, self.here, end)):
            return None
        shots = target.shots(self.guns, View(line.metres, (1 + line.unsaved) / 2), moved=False)
        worth = max((worth for worth, gun in shots if not gun.mode.blast), default=0)
        return (worth, SHIFTS if threat.elsewhere else ADVANCES, end) if worth else None
