"""Standing orders, autopilot, the clock and quiet hours."""

from dataclasses import replace
from functools import cache
from zoneinfo import available_timezones

from bot.core.requests import Action, SlashOnlyAction
from bot.games.underhive import lookup
from bot.games.underhive.battles.lookup import live_battle, own_fighters_in
from bot.games.underhive.context import Context
from bot.ui.matching import match_all
from rules import choices
from rules.errors import Refusal
from rules.names import fold
from rules.play import Event
from rules.underhive.battle.rounds import clock, flow
from rules.underhive.battle.rounds.clock import QuietHours
from rules.underhive.battle.state import orders
from rules.underhive.battle.state.actors import Actor, update
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Fighter


def chosen_fighters(ctx: Context, battle: Battle, typed: str) -> list[Fighter]:
    """Return the fighters named, or else all of the caller's on the field."""
    everyone = [each for each in lookup.living(ctx) if each.battle == battle.id]
    fighters = match_all(typed, everyone, "fighter in this battle") or own_fighters_in(ctx, battle)
    if not fighters and not ctx.is_gm:
        raise Refusal("You have no fighter on this field.")
    return fighters


class SetAutopilot(Action, tag="SetAutopilot"):
    heavy = True

    on: bool
    fighters: str = ""

    def run(self, ctx: Context) -> None:
        battle = live_battle(ctx)
        fighters = [
            lookup.own_fighter(ctx, it.id, public=True) for it in chosen_fighters(ctx, battle, self.fighters)
        ]
        changed = [each.id for each in fighters if Actor(ctx, each.id).state.autopilot != self.on]
        if not changed:
            raise Refusal(f"Autopilot is {'on' if self.on else 'off'} already, so nothing changed.")
        flow.set_autopilot(ctx, battle, changed, on=self.on)


class SettleBattle(Action, tag="SettleBattle"):
    heavy = True

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        flow.settle(ctx, live_battle(ctx))


class ClockSet(Event, tag="ClockSet"):
    hours: int


class SetClock(SlashOnlyAction, tag="SetClock"):
    hours: int

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        battle = update(ctx, live_battle(ctx).id, turn_hours=self.hours)
        with ctx.within(battle.scene):
            ctx.emit(ClockSet(self.hours))
            if battle.up and not choices.pending(ctx, battle):
                flow.start_turn_clock(ctx, battle)


class StandingOrdersSet(Event, tag="ReflexesSet"):
    fighter: int | None


class SetStandingOrders(Action, tag="SetReflexes"):
    """Set standing orders for every battle, for one fighter or for all of the caller's."""

    fighter: str | None = None
    overwatch: orders.Overwatch | None = None
    parry: orders.Parry | None = None
    shift: orders.Shift | None = None
    bottle: orders.Bottle | None = None

    def run(self, ctx: Context) -> None:
        fighter = lookup.own_fighter(ctx, self.fighter) if self.fighter else None
        if fighter and self.bottle:
            raise Refusal("A whole gang bottles out together. Leave out the fighter.")
        subject = fighter.id if fighter else ctx.me.id
        given = {order: value for order, value in vars(self).items() if value and order != "fighter"}
        if given:
            old = ctx.first_under(StandingOrders, subject)
            ctx.put(replace(old or StandingOrders(ctx.new_secret_id(), subject), **given))
            with ctx.privately(ctx.me.id):
                ctx.emit(StandingOrdersSet(fighter.id if fighter else None))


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


class QuietHoursSet(Event, tag="QuietHoursSet"):
    on: bool


class SetQuietHours(SlashOnlyAction, tag="SetQuietHours"):
    """Set the caller's quiet hours. The same start and end turns them off."""

    zone: str
    start: int
    end: int

    def run(self, ctx: Context) -> None:
        if (self.end - self.start) % 24 > clock.LONGEST_QUIET:
            raise Refusal(f"Quiet hours can last up to {clock.LONGEST_QUIET} hours a day.")
        for old in ctx.under(QuietHours, ctx.me.id):
            ctx.drop(old)
        if self.start != self.end:
            ctx.put(QuietHours(ctx.new_secret_id(), ctx.me.id, _zone(self.zone), self.start, self.end))
        with ctx.privately(ctx.me.id):
            ctx.emit(QuietHoursSet(self.start != self.end))
