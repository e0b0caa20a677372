"""How plans and standing orders read, and the private panel from which plans are given."""

from bot.core.dispatch import case_of
from bot.games.underhive import lookup
from bot.games.underhive.battles.field.picture import picture
from bot.games.underhive.battles.lookup import live_battle, own_fighters_in
from bot.games.underhive.battles.plans import actions, phrases
from bot.store.context import CampaignContext
from bot.ui.messages import (
    SELECT_LIMIT,
    Button,
    Form,
    Message,
    Page,
    Select,
    SelectOption,
    Style,
    TextField,
    lines,
)
from bot.ui.rendering import RenderContext, render_event, render_reply
from bot.ui.text import count, escape, small
from rules.errors import Refusal
from rules.underhive.battle.field import squares
from rules.underhive.battle.rounds.clock import QuietHours
from rules.underhive.battle.scenarios import objectives
from rules.underhive.battle.state import events, orders
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.records import Fighter

FORM_LIMIT = 4000
# So that a long list is never split between messages in the middle of a name.
MOST_IN_A_LINE = 10


def _planned(ctx: CampaignContext, fighter: Fighter) -> str:
    plan = ctx.get(Combatant, fighter.id).plan
    return phrases.describe(ctx, fighter, plan) if plan and not plan.lapsed else ""


def _own(ctx: CampaignContext, battle: Battle) -> list[Fighter]:
    if not (fighters := own_fighters_in(ctx, battle)):
        raise Refusal("You have no fighter on this field.")
    return fighters


def _listing(ctx: CampaignContext, fighters: list[Fighter]) -> list[str]:
    """Return a line for each different plan, with the fighters who have it."""
    by_plan: dict[str, list[str]] = {}
    for fighter in fighters:
        state = ctx.get(Combatant, fighter.id)
        plan = escape(_planned(ctx, fighter)) or ("*autopilot*" if state.autopilot else "*no plan*")
        where = f" {squares.name(state.at)}" if state.at else ""
        by_plan.setdefault(plan, []).append(f"**{escape(fighter.name)}**{where}")
    return [
        f"{', '.join(names[at : at + MOST_IN_A_LINE])}: {plan}"
        for plan, names in by_plan.items()
        for at in range(0, len(names), MOST_IN_A_LINE)
    ]


def _panel(ctx: CampaignContext, battle: Battle, chosen: int | None = None) -> Message:
    fighters = _own(ctx, battle)
    fighter = next((each for each in fighters if each.id == chosen), None)
    errand = objectives.open_to(Actor(ctx, fighters[0].id))
    presets = [
        SelectOption(name, name, text)
        for name, text in actions.PRESETS.items()
        if errand or "objective" not in text
    ]
    whom = [
        SelectOption(0, "Everyone"),
        *(SelectOption(each.id, each.name) for each in fighters[: SELECT_LIMIT - 1]),
    ]
    controls: list[Button | Select] = [
        Select(
            f"Plan for {fighter.name if fighter else 'everyone'}",
            actions.GivePlan(
                battle.id, fighter.id if fighter else None, taken=actions.turns_taken(ctx, battle)
            ),
            presets,
        ),
        Select("Plan for someone else", ShowPlans(battle.id), whom if len(fighters) > 1 else []),
        Button("Write plans", WritePlans(battle.id), Style.MAIN),
    ]
    down = any(not ctx.get(Combatant, each.id).standing for each in fighters)
    text = lines(
        "### Next turns",
        _listing(ctx, fighters),
        small("Only your side sees these. Each is played once."),
        small("A fighter who is Down crawls toward the first move in her plan.") if down else None,
    )
    return Message(text, controls, picture(ctx, battle))


class ShowPlans(Page, tag="ShowPlans"):
    battle: int | None = None
    picked: tuple[int, ...] = ()

    def show(self, ctx: CampaignContext) -> Message:
        return _panel(ctx, live_battle(ctx, self.battle), next(iter(self.picked), None))


class WritePlans(Page, tag="WritePlans"):
    battle: int

    def show(self, ctx: CampaignContext) -> Form:
        fighters = _own(ctx, live_battle(ctx, self.battle))
        text = "\n".join(f"{each.name}: {_planned(ctx, each)}" for each in fighters)
        text_field = TextField(
            "orders",
            "Like: shoot Grub, else advance, else hide",
            text if len(text) <= FORM_LIMIT else "",
            required=True,
            longest=FORM_LIMIT,
        )
        return Form("Next turns", actions.GivePlan(self.battle), [text_field])


@case_of(render_reply)
def reply_to_give_plan(action: actions.GivePlan, ctx: CampaignContext) -> Message:
    battle = ctx.get(Battle, ctx.last(events.Planned).battle)
    if battle.over or not (fighters := own_fighters_in(ctx, battle)):
        return Message("Done.")
    if action.picked:
        return _panel(ctx, battle)
    return Message(
        lines("### Next turns", _listing(ctx, fighters)), [Button("Change plans", ShowPlans(battle.id))]
    )


@case_of(render_event)
def show_plan_event(event: events.PlanEvent, view: RenderContext) -> str:
    match event:
        case events.Planned():
            verb = "Plans cleared" if event.cleared else "Plans given"
            return small(f"{verb} for {view.names(event.fighters)}.") if not view.live else ""
        case events.PlanFailed():
            return f"{view.name(event.fighter)}'s plan no longer fits, so the turn is open."
        case events.PlanExplained():
            return small(view.words) if view.words else ""
        case events.Automatic(by="clock"):
            return small(f"Time ran out, so {view.name(event.fighter)} acts cautiously.")
        case events.Automatic():
            cause = {"plan": "as planned", "autopilot": "on autopilot", "default": "with no choice"}[event.by]
            return small(f"{view.name(event.fighter)}, {cause}:")
        case events.Piloted():
            who = (
                view.names(event.fighters)
                if len(event.fighters) < 6
                else count(len(event.fighters), "fighter")
            )
            return f"{view.author} turns autopilot {'on' if event.on else 'off'} for {who}."
        case events.Abandoned():
            return f"Nobody has given an order for {event.rounds} rounds, so the gangs slip away."
        case events.TimeRanOut():
            late = view.names(event.fighters)
            return f"**Time ran out** for {late}. That player's fighters act cautiously this round."


@case_of(render_event)
def show_clock_set(event: actions.ClockSet, view: RenderContext) -> str:
    return f"{view.author} sets the turn clock to {count(event.hours, 'hour')}, starting now."


@case_of(render_event)
def show_standing_orders_set(
    event: actions.StandingOrdersSet | actions.QuietHoursSet, view: RenderContext
) -> str:
    what = "Standing orders" if isinstance(event, actions.StandingOrdersSet) else "Quiet hours"
    return small(f"{what} changed.")


@case_of(render_reply)
def reply_to_set_standing_orders(action: actions.SetStandingOrders, ctx: CampaignContext) -> Message:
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
def reply_to_set_quiet_hours(action: actions.SetQuietHours, ctx: CampaignContext) -> Message:
    for quiet in ctx.under(QuietHours, ctx.me.id):
        hours = f"{quiet.start:02}:00 to {quiet.end:02}:00, {escape(quiet.zone)} time"
        return Message(
            f"From {hours}, battles won't ping you, and no turn clock that starts from now will run out."
        )
    return Message("You have no quiet hours.")
