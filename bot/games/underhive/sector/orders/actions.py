"""Giving orders and standing orders."""

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.sector.actions import DeclareDone, require_phase
from bot.ui.matching import match_all
from rules import names
from rules.errors import Refusal
from rules.underhive import advancement
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.sector import grid, hexes, turns
from rules.underhive.sector.assessment import away, orders, suggestions
from rules.underhive.sector.assessment.styles import STANCES
from rules.underhive.sector.bot_records import Stance
from rules.underhive.sector.land import exile
from rules.underhive.sector.records import Order, Routine, Task, in_the_turn, orders_of, require_turn


def leads(ctx: Context, gang: Gang) -> bool:
    return ctx.is_gm or gang.boss == ctx.me.id


def under_orders(ctx: Context, gang: Gang) -> list[Fighter]:
    """Return the fighters that the caller may order: all for the boss, or else her own."""
    everyone = leads(ctx, gang)
    return [each for each in hexes.at_large(ctx, gang.id) if everyone or lookup.plays(ctx, each)]


def likely_task(ctx: Context, gang: Gang, fighters: list[Fighter], spot: str) -> Task:
    """Return the likeliest task for fighters sent to a hex. Refuse if it would start a fight."""
    travel, there = orders.travel_options_of(ctx, gang.id), hexes.hex_at(ctx, spot)
    if travel is None:
        return "move"
    if travel.starts_a_fight(Order("move", spot)):
        raise Refusal(
            f"A rival holds or stands in {spot}, so going there starts a confrontation. "
            "To do it, add task: assault."
        )
    free = there.claimable and there.owner is None and not orders.barred(ctx, gang.id, "claim")
    if free and set(fighters) & set(orders.gangers(ctx, gang.id)):
        return "scout" if travel.is_unknown(there) else "claim"
    starts = {travel.start(each) for each in fighters}
    walkers = sum(spot in travel.walk(start) for start in starts)
    return "maglev" if sum(spot in travel.ride(start) for start in starts) > walkers else "move"


class GiveOrders(Action, tag="GiveOrders"):
    """Set fighters' orders. With no task, hex or note, they get the suggested orders for `stance`."""

    gang: Ref | None = None
    turn: int | None = None
    task: Task | None = None
    fighters: str = ""
    note: str | None = None
    picked: tuple[int, ...] = ()
    to: str = ""
    stance: Stance = "grow"

    def run(self, ctx: Context) -> None:
        gang = lookup.own_gang(ctx, self.gang)
        require_phase(ctx, self.turn, None)
        mine, spot = under_orders(ctx, gang), self.to and grid.read(self.to)
        named = match_all(self.fighters, mine, "fighter of yours")
        named += [each for each in mine if each.id in self.picked]
        party = named or _everyone(ctx, gang, mine)
        if task := self.task or (spot and likely_task(ctx, gang, party, spot)):
            if not named and task in orders.GANGERS_ONLY:
                party = _enough_gangers(ctx, gang, party, task)
            elif not named:
                party = _those_who_can(ctx, gang, party, Order(task, spot))
            tasks = {each.id: Order(task, spot) for each in party}
        else:
            tasks = {} if self.note else suggestions.suggest(ctx, gang.id, party, style=STANCES[self.stance])
        orders.give(ctx, gang, tasks, self.note and names.tidy(self.note), by=ctx.me.id)


def _everyone(ctx: Context, gang: Gang, mine: list[Fighter]) -> list[Fighter]:
    """Return who a whole-gang order applies to: not those whose own players have ordered them."""
    firm = given.firm if (given := orders_of(ctx, gang.id)) else ()
    return [each for each in mine if each.id not in firm or lookup.plays(ctx, each)]


def _those_who_can(ctx: Context, gang: Gang, party: list[Fighter], order: Order) -> list[Fighter]:
    """Return those who can follow an order or, if nobody can, all, so that the refusal says why."""
    travel = orders.travel_options_of(ctx, gang.id)
    return [each for each in party if not orders.why_not(ctx, gang.id, each, order, travel)] or party


def _enough_gangers(ctx: Context, gang: Gang, party: list[Fighter], task: Task) -> list[Fighter]:
    """Return the Gangers for a task. Work takes only as many as needed, and none off a claim."""
    gangers = [each for each in orders.gangers(ctx, gang.id) if each in party]
    if task == "work":
        tasks = suggestions.suggest(ctx, gang.id, gangers, style=STANCES["hold"])
        gangers = [each for each in gangers if tasks[each.id].task == "work"]
    if not gangers:
        raise Refusal(f"You have no Ganger who is free to {task}. Name one, or open /orders to see why.")
    return gangers


class GiveLastOrders(GiveOrders, tag="GiveLastOrders"):
    """Set orders and finish Assessment."""

    heavy = True

    def run(self, ctx: Context) -> None:
        super().run(ctx)
        given = orders_of(ctx, lookup.own_gang(ctx, self.gang).id)
        if not (given and given.done):
            DeclareDone(self.gang).run(ctx)


def ready_to_advance(ctx: Context, gang: Gang) -> list[Fighter]:
    """Return the caller's own fighters in a gang who have an advance to roll."""
    own = (each for each in roster(ctx, gang.id) if lookup.plays(ctx, each) and not each.unfinished)
    return [each for each in own if advancement.can_roll_advance(ctx, each)]


class RollAdvances(Action, tag="RollAdvances"):
    """Roll all the caller's advances, each fighter's as far as her first choice."""

    gang: int

    def run(self, ctx: Context) -> None:
        gang = lookup.own_gang(ctx, self.gang)
        require_turn(ctx)
        if not ready_to_advance(ctx, gang):
            raise Refusal("None of your fighters has an advance to roll.")
        with in_the_turn(ctx):
            while ready := ready_to_advance(ctx, gang):
                advancement.advance(ctx, ready[0])


class ReturnToSector(Action, tag="ReturnToSector"):
    gang: Ref | None = None

    def run(self, ctx: Context) -> None:
        exile.return_to_sector(ctx, lookup.led_gang(ctx, self.gang, public=True))


class GoAway(SlashOnlyAction, tag="GoAway"):
    """Leave standing orders or, with no routine, end them."""

    heavy = True

    gang: Ref | None = None
    routine: Routine | None = None
    turns: int | None = None
    autopilot: bool = False

    def run(self, ctx: Context) -> None:
        gang = lookup.led_gang(ctx, self.gang)
        if self.routine:
            away.leave(ctx, gang, self.routine, autopilot=self.autopilot, turns=self.turns)
            turns.stop_waiting(ctx)
        else:
            away.come_back(ctx, gang)
