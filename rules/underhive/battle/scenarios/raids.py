"""Scenarios in which the attackers must reach something, and the defenders need only hold out."""

from collections.abc import Sequence
from dataclasses import replace

from rules.errors import Refusal
from rules.underhive import gangs
from rules.underhive.battle.placement import deployment
from rules.underhive.battle.scenarios.scenario import Scenario, Verdict, gangs_of, spot
from rules.underhive.battle.state import events, hiding, positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Battle, Combatant, Objective
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, without


class Assault(Scenario):
    """A scenario whose defenders start round the first objective, and lose as soon as any is taken."""

    has_attacker = True
    # The metres between the defenders and what they guard.
    POST = 4

    def take_positions(self, game: Game, battle: Battle) -> None:
        if post := battle.objectives[0].at:
            deployment.around(deployment.defenders(game, battle), post, self.POST)

    def verdict(self, game: Game, battle: Battle) -> Verdict | None:
        return next((Verdict(each.taken_by) for each in battle.objectives if each.taken_by), None)


class HitAndRun(Assault):
    name = "Hit and Run"
    text = "Up to six attackers have 8 rounds to wreck the still or carry off the loot. Prize: 2D6x5 credits."
    rounds = 8
    prize = "2D6x5"
    PARTY = 6

    def cast(self, game: Game, fighters: Sequence[Fighter]) -> list[Fighter]:
        attackers, *others = gangs_of(fighters)
        return [*attackers[: self.PARTY], *(each for gang in others for each in gang)]

    def objectives(self, game: Game, battle: Battle) -> list[Objective]:
        still = Objective("still", spot(game, battle, 0.7, 0.7), wounds=2)
        return [still, Objective("loot", spot(game, battle, 0.2, 0.6, [still.at]))]


class Guarded(Assault):
    """An assault with D6 sentries. The other defenders are off guard until the alarm, or round 4."""

    rounds = 10
    LAST_QUIET_ROUND = 3

    def begin(self, game: Game, battle: Battle) -> None:
        defenders = deployment.defenders(game, battle)
        sentries = game.dice.die("Sentries")
        for sleeper in defenders[: max(0, len(defenders) - sentries)]:
            sleeper.mark("off_guard")
        game.emit(events.AlarmRaised("quiet"))

    def keep_watch(self, game: Game, battle: Battle) -> None:
        sleepers = [it.id for it in game.under(Combatant, battle.id) if "off_guard" in it.body.marks]
        if sleepers and (alarm := self._alarm(game, battle)):
            game.emit(alarm)
            for id in sleepers:
                Actor(game, id).unmark("off_guard")

    def _alarm(self, game: Game, battle: Battle) -> events.AlarmRaised | None:
        if battle.round > self.LAST_QUIET_ROUND:
            return events.AlarmRaised("time")
        if any("noise" in each.spent for each in game.under(Combatant, battle.id)):
            return events.AlarmRaised("heard")
        defenders = deployment.defenders(game, battle)
        raiders = deployment.attackers(game, battle)
        muffled = any(each.has.muffles for each in raiders)
        sentries = [each for each in defenders if each.can_act]
        if any(self._spots(sentry, it, muffled=muffled) for sentry in sentries for it in raiders):
            return events.AlarmRaised("seen")
        screamers = not muffled and any(each.has.sets_alarms for each in defenders)
        return events.AlarmRaised("screamers") if screamers and any(map(self._trips, raiders)) else None

    def _trips(self, raider: Actor) -> bool:
        """Return whether a raider sets off the screamers. She rolls once in each turn that she moves."""
        if raider.state.gait not in ("walk", "run") or not raider.once(f"screamers {raider.state.began}"):
            return False
        with hiding.privately_if_hidden(raider):
            tripped = raider.game.dice.at_least(6, "Screamers")
            raider.game.emit(events.Tested(raider.id, "screamers", passed=not tripped))
        return tripped

    def _spots(self, sentry: Actor, raider: Actor, *, muffled: bool) -> bool:
        """A sentry spots a raider in plain sight within three times her Initiative."""
        if not sentry.mapped or raider.state.hidden:
            return False
        metres = 3 * sentry.stats.initiative / (1 + muffled) / (1 + raider.has.sneaks)
        return positions.distance(sentry, raider) <= metres and sentry.terrain.sees(sentry.at, raider.at)

    def reward(self, game: Game, battle: Battle, combatants: list[Combatant]) -> None:
        """Use up the raiders' stummers and the defenders' screamers, and then pay the prize."""
        items = game.catalogue.items
        for each in combatants:
            fighter, raider = game.get(Fighter, each.id), each.side == battle.sides[0]
            kit = (items[key] for key in fighter.kit)
            used = [it.key for it in kit if (it.effects.muffles if raider else it.effects.sets_alarms)]
            game.put(replace(fighter, kit=without(fighter.kit, *used[:1])))
        super().reward(game, battle, combatants)


class Raid(Guarded):
    name = "Raid"
    text = "The attackers have 10 rounds to get past the sentries and wreck the gate. Prize: 2D6x10 credits."
    prize = "2D6x10"

    def objectives(self, game: Game, battle: Battle) -> list[Objective]:
        return [Objective("gate", spot(game, battle, 0.5, 0.75), wounds=3)]


class Rescue(Guarded):
    name = "Rescue"
    text = "The attackers have 10 rounds to get past the sentries, free a captive and see her off the field."

    def require_possible(self, game: Game, fighters: Sequence[Fighter]) -> None:
        first, second = (gang[0].gang for gang in gangs_of(fighters)[:2])
        if not self._captives(game, first, second) + self._captives(game, second, first):
            raise Refusal("A Rescue needs a captive, and neither gang holds one of the other's.")

    def cast(self, game: Game, fighters: Sequence[Fighter]) -> list[Fighter]:
        """Return who takes part. The gang that has lost a fighter to the other attacks."""
        first, second, *others = gangs_of(fighters)
        pair = (first, second) if self._captives(game, first[0].gang, second[0].gang) else (second, first)
        return [each for gang in (*pair, *others) for each in gang]

    def _captives(self, game: Game, gang: int, captor: int) -> list[Fighter]:
        return [each for each in gangs.captives_of(game, captor) if each.gang == gang]

    def objectives(self, game: Game, battle: Battle) -> list[Objective]:
        captive = max(self._captives(game, *battle.sides[:2]), key=lambda each: each.xp)
        return [Objective("captive", spot(game, battle, 0.5, 0.65), captive.id)]

    def verdict(self, game: Game, battle: Battle) -> Verdict | None:
        objective = battle.objectives[0]
        captive = game.find(Combatant, objective.holder)
        if not objective.taken_by or (captive and captive.present):
            return None
        return Verdict(battle.sides[0 if captive is None or "escaped" in captive.spent else 1])

    def at_time(self, game: Game, battle: Battle) -> Verdict:
        return Verdict(battle.objectives[0].taken_by or battle.sides[1])

    def reward(self, game: Game, battle: Battle, combatants: list[Combatant]) -> None:
        """Free the captive if the attackers have won, and then pay the prize."""
        captive = game.find(Fighter, battle.objectives[0].holder)
        if captive and captive.status == "captive" and battle.winner == battle.sides[0]:
            gangs.release(game, captive)
        super().reward(game, battle, combatants)
