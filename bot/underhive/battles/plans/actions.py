"""Orders given ahead: plans, standing orders, autopilot, the clock and quiet hours."""

from dataclasses import replace
from functools import cache
from zoneinfo import available_timezones

from bot.requests import Action, Typed
from bot.store.visit import Visit
from bot.ui.matching import match_all
from bot.underhive import lookup
from bot.underhive.battles.lookup import live_battle, mine_in
from bot.underhive.battles.plans.phrases import EXAMPLE, Reader
from rules import choices
from rules.errors import Refusal
from rules.names import fold
from rules.play import Event
from rules.underhive.battle.actors import Actor, update
from rules.underhive.battle.pace import clock, orders, prompting, steps
from rules.underhive.battle.pace.clock import QuietHours
from rules.underhive.battle.pace.orders import Reflexes
from rules.underhive.battle.records import Battle, Combatant
from rules.underhive.battle.rounds import flow
from rules.underhive.records import Fighter

PRESETS = {
    "Shoot, else advance": "shoot, else advance and shoot, else run toward the nearest foe, else take cover",
    "Shoot from cover": "take cover and shoot, else overwatch, else take cover",
    "Charge": "charge, else advance and shoot, else run toward the nearest foe",
    "Go for the objective": "walk to the objective and use it, else run to the objective, else shoot",
    "Overwatch": "overwatch, else take cover",
    "Hide": "hide, else take cover",
    "Let autopilot pick": "autopilot",
    "No plan": "none",
}


def _chosen(visit: Visit, battle: Battle, typed: str) -> list[Fighter]:
    """With nobody named, give all of the caller's fighters on the field."""
    everyone = [each for each in lookup.living(visit) if each.battle == battle.id]
    fighters = match_all(typed, everyone, "fighter in this battle") or mine_in(visit, battle)
    if not fighters and not visit.is_gm:
        raise Refusal("You have no fighter on this field.")
    return fighters


def turns_taken(visit: Visit, battle: Battle) -> int:
    """Give a number that rises with each turn of the caller's fighters, and with nobody else's."""
    combatants = visit.under(Combatant, battle.id)
    return sum(each.acted for each in combatants if lookup.plays(visit, visit.get(Fighter, each.id)))


class GivePlan(Action):
    """A select gives a preset in `picked`, for one `fighter` or for all, and carries `turns_taken`."""

    heavy = True

    battle: int | None = None
    fighter: int | None = None
    orders: str = ""
    fighters: str = ""
    picked: tuple[str, ...] = ()
    taken: int | None = None

    def run(self, visit: Visit) -> None:
        battle = live_battle(visit, self.battle)
        if self.taken not in (None, turns_taken(visit, battle)):
            raise Refusal("That list is from an earlier turn, so nothing changed. Use /plan again.")
        fighters = (
            [visit.get(Fighter, self.fighter)] if self.fighter else _chosen(visit, battle, self.fighters)
        )
        given = Reader(visit, battle).plans(self._text(), fighters)
        if not given:
            raise Refusal(f'Say what to do, and who does it, as in "Vex: {EXAMPLE}".')
        for fighter, plan in given.items():
            lookup.own_fighter(visit, fighter.id)
            for step in plan.steps if plan and fighter.battle == battle.id else ():
                steps.require_possible(Actor(visit, fighter.id), step)
        flow.plan(visit, battle, {fighter.id: plan for fighter, plan in given.items()})

    def _text(self) -> str:
        if not self.picked:
            return self.orders
        return PRESETS.get(self.picked[0], "")


class SetAutopilot(Action):
    heavy = True

    on: bool
    fighters: str = ""

    def run(self, visit: Visit) -> None:
        battle = live_battle(visit)
        fighters = [
            lookup.own_fighter(visit, it.id, public=True) for it in _chosen(visit, battle, self.fighters)
        ]
        changed = [each.id for each in fighters if Actor(visit, each.id).state.autopilot != self.on]
        if not changed:
            raise Refusal(f"Autopilot is {'on' if self.on else 'off'} already, so nothing changed.")
        flow.pilot(visit, battle, changed, on=self.on)


class SettleBattle(Action):
    heavy = True

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        flow.settle(visit, live_battle(visit))


class ClockSet(Event):
    hours: int


class SetClock(Typed):
    hours: int

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        battle = update(visit, live_battle(visit).id, turn_hours=self.hours)
        with visit.within(battle.scene):
            visit.tell(ClockSet(self.hours))
            if battle.up and not choices.pending(visit, battle):
                prompting.wind_clock(visit, battle)


class ReflexesSet(Event):
    fighter: int | None


class SetReflexes(Action):
    """They hold in every battle of the campaign: for one fighter, or for all of the caller's."""

    fighter: str | None = None
    overwatch: orders.Overwatch | None = None
    parry: orders.Parry | None = None
    shift: orders.Shift | None = None
    bottle: orders.Bottle | None = None

    def run(self, visit: Visit) -> None:
        fighter = lookup.own_fighter(visit, self.fighter) if self.fighter else None
        if fighter and self.bottle:
            raise Refusal("A whole gang bottles out together. Leave out the fighter.")
        subject = fighter.id if fighter else visit.me.id
        old = next(iter(visit.under(Reflexes, subject)), None) or Reflexes(visit.new_secret_id(), subject)
        given = {order: value for order, value in vars(self).items() if value and order != "fighter"}
        if given:
            visit.put(replace(old, **given))
            with visit.privately(visit.me.id):
                visit.tell(ReflexesSet(fighter.id if fighter else None))


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _zone(typed: str) -> str:
    wanted = fold(typed).replace(" ", "_")
    found = [zone for zone in zones() if wanted in (zone.casefold(), zone.casefold().rpartition("/")[2])]
    if not found:
        raise Refusal(
            f'"{typed[:60]}" is not a time zone. Start typing a city, such as London, and pick from the list.'
        )
    return min(found, key=len)


class QuietHoursSet(Event):
    on: bool


class SetQuietHours(Typed):
    """The same hour twice means none."""

    zone: str
    start: int
    end: int

    def run(self, visit: Visit) -> None:
        if (self.end - self.start) % 24 > clock.LONGEST_QUIET:
            raise Refusal(f"Quiet hours can last up to {clock.LONGEST_QUIET} hours a day.")
        for old in visit.under(QuietHours, visit.me.id):
            visit.drop(old)
        if self.start != self.end:
            visit.put(QuietHours(visit.new_secret_id(), visit.me.id, _zone(self.zone), self.start, self.end))
        with visit.privately(visit.me.id):
            visit.tell(QuietHoursSet(self.start != self.end))
