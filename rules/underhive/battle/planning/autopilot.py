"""Autopilot. It weighs each square within a walk: the best attack from there, against the fire it would draw.

It looks only at what `routes` and `enemies` give it, which is what its side can see.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from math import inf

from rules.underhive import shooting
from rules.underhive.battle.combat import casting, weapons
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.consequences import areas, swimming
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import Cover
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.movement import charging, routes
from rules.underhive.battle.planning import tactics
from rules.underhive.battle.scenarios import objectives
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor, enemies, hypothetical
from rules.underhive.battle.state.orders import Goal, Step
from rules.underhive.battle.state.records import COVER_SAVES, Situation

FOES_WEIGHED = 5
SQUARES_WEIGHED = 14
# How much each foe's chance to take her down counts against a square. Foes have other targets too.
CAUTION = 0.3
# A foe may take a few steps before she fires, so being out of her sight is only partly safe.
STRIDE = 4
UNSEEN = 0.6
# A foe who is to lose her turn is less of a threat.
STOPPED = 0.3
# The longer a battle lasts, the readier she is to force it, and by this round her caution is at its least.
RECKLESS_BY = 16
LEAST_CAUTION = 0.1
# With no gun she has to close in, so she minds fire less and is keener to charge.
GUNLESS_CAUTION = 0.3
GUNLESS_CHARGE = 0.5
# What a metre's advance is worth: for each round played, on the way to an objective, and with no gun.
URGE, OBJECTIVE_URGE, GUNLESS_URGE = 0.002, 0.03, 0.025
# What a turn on overwatch is worth, and each friend who is close enough to allow a pinning test.
WATCHING = 0.02
COMPANY = 0.02
# What it costs to walk and do nothing more, or to take cover in flammable gas.
IDLING = 0.01
GAS = 0.02
# How much worse fire is beside a drop, and beside a river that would harm her.
LEDGE, BANK = 1.4, 2
# Each further foe under a blast adds this share of its worth.
CROWD = 0.7
UNSAVED: dict[str, float] = {cover: (save - 1) / 6 for cover, save in COVER_SAVES.items()}

Option = tuple[float, Step]


def choose(actor: Actor) -> list[Step]:
    """Return her turn as a plan, best step first."""
    if actor.foes or swimming.is_swimming(actor):
        return [Step("charge", target="nearest")]
    if actor.state.summoner is not None:
        return [
            *_searching(actor),
            Step("charge", target="nearest"),
            Step(goal=Goal("toward"), run=True),
            Step(),
        ]
    if not actor.mapped:
        return [*_priorities(actor), *_searching(actor), *_freeform(actor), Step()]
    ranked = sorted(_MapOptions(actor).options(), key=lambda option: -option[0])
    return [*_priorities(actor), *(step for _, step in ranked[:3]), Step()]


def cautious(actor: Actor) -> list[Step]:
    """She stays hidden if she is. Otherwise she takes cover, and fires only a gun that is safe to fire."""
    if actor.foes:
        return [Step("charge", target="nearest")]
    if actor.state.hidden:
        return [Step()]
    lasting = (gun for gun in weapons.ready(actor) if gun.mode.ammo < shooting.ALWAYS_FAILS)
    safe = (gun for gun in lasting if not (gun.mode.explodes or gun.area))
    return [*(Step("shoot", Goal("cover"), means=gun.key) for gun in safe), Step(goal=Goal("cover")), Step()]


def _priorities(actor: Actor) -> list[Step]:
    """What the scenario or a fallen friend needs comes first."""
    steps = []
    if actor.has.treats_wounds:
        down = (
            each
            for each in positions.bystanders(actor)
            if each.body.health == "down" and not actor.is_enemy(each)
        )
        near = [each for each in down if positions.distance(actor, each) <= actor.stats.move + 1]
        steps += [
            Step("use", Goal("toward", fighter=it.id) if actor.mapped else None, target=it.id) for it in near
        ]
    if objectives.carried(actor) and actor.battle.scenario != "scavengers":
        steps += [Step("flee", Goal("home") if actor.mapped else None), Step(goal=Goal("home"), run=True)]
    elif objectives.open_to(actor):
        steps.append(Step("use", Goal("objective") if actor.mapped else None))
    return steps


def _searching(actor: Actor) -> list[Step]:
    """In freeform, she goes looking once every foe who is still standing is hidden."""
    return [] if actor.mapped or any(foe.state.standing for foe in enemies(actor, 1)) else [Step("search")]


def _freeform(actor: Actor) -> list[Step]:
    foes = enemies(actor)
    spells = [step for _, step in sorted(_powers(actor, foes[:FOES_WEIGHED]), key=lambda it: -it[0])[:1]]
    return [*spells, Step("shoot", Goal("cover")), Step("shoot"), Step("charge"), Step(goal=Goal("cover"))]


def _powers(actor: Actor, foes: list[Actor]) -> Iterator[Option]:
    for skill in casting.powers(actor.fighter, actor.game.catalogue):
        assert skill.power is not None
        hurt = [it for it in positions.bystanders(actor) if skill.power.heals and not actor.is_enemy(it)]
        for target in foes if skill.power.on == "foe" else [actor, *hurt]:
            situation = positions.situation(target, by=actor)
            reaches = situation.in_sight and (situation.range or 0) <= skill.power.mode.long
            safe = reaches and not areas.endangers_friends(actor, skill.power.mode, target)
            if safe and (worth := tactics.power_worth(actor, skill, target, situation)) > 0:
                yield worth, Step("power", target=target.id, means=skill.key, finish=True)


class _ShotValues:
    """What one fighter's guns are worth against another in the open, worked out once for each range band."""

    def __init__(self, shooter: Actor, target: Actor, guns: list[tuple[Gun, tuple[float, float]]]) -> None:
        self._shooter, self._target, self._guns = shooter, target, guns
        self._known: dict[tuple[int, bool], float] = {}

    def shots(self, metres: float, cover: Cover) -> Iterator[tuple[float, Gun]]:
        for at, (gun, (short, long)) in enumerate(self._guns):
            if metres <= long:
                if (key := (at, metres > short)) not in self._known:
                    self._known[key] = tactics.shot_worth(self._shooter, gun, self._target, Situation(metres))
                yield self._known[key] * (1 if gun.area else UNSAVED[cover]), gun


def _ready(actor: Actor) -> list[tuple[Gun, tuple[float, float]]]:
    return [(gun, weapons.ranges(actor, gun)) for gun in weapons.ready(actor)]


class _MapOptions:
    """Scores each move and attack that one fighter could make on a map."""

    def __init__(self, actor: Actor) -> None:
        self.actor, self.terrain, self.battle, self.here = actor, actor.terrain, actor.battle, actor.at
        self.ways = routes.RouteFinder(actor)
        known = enemies(actor, FOES_WEIGHED)
        self.foes = [foe for foe in known if foe.state.standing] or known
        self.guns = _ready(actor)
        self.gunnery = [(foe, foe.at, _ShotValues(actor, foe, self.guns)) for foe in self.foes]
        self.threats = [
            (foe.at, _ShotValues(foe, actor, _ready(foe)[:1]), STOPPED if foe.has.loses_turn else 1)
            for foe in self.foes
            if foe.state.standing and not foe.foes
        ]
        side, self.reach = actor.state.side, actor.reach
        near = (at for at in self.ways.taken if squares.apart(at, self.here) <= self.reach + 2)
        self.friends = [at for at in near if self.ways.taken[at].side == side]
        self.objective = objectives.nearest(actor) if objectives.open_to(actor) else None
        self.caution = CAUTION * max(LEAST_CAUTION, 1 - self.battle.round / RECKLESS_BY)
        self.urge = URGE * (self.battle.round + 2)
        if not self.guns:
            self.caution, self.urge = self.caution * GUNLESS_CAUTION, GUNLESS_URGE
        if self.objective:
            self.urge = OBJECTIVE_URGE

    @cached_property
    def waypoint(self) -> Square:
        """A square on the way to where she wants to be, a little further than she can run."""
        goal = self.objective or (self.foes[0].at if self.foes else self._somewhere())
        route = self.ways.beside(goal) or []
        ahead = [at for at, metres in route if metres <= self.reach + 2]
        return ahead[-1] if 0 < len(ahead) < len(route) else goal

    def _somewhere(self) -> Square:
        """With no foe in view, she searches the hiding places, a different one every few rounds."""
        hiding_places = [at for at in largest_connected_area(self.terrain) if self.terrain.shelter(at)] or [
            self.here
        ]
        # Two large primes scatter the searchers, with no dice.
        return hiding_places[(self.actor.id * 7919 + self.battle.round // 3 * 104729) % len(hiding_places)]

    def options(self) -> Iterator[Option]:
        actor = self.actor
        search, reached = self.ways.within(actor.reach)
        stride = actor.stats.move
        walked = [at for at in reached if search.metres[at] <= stride]
        standing = self._square_worth(self.here)
        for at in self._likely(walked):
            base = self._square_worth(at)
            goal = None if at == self.here else Goal("square", at)
            yield base - IDLING, Step(goal=goal)
            if shot := self._best_shot(at):
                yield base + shot[0], replace(shot[1], goal=goal)
        for at in self._likely([at for at in reached if search.metres[at] > stride]):
            yield self._square_worth(at), Step(goal=Goal("square", at), run=True)
        if self.guns and self.foes:
            yield standing + WATCHING, Step("overwatch")
        for worth, step in _powers(actor, self.foes):
            yield standing + worth, step
        for foe in self.foes[:3]:
            if charging.way_to(actor, foe, actor.reach) is not None:
                worth = tactics.charge_worth(actor, foe) + (GUNLESS_CHARGE if not self.guns else 0)
                yield worth + self.urge * actor.reach / 2, Step("charge", target=foe.id, finish=True)

    def _likely(self, reached: list[Square]) -> list[Square]:
        """Keep the squares worth a close look: her own, a step from an edge, by cover, or far forward."""
        forward = sorted(reached, key=lambda at: squares.apart(at, self.waypoint))
        sheltered = [at for at in forward if self.terrain.shelter(at)]
        own = [self.here] if self.here in reached else []
        if own and self.terrain.drops(self.here):
            own += [at for at in reached if not self.terrain.drops(at)][:2]
        return list(dict.fromkeys([*own, *forward[:2], *sheltered[:SQUARES_WEIGHED]]))

    def _square_worth(self, at: Square) -> float:
        """What it is worth to end her turn on a square."""
        terrain, fire = self.terrain, 0.0
        for there, gunnery, readiness in self.threats:
            exposure = readiness * (1 if terrain.sees(there, at) else UNSEEN)
            for worth, _ in gunnery.shots(terrain.distance(there, at) - STRIDE, terrain.cover(there, at)):
                fire += worth * exposure
        below = terrain.drops(at)
        wet = any(terrain.tiles[each].kind == "liquid" for each in below)
        river = self.battle.river
        peril = (BANK if wet and swimming.hazards_to(self.actor) else LEDGE) if below else 1
        gas = GAS if river and terrain.from_liquid.get(at, inf) <= river.gas and terrain.shelter(at) else 0
        gained = squares.apart(self.here, self.waypoint) - squares.apart(at, self.waypoint)
        company = COMPANY * sum(squares.apart(at, friend) <= positions.ALLY_NEAR for friend in self.friends)
        return self.urge * gained - self.caution * fire * peril - gas + company - (at in self.ways.unsafe)

    def _best_shot(self, at: Square) -> Option | None:
        terrain, actor, moved = self.terrain, self.actor, at != self.here
        shots = [
            (worth, foe, gun)
            for foe, there, gunnery in self.gunnery
            if terrain.sees(at, there) and not positions.smoke_between(actor.game, self.battle, at, there)
            for worth, gun in gunnery.shots(terrain.distance(at, there), terrain.cover(at, there))
            if not (moved and weapons.needs_bracing(actor, gun))
        ]
        best: Option | None = None
        for worth, foe, gun in sorted(shots, key=lambda shot: -shot[0])[:3]:
            if gun.area:
                thrower = hypothetical(actor, at=at)
                others = areas.caught_by(thrower, gun.mode, Actor(thrower.game, foe.id))
                worth *= 1 + CROWD * len(others) if all(map(actor.is_enemy, others)) else 0
            if worth and (best is None or worth > best[0]):
                best = worth, Step("shoot", target=foe.id, means=gun.key, finish=True)
        return best
