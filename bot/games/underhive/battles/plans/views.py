"""How plans and standing orders read."""

from bot.core.dispatch import case_of
from bot.games.underhive import lookup
from bot.games.underhive.battles.plans import actions
from bot.games.underhive.context import Context, View
from bot.ui.messages import Message, lines
from bot.ui.rendering import render_event, render_reply
from bot.ui.text import count, escape, small
from rules.underhive.battle.rounds.clock import QuietHours
from rules.underhive.battle.state import events, orders


@case_of(render_event)
def show_plan_event(event: events.PlanEvent | actions.ClockSet, view: View) -> str:
    match event:
        case events.Planned():
            verb = "Plans cleared" if event.cleared else "Plans given"
            return small(f"{verb} for {view.names(event.fighters)}.") if not view.live else ""
        case events.PlanFailed(interrupted=True):
            return f"{view.name(event.fighter)}'s plan stops here, so the turn is open."
        case events.PlanFailed():
            return f"{view.name(event.fighter)}'s plan no longer fits, so the turn is open."
        case events.PlanExplained():
            return small(view.words) if view.words else ""
        case events.Automatic(by="clock"):
            return small(f"Time ran out, so {view.name(event.fighter)} acts cautiously.")
        case events.Automatic():
            cause = {"plan": "as planned", "autopilot": "on autopilot", "default": "with no choice"}[event.by]
            return small(f"{view.name(event.fighter)}, {cause}:")
        case events.AutopilotSet():
            number = len(event.fighters)
            who = view.names(event.fighters) if number < 6 else count(number, "fighter")
            return f"{view.author} turns autopilot {'on' if event.on else 'off'} for {who}."
        case events.Abandoned():
            return f"Nobody has given an order for {event.rounds} rounds, so the gangs slip away."
        case events.TimeRanOut():
            late = view.names(event.fighters)
            return f"**Time ran out** for {late}. That player's fighters act cautiously this round."
        case actions.ClockSet():
            return f"{view.author} sets the turn clock to {count(event.hours, 'hour')}, starting now."


@case_of(render_event)
def show_standing_orders_set(event: actions.StandingOrdersSet | actions.QuietHoursSet, view: View) -> str:
    what = "Standing orders" if isinstance(event, actions.StandingOrdersSet) else "Quiet hours"
    return small(f"{what} changed.")


@case_of(render_reply)
def reply_to_set_standing_orders(action: actions.SetStandingOrders, ctx: Context) -> Message:
    fighter = lookup.fighter(ctx, action.fighter, lookup.my_fighters(ctx)) if action.fighter else None
    now = orders.standing_orders_of(ctx, fighter) if fighter else orders.standing_orders(ctx, ctx.me.id)
    return Message(
        lines(
            f"### Standing orders for {escape(fighter.name) if fighter else 'your fighters'}",
            f"Overwatch: **{now.overwatch}**",
            f"Parry a die of: **{now.parry}**",
            f"Shift a beaten foe's injury: **{now.shift}**",
            f"Bottle out at: **{now.bottle}**" if not fighter else "",
        )
    )


@case_of(render_reply)
def reply_to_set_quiet_hours(action: actions.SetQuietHours, ctx: Context) -> Message:
    for quiet in ctx.under(QuietHours, ctx.me.id):
        hours = f"{quiet.start:02}:00 to {quiet.end:02}:00, {escape(quiet.zone)} time"
        return Message(
            f"From {hours}, battles won't ping you, and no turn clock that starts from now will run out."
        )
    return Message("You have no quiet hours.")
