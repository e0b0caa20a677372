"""Giving orders and standing orders."""

from typing import ClassVar

from bot.requests import Action, Ref, Typed
from bot.store.visit import Visit
from bot.ui.matching import match_all
from bot.underhive import lookup
from bot.underhive.sector.actions import DeclareDone, require_phase
from rules import names
from rules.errors import Refusal
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import grid, hexes, turns
from rules.underhive.sector.assessment import away, orders, suggestions
from rules.underhive.sector.land import exile
from rules.underhive.sector.records import (
    Order,
    Routine,
    Task,
    orders_of,
)


def leads(visit: Visit, gang: Gang) -> bool:
    return visit.is_gm or gang.boss == visit.me.id


def under_orders(visit: Visit, gang: Gang) -> list[Fighter]:
    """The boss orders everyone, and another player her own fighters."""
    everyone = leads(visit, gang)
    return [each for each in hexes.at_large(visit, gang.id) if everyone or lookup.plays(visit, each)]


def likely_task(visit: Visit, gang: Gang, fighters: list[Fighter], spot: str) -> Task:
    """Say what sending fighters to a hex most plainly means. It never means starting a fight."""
    ways, there = orders.ways_of(visit, gang.id), hexes.hex_at(visit, spot)
    if ways is None:
        return "move"
    if ways.starts_a_fight(Order("move", spot)):
        raise Refusal(
            f"A rival holds or stands in {spot}, so going there starts a confrontation. "
            "To do it, add task: assault."
        )
    free = there.claimable and there.owner is None and not orders.barred(visit, gang.id, "claim")
    if free and set(fighters) & set(orders.gangers(visit, gang.id)):
        return "scout" if ways.is_unknown(there) else "claim"
    starts = {ways.start(each) for each in fighters}
    walkers = sum(spot in ways.walk(start) for start in starts)
    return "maglev" if sum(spot in ways.ride(start) for start in starts) > walkers else "move"


class GiveOrders(Action):
    """With no task and no hex, the fighters get the suggested orders."""

    gang: Ref | None = None
    turn: int | None = None
    task: Task | None = None
    fighters: str = ""
    note: str | None = None
    picked: tuple[int, ...] = ()
    to: str = ""

    def run(self, visit: Visit) -> None:
        gang = lookup.own_gang(visit, self.gang)
        require_phase(visit, self.turn, None)
        mine, spot = under_orders(visit, gang), self.to and grid.read(self.to)
        named = match_all(self.fighters, mine, "fighter of yours")
        named += [each for each in mine if each.id in self.picked]
        party = named or _everyone(visit, gang, mine)
        if task := self.task or (spot and likely_task(visit, gang, party, spot)):
            if not named and task in orders.GANGERS_ONLY:
                party = _enough_gangers(visit, gang, party, task)
            elif not named:
                party = _those_who_can(visit, gang, party, Order(task, spot))
            tasks = {each.id: Order(task, spot) for each in party}
        else:
            tasks = {} if self.note else suggestions.suggest(visit, gang.id, party)
        orders.give(visit, gang, tasks, self.note and names.tidy(self.note), by=visit.me.id)


def _everyone(visit: Visit, gang: Gang, mine: list[Fighter]) -> list[Fighter]:
    """An order to the whole gang leaves alone those whose own players have ordered them."""
    firm = given.firm if (given := orders_of(visit, gang.id)) else ()
    return [each for each in mine if each.id not in firm or lookup.plays(visit, each)]


def _those_who_can(visit: Visit, gang: Gang, party: list[Fighter], order: Order) -> list[Fighter]:
    """If nobody can, return the whole party, so that the refusal says why."""
    ways = orders.ways_of(visit, gang.id)
    return [each for each in party if not orders.obstacle(visit, gang.id, each, order, ways)] or party


def _enough_gangers(visit: Visit, gang: Gang, party: list[Fighter], task: Task) -> list[Fighter]:
    """Work goes to as many as there is work for, and takes nobody off a claim."""
    gangers = [each for each in orders.gangers(visit, gang.id) if each in party]
    if task == "work":
        tasks = suggestions.suggest(visit, gang.id, gangers, expand=False)
        gangers = [each for each in gangers if tasks[each.id].task == "work"]
    if not gangers:
        raise Refusal(f"You have no Ganger who is free to {task}. Name one, or open /orders to see why.")
    return gangers


class GiveLastOrders(GiveOrders):
    """Give orders, and be done with Assessment."""

    heavy: ClassVar[bool] = True

    def run(self, visit: Visit) -> None:
        super().run(visit)
        given = orders_of(visit, lookup.own_gang(visit, self.gang).id)
        if not (given and given.done):
            DeclareDone(self.gang).run(visit)


class ReturnToSector(Action):
    gang: Ref | None = None

    def run(self, visit: Visit) -> None:
        exile.return_to_sector(visit, lookup.led_gang(visit, self.gang, public=True))


class GoAway(Typed):
    """With no routine, the gang is back."""

    heavy: ClassVar[bool] = True

    gang: Ref | None = None
    routine: Routine | None = None
    turns: int | None = None
    autopilot: bool = False

    def run(self, visit: Visit) -> None:
        gang = lookup.led_gang(visit, self.gang)
        if self.routine:
            away.leave(visit, gang, self.routine, autopilot=self.autopilot, turns=self.turns)
            turns.stop_waiting(visit)
        else:
            away.come_back(visit, gang)
