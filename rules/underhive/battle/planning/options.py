"""Scoring each thing that a fighter on autopilot could do on a map, in foes taken down."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from rules.underhive.battle.combat import weapons
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.movement import charging
from rules.underhive.battle.planning import purpose, tactics
from rules.underhive.battle.planning.shots import Option
from rules.underhive.battle.planning.survey import Survey
from rules.underhive.battle.state import hiding, positions
from rules.underhive.battle.state.actors import Actor, enemies
from rules.underhive.battle.state.orders import Goal, Step
from rules.underhive.battle.state.records import Cloud
from rules.underhive.battle.turn import fighter_actions, legal_actions

# With no gun she has to close in, so she is keener to charge.
GUNLESS_CHARGE = 0.5
# What it costs to lie hidden and let the foe come on, and the last round in which she hides.
LYING_LOW = 0.03
HIDES_UNTIL = 10
# What it costs to walk and do nothing more, and to use up a smoke grenade.
IDLING, SMOKE = 0.005, 0.03
# Smoke is thrown this far ahead, and this share of the time it does its job.
SMOKE_AHEAD, SMOKE_HOLDS = 2, 0.8


class MapOptions:
    """One fighter's choices for this turn."""

    def __init__(self, actor: Actor) -> None:
        self.actor, self.here = actor, actor.at
        self.survey = survey = Survey(actor)
        self.foes, self.threats, self.gunnery = survey.foes, survey.threats, survey.gunnery
        self._search, self._reached = survey.ways.within(actor.reach)

    def options(self) -> Iterator[Option]:
        yield from self._moves()
        yield from self._standing_still()
        for foe in self.foes[:3] or enemies(self.actor, 1):
            if (way := charging.way_to(self.actor, foe, self.actor.reach)) is not None:
                end = way[-1][0] if way else self.here
                worth = tactics.charge_worth(self.actor, foe) * purpose.urgency(foe)
                worth += GUNLESS_CHARGE if foe.state.standing and not self.gunnery.guns else 0
                danger = self.survey.danger(end, besides=foe)
                yield worth + self.survey.place(end) - danger, Step("charge", target=foe.id, finish=True)

    def _moves(self) -> Iterator[Option]:
        """Yield moves with their worth, skipping those that can't be the best even if they drew no fire."""
        best = -inf
        for hope, at, step in sorted(self._hopes(), key=lambda it: -it[0]):
            if hope <= best:
                return
            worth = hope - (LYING_LOW if self._stays_hidden(at, step) else self.survey.danger(at))
            best = max(best, worth)
            yield worth, step if at == self.here else replace(step, goal=Goal("square", at))

    def _hopes(self) -> Iterator[tuple[float, Square, Step]]:
        """Yield every walk, with a shot and without, and the likely runs, as if nobody fired back."""
        walk, run, stride = Step(), Step(run=True), self.actor.stats.move
        metres = self._search.metres
        for at in (at for at in self._reached if metres[at] <= stride):
            place = self.survey.place(at)
            if shot := self.gunnery.best_shot(at):
                yield place + shot[0], at, shot[1]
            if not shot or self.actor.state.hidden:
                yield place - IDLING, at, walk
        for at in self.survey.likely_runs([at for at in self._reached if metres[at] > stride]):
            yield self.survey.place(at), at, run

    def _stays_hidden(self, at: Square, step: Step) -> bool:
        if not self.actor.state.hidden or step.run or step.attacks:
            return False
        return at == self.here or hiding.stays_in_cover(self.actor, [it for it, _ in self._search.route(at)])

    def _standing_still(self) -> Iterator[Option]:
        """Yield overwatch, hiding, smoke and powers."""
        actor, hidden = self.actor, self.actor.state.hidden
        place, danger = self.survey.place(self.here), self.survey.danger(self.here)
        if watch := self.gunnery.overwatch():
            worth, fires, step = watch
            yield place + worth - (LYING_LOW + fires * danger if hidden else danger), step
        may_hide = (
            self.foes and not hidden and self.actor.battle.round <= HIDES_UNTIL and positions.by_cover(actor)
        )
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
        worst = max(self.threats, key=lambda each: each.added_by(self.here, self.survey.worth))
        at = [self.here, *self.actor.terrain.straight(self.here, worst.at)[:SMOKE_AHEAD]][-1]
        smoky = replace(self.actor.battle, clouds=(Cloud(at, gun.item.key, gun.setting),))
        spared = 0.0
        for threat in self.threats:
            shots = [(threat.shot_at(it), it) for it in (self.here, *self.survey.friends)]
            left = max((worth for worth, it in shots if not threat.is_screened(it, smoky)), default=0)
            spared += threat.readiness * (max(shots)[0] - left)
        worth = SMOKE_HOLDS * min(spared, 1) * self.survey.worth * self.survey.caution - SMOKE
        return worth, Step("shoot", square=at, means=gun.key)
