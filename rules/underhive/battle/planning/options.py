"""Scoring each thing that a fighter on autopilot could do on a map, in foes taken down."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from math import inf

from rules.underhive.battle.combat import weapons
from rules.underhive.battle.consequences import swimming
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.paths import Route
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.movement import charging, routes
from rules.underhive.battle.planning import purpose, tactics, threats
from rules.underhive.battle.planning.shots import Gunnery, Option
from rules.underhive.battle.state import hiding, positions
from rules.underhive.battle.state.actors import Actor, enemies, friends
from rules.underhive.battle.state.orders import Goal, Step
from rules.underhive.battle.state.records import Cloud
from rules.underhive.battle.turn import fighter_actions, legal_actions

FOES_WEIGHED, FRIENDS_WEIGHED, SQUARES_WEIGHED = 10, 9, 10
# How much the harm that she draws counts against a square, and how much more once she need only wait to win.
CAUTION, AHEAD = 1.1, 1.7
# The longer a battle lasts, the readier she is to force it, and by this round her caution is at its least.
RECKLESS_BY = 20
LEAST_CAUTION = 0.05
# With no gun she has to close in, so she minds fire less and is keener to charge.
GUNLESS_CAUTION = 0.3
GUNLESS_CHARGE = 0.5
# The share of its next shot that a square is worth to a gun that must be braced: to move to, and to start on.
PROSPECT, OPENING = 0.45, 0.7
# What it costs to lie hidden and let the foe come on, and the last round in which she hides.
LYING_LOW = 0.03
HIDES_UNTIL = 10
# How much a foe's overwatch counts against a move. A hit costs her this turn as well as the next.
WATCHED = 1.25
# The worth of cover against foes yet to come, of a friend to allow a pinning test, and of her Leader's nerve.
SHELTER, COMPANY, LED = 0.025, 0.06, 0.02
# What it costs to walk and do nothing more, to take cover in flammable gas, and to use up a smoke grenade.
IDLING, GAS, SMOKE = 0.005, 0.02, 0.03
# Smoke is thrown this far ahead, and this share of the time it does its job.
SMOKE_AHEAD, SMOKE_HOLDS = 2, 0.8
# How much worse fire is beside a drop, and beside a river that would harm her.
LEDGE, BANK = 1.4, 2


class MapOptions:
    """One fighter's look at the map."""

    def __init__(self, actor: Actor) -> None:
        self.actor, self.terrain, self.battle, self.here = actor, actor.terrain, actor.battle, actor.at
        self.ways = routes.RouteFinder(actor)
        known = enemies(actor, FOES_WEIGHED)
        self.foes = [foe for foe in known if foe.state.standing]
        near = sorted(friends(actor), key=lambda each: squares.apart(each.at, self.here))[:FRIENDS_WEIGHED]
        self.friends = [each.at for each in near]
        self.leaders = [each.at for each in near if each.has.leads]
        self.threats = threats.facing(actor, self.foes, near)
        self.watchers = [each for each in self.threats if each.foe.state.watch]
        self.gunnery = Gunnery(actor, self.foes or known, self.threats)
        guns = self.gunnery.guns
        self.braced = bool(guns) and guns[0].braced
        self.goal, self.urge = purpose.of(actor, self.foes, armed=bool(guns), braced=self.braced)
        self.worth = tactics.fighter_worth(actor)
        self.caution = CAUTION * max(LEAST_CAUTION, 1 - self.battle.round / RECKLESS_BY)
        self.caution *= (1 if guns else GUNLESS_CAUTION) * (AHEAD if purpose.is_ahead(actor) else 1)
        self.reach = actor.reach
        self._search, self._reached = self.ways.within(self.reach)

    def options(self) -> Iterator[Option]:
        yield from self._moves()
        yield from self._standing_still()
        for foe in self.foes[:3] or enemies(self.actor, 1):
            if (way := charging.way_to(self.actor, foe, self.reach)) is not None:
                end = way[-1][0] if way else self.here
                worth = tactics.charge_worth(self.actor, foe) * purpose.urgency(foe)
                worth += GUNLESS_CHARGE if foe.state.standing and not self.gunnery.guns else 0
                danger = self._danger(end, [each for each in self.threats if each.foe != foe])
                yield worth + self._place(end) - danger, Step("charge", target=foe.id, finish=True)

    def _moves(self) -> Iterator[Option]:
        """Fire only takes from a move's worth, so it isn't worked out for those that can't be the best."""
        best = -inf
        for hope, at, step in sorted(self._hopes(), key=lambda it: -it[0]):
            if hope <= best:
                return
            worth = hope - (LYING_LOW if self._stays_hidden(at, step) else self._danger(at, self.threats))
            best = max(best, worth)
            yield worth, step if at == self.here else replace(step, goal=Goal("square", at))

    def _hopes(self) -> Iterator[tuple[float, Square, Step]]:
        """Yield every walk, with a shot and without, and the likely runs, as if nobody fired back."""
        walk, run, stride = Step(), Step(run=True), self.actor.stats.move
        metres = self._search.metres
        for at in (at for at in self._reached if metres[at] <= stride):
            place = self._place(at)
            if shot := self.gunnery.best_shot(at):
                yield place + shot[0], at, shot[1]
            if not shot or self.actor.state.hidden:
                yield place - IDLING, at, walk
        for at in self._likely([at for at in self._reached if metres[at] > stride]):
            yield self._place(at), at, run

    def _stays_hidden(self, at: Square, step: Step) -> bool:
        if not self.actor.state.hidden or step.run or step.attacks:
            return False
        return at == self.here or hiding.stays_in_cover(self.actor, [it for it, _ in self._search.route(at)])

    def best_start(self, among: list[Square]) -> Square:
        """Return the square from which she would best open fire, were she set down there."""

        def worth(at: Square) -> float:
            return self._ground(at) + OPENING * self.gunnery.prospect(at) - self._danger(at, self.threats)

        return max(among, key=worth)

    def _standing_still(self) -> Iterator[Option]:
        """Yield overwatch, hiding, smoke and powers."""
        actor, hidden = self.actor, self.actor.state.hidden
        place, danger = self._place(self.here), self._danger(self.here, self.threats)
        if watch := self.gunnery.overwatch():
            worth, fires, step = watch
            yield place + worth - (LYING_LOW + fires * danger if hidden else danger), step
        may_hide = self.foes and not hidden and self.battle.round <= HIDES_UNTIL and positions.by_cover(actor)
        if may_hide and not legal_actions.judge(actor, fighter_actions.Hide(actor.id)).refusal:
            yield place - LYING_LOW, Step("hide")
        if danger and (smoke := self._smoke()):
            yield place - danger + smoke[0], smoke[1]
        for worth, step in tactics.powers(actor, self.foes[:5] or enemies(actor, 1)):
            yield place - danger + worth, step

    def _smoke(self) -> Option | None:
        """Weigh a cloud between her and the worst of the foes, for her and for the friends behind it."""
        gun = next((each for each in weapons.ready(self.actor) if each.mode.obscures), None)
        if gun is None:
            return None
        worst = max(self.threats, key=lambda each: each.added_by(self.here, self.worth))
        at = [self.here, *self.terrain.straight(self.here, worst.at)[:SMOKE_AHEAD]][-1]
        smoky = replace(self.battle, clouds=(Cloud(at, gun.item.key, gun.setting),))
        spared = 0.0
        for threat in self.threats:
            shots = [(threat.shot_at(it), it) for it in (self.here, *self.friends)]
            left = max((worth for worth, it in shots if not threat.is_screened(it, smoky)), default=0)
            spared += threat.readiness * (max(shots)[0] - left)
        worth = SMOKE_HOLDS * min(spared, 1) * self.worth * self.caution - SMOKE
        return worth, Step("shoot", square=at, means=gun.key)

    @cached_property
    def _way(self) -> Route:
        """The start of the way to her goal, a little further than she can run."""
        route = (self.ways.beside(self.goal) if self.urge else None) or []
        ahead = [step for step in route if step[1] <= self.reach + 2]
        return ahead or [(self.goal, squares.apart(self.here, self.goal))]

    def _gained(self, at: Square) -> float:
        """Return the metres that a square gains along her way. One that is walled off from it gains none."""
        for point, metres in self._way[::-3]:
            if threats.view(self.terrain, at, point) or len(self._way) == 1:
                return metres - squares.apart(at, point)
        return next((metres for point, metres in self._way if point == at), -squares.apart(at, self.here))

    def _likely(self, reached: list[Square]) -> list[Square]:
        """Keep the runs worth a close look: on her way, to cover, and for a big gun furthest to each side."""
        if not reached:
            return []
        forward = sorted(reached, key=lambda at: squares.apart(at, self._way[-1][0]))
        on_the_way = [at for at, _ in self._way if at in reached][-1:]
        sheltered = [at for at in forward if self.terrain.shelter(at)]
        spread = sheltered[:: 1 + len(sheltered) // (SQUARES_WEIGHED + 1)]
        sides = [min(reached), max(reached), forward[-1]] if self.braced else []
        return list(dict.fromkeys([*on_the_way, forward[0], *spread, *sides]))

    def _danger(self, at: Square, among: list[threats.Threat]) -> float:
        """Return the cost of the fire that she would draw on a square. She can be taken down only once."""
        fire = sum(threat.added_by(at, self.worth) for threat in among)
        if fire and (below := self.terrain.drops(at)):
            wet = any(self.terrain.tiles[each].kind == "liquid" for each in below)
            fire *= BANK if wet and swimming.hazards_to(self.actor) else LEDGE
        if at != self.here:
            fire += WATCHED * self.worth * sum(each.overwatch_on(at) for each in self.watchers)
        return self.caution * fire / (1 + fire / (2 * self.worth))

    def _place(self, at: Square) -> float:
        """Return what it is worth to end her turn on a square, apart from the fire there."""
        worth = self._ground(at) + (self.urge * self._gained(at) if at != self.here else 0)
        return worth + (PROSPECT * self.gunnery.prospect(at) if self.braced else 0)

    def _ground(self, at: Square) -> float:
        """Return what a square is worth for its cover, its company and its air."""
        terrain, river, worth = self.terrain, self.battle.river, 0.0
        if terrain.shelter(at):
            worth += -GAS if river and terrain.from_liquid.get(at, inf) <= river.gas else SHELTER
        if any(squares.apart(at, friend) <= positions.ALLY_NEAR for friend in self.friends):
            worth += COMPANY
        if any(squares.apart(at, leader) <= positions.LEADER_NEAR for leader in self.leaders):
            worth += LED
        return worth - (at in self.ways.unsafe)
