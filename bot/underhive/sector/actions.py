"""Giving orders, and moving the campaign on."""

from typing import ClassVar

from bot.requests import Action, Ref
from bot.store.visit import Visit
from bot.ui.matching import match_all
from bot.underhive import lookup
from rules import names
from rules.errors import Refusal
from rules.play import HOUR
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import (
    away,
    confrontations,
    errands,
    exile,
    grid,
    hexes,
    orders,
    suggestions,
    timing,
    turns,
)
from rules.underhive.sector.records import Order, Phase, Routine, Task, Turn, current_turn, require_turn

# A phase that someone else opened this lately is probably the one that the GM meant to open.
JUST_NOW = 30


def under_orders(visit: Visit, gang: Gang) -> list[Fighter]:
    """The boss orders everyone, and another player her own fighters."""
    everyone = visit.is_gm or gang.boss == visit.me.id
    return [each for each in hexes.at_large(visit, gang.id) if everyone or lookup.plays(visit, each)]


def require_phase(visit: Visit, turn: int | None, phase: Phase | None) -> None:
    now = require_turn(visit)
    if turn not in (None, now.id) or phase not in (None, now.phase):
        raise Refusal("That button is from an earlier phase, so nothing changed.")


def likely_task(visit: Visit, gang: Gang, fighters: list[Fighter], spot: str) -> Task:
    """Say what sending fighters to a hex most plainly means. It never means starting a fight."""
    ways, there = orders.ways_of(visit, gang.id), hexes.hex_at(visit, spot)
    if ways is None:
        return "move"
    if ways.starts_a_fight(Order("move", spot)):
        raise Refusal(
            f"{spot} is a rival's, so going there starts a confrontation. To do it, add task: assault."
        )
    if there.claimable and there.owner is None and set(fighters) & set(orders.gangers(visit, gang.id)):
        return "scout" if ways.is_unknown(there) else "claim"
    return "move" if all(spot in ways.walk(ways.start(each)) for each in fighters) else "maglev"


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
        named = match_all(self.fighters, mine, "fighter of yours") + [
            each for each in mine if each.id in self.picked
        ]
        if task := self.task or (spot and likely_task(visit, gang, named or mine, spot)):
            able = orders.gangers(visit, gang.id) if task in orders.GANGERS_ONLY else mine
            tasks = {each.id: Order(task, spot) for each in named or mine if named or each in able}
        else:
            tasks = {} if self.note else suggestions.suggest(visit, gang.id, named or mine)
        orders.give(visit, gang, tasks, self.note and names.tidy(self.note))


class GiveLastOrders(GiveOrders):
    """Give orders, and be done with Assessment."""

    heavy: ClassVar[bool] = True

    def run(self, visit: Visit) -> None:
        super().run(visit)
        DeclareDone(self.gang).run(visit)


class ReturnToSector(Action):
    gang: Ref | None = None

    def run(self, visit: Visit) -> None:
        exile.return_to_sector(visit, lookup.led_gang(visit, self.gang, public=True))


class GoAway(Action):
    """With no routine, the gang is back."""

    gang: Ref | None = None
    routine: Routine | None = None
    turns: int | None = None
    autopilot: bool = False

    def run(self, visit: Visit) -> None:
        gang = lookup.led_gang(visit, self.gang)
        if self.routine:
            away.leave(visit, gang, self.routine, autopilot=self.autopilot, turns=self.turns)
        else:
            away.come_back(visit, gang)


class DeclareDone(Action):
    heavy: ClassVar[bool] = True

    gang: Ref | None = None
    turn: int | None = None
    phase: Phase | None = None

    def run(self, visit: Visit) -> None:
        gang = lookup.led_gang(visit, self.gang, public=True)
        require_phase(visit, self.turn, self.phase)
        orders.declare_done(visit, gang)
        turns.close_if_done(visit)


def opened_by_another(visit: Visit, turn: Turn) -> bool:
    return turn.opened_by != visit.me.id and visit.now - turn.opened_at < JUST_NOW


class AdvancePhase(Action):
    """It tells nothing when it has to ask first. The button that confirms it names the phase to close."""

    heavy: ClassVar[bool] = True

    now: bool = False
    turn: int | None = None
    phase: Phase | None = None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        turn = current_turn(visit)
        if self.turn is not None:
            require_phase(visit, self.turn, self.phase)
        elif turn and (opened_by_another(visit, turn) or (not self.now and is_unfinished(visit, turn))):
            return
        turns.advance(visit, visit.me.id)


def is_unfinished(visit: Visit, turn: Turn) -> bool:
    return bool(waiting_for(visit, turn) or (turn.phase == "action" and confrontations.unsettled(visit)))


def waiting_for(visit: Visit, turn: Turn) -> list[Gang]:
    """Movement asks nothing of anyone."""
    return [] if turn.phase == "movement" else orders.unanswered(visit, turn)


class ExtendPhase(Action):
    hours: int

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        timing.extend(visit, self.hours * HOUR)


class RunErrand(Action):
    task: Task
    fighter: Ref | None = None
    land: str | None = None

    def run(self, visit: Visit) -> None:
        fighter = lookup.own_fighter(visit, self.fighter, public=True)
        if self.land or (self.task == "work" and hexes.sector_of(visit)):
            lookup.own_gang(visit, fighter.gang)
        land = lookup.entry(self.land, visit.catalogue.lands.values(), "territory").key if self.land else None
        errands.request(visit, fighter, self.task, land, approved=visit.is_gm)
