"""A gang's private orders panel."""

from collections.abc import Mapping
from dataclasses import replace

from bot.core.dispatch import case_of
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.sector.actions import DeclareDone, ReopenOrders
from bot.games.underhive.sector.confrontations.panels import ShowConfrontation
from bot.games.underhive.sector.deck.panels import running
from bot.games.underhive.sector.gang_pages import GangPage
from bot.games.underhive.sector.maps.pages import map_button
from bot.games.underhive.sector.orders import actions, brisk, picking
from bot.games.underhive.sector.reports import ShowReport
from bot.games.underhive.sector.words import ROUTINES, deadline
from bot.games.underhive.words import name_of
from bot.ui.cards import sheet_card
from bot.ui.messages import (
    MOST_ROWS,
    ROW_WIDTH,
    Button,
    Message,
    Select,
    SelectOption,
    Style,
    lines,
    paginate,
)
from bot.ui.rendering import render_reply
from bot.ui.text import escape, small
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import attendance, hexes, pace, turns
from rules.underhive.sector.assessment import orders
from rules.underhive.sector.records import (
    Order,
    Turn,
    away_of,
    current_turn,
    orders_of,
    require_turn,
    unsettled,
)


def tasks_text(ctx: Context, tasks: Mapping[int, Order]) -> list[str]:
    """Return a line for each different order."""
    groups: dict[Order, list[str]] = {}
    for id, order in sorted(tasks.items(), key=lambda pair: list(picking.TASKS).index(pair[1].task)):
        groups.setdefault(order, []).append(name_of(ctx, id))
    return [f"**{picking.order_text(order)}** {', '.join(names)}" for order, names in groups.items()]


def orders_text(ctx: Context, gang: Gang) -> str:
    given = orders_of(ctx, gang.id)
    if given is None:
        return "No orders yet."
    waiting = given.answered_only and gang.boss is not None and require_turn(ctx).phase == "assessment"
    none = _without_orders(ctx, gang.id) if waiting else "Everyone stays put."
    return lines(tasks_text(ctx, given.tasks) or none, given.note and f"> {escape(given.note)}")


def _without_orders(ctx: Context, gang: int) -> str:
    routine = away.routine if (away := away_of(ctx, gang)) else "hold"
    return f"No fighter has an order, so the gang will {ROUTINES[routine]}."


def orders_panel(ctx: Context, gang: Gang, page: int = 0) -> Message:
    turn, given = require_turn(ctx), orders_of(ctx, gang.id)
    if hexes.has_fled(ctx, gang.id):
        text = f"{escape(gang.name)} has fled the sector. It may return, as a late arrival."
        return Message(text, [Button("Return", actions.ReturnToSector(gang.id), Style.MAIN)])
    is_brisk = turn.phase == "assessment" and pace.is_brisk(ctx) and gang.boss is not None
    text = lines(
        f"### {escape(gang.name)}, turn {turn.number}",
        map(small, running(ctx, objectives_only=True)),
        brisk.summary(ctx, gang) if is_brisk else None,
        orders_text(ctx, gang),
        _warnings(ctx, gang) if turn.phase == "assessment" else None,
        small(f"{turn.phase.title()}. {deadline(turns.closes(ctx, turn))}"),
    )
    done = Button("Done", DeclareDone(gang.id, turn.id, turn.phase), Style.GO)
    may_finish = actions.leads(ctx, gang) and (given is None or given.done != turn.phase)
    buttons = ([done] if may_finish else []) + map_button(ctx)
    if turn.phase != "assessment":
        return Message(text, [*buttons, Button("Report", ShowReport(gang.id))], card=sheet_card(ctx, gang))
    suggest = _suggestions(ctx, gang, turn)
    stay = Button("All stay", actions.GiveOrders(gang.id, turn.id, "stay"))
    shown = paginate(actions.under_orders(ctx, gang), page, lambda to: ShowOrders(gang.id, to))
    if orders.travel_options_of(ctx, gang.id):
        request = picking.PickFighters(gang.id, turn.id)
        options = [_pick(ctx, each) for each in shown.items]
        selects = [Select("Choose who to order", request, options, many=True)]
    else:
        selects = _errands(ctx, gang, turn, list(shown.items))
    buttons = [*suggest, stay, *buttons, *shown.buttons]
    room = (MOST_ROWS - len(selects)) * ROW_WIDTH - len(buttons)
    more = brisk.buttons(ctx, gang)[:room] if is_brisk else []
    return Message(lines(text, shown.footer), [*selects, *buttons, *more], card=sheet_card(ctx, gang))


def _suggestions(ctx: Context, gang: Gang, turn: Turn) -> list[Button]:
    """Return the buttons that suggest orders: one for each stance if it is a player's gang on a map."""
    grow = actions.GiveOrders(gang.id, turn.id)
    if gang.boss is None or not hexes.is_on_map(ctx, gang.id):
        return [Button("Suggest orders", grow, Style.MAIN)]
    return [
        Button("Suggest orders: grow", grow, Style.MAIN),
        Button("Hold", replace(grow, stance="hold")),
        Button("Raid", replace(grow, stance="raid")),
    ]


def _warnings(ctx: Context, gang: Gang) -> list[str]:
    """Return warnings for orders that start a confrontation or give up a claim."""
    travel, given = orders.travel_options_of(ctx, gang.id), orders_of(ctx, gang.id)
    if travel is None or given is None:
        return []
    gangers, idle = orders.gangers(ctx, gang.id), Order("stay")
    claims = {travel.start(each) for each in gangers if travel.holds_claim(each)}
    kept = {
        order.to or travel.start(each)
        for each in gangers
        if (order := given.tasks.get(each.id, idle)).task != "work"
    }
    contested = dict.fromkeys(order.to for order in given.tasks.values() if travel.starts_a_fight(order))
    return [f"This starts a confrontation in {spot}." for spot in contested] + [
        f"This gives up the claim on {spot}." for spot in sorted(claims - kept)
    ]


def _pick(ctx: Context, fighter: Fighter) -> SelectOption:
    about = f"{ctx.catalogue.roles[fighter.cover or fighter.role].name} in {hexes.whereabouts(ctx, fighter)}"
    if (given := orders_of(ctx, fighter.gang)) and (order := given.tasks.get(fighter.id)):
        about += f" · {picking.order_text(order)}"
    return SelectOption(fighter.id, fighter.name, about)


def _errands(ctx: Context, gang: Gang, turn: Turn, mine: list[Fighter]) -> list[Select]:
    """Return a select for each of the first four tasks, for a campaign with no map."""
    gangers = orders.gangers(ctx, gang.id)
    tasks = [task for task in orders.open_tasks(ctx, gang.id) if task != "stay"]
    anyone = [SelectOption(each.id, each.name) for each in mine]
    only_gangers = [SelectOption(each.id, each.name) for each in mine if each in gangers]
    offered = ((task, only_gangers if task in orders.GANGERS_ONLY else anyone) for task in tasks[:4])
    return [
        Select(picking.TASKS[task], actions.GiveOrders(gang.id, turn.id, task), picks, many=True)
        for task, picks in offered
    ]


class ShowOrders(GangPage, tag="ShowOrders"):
    def about(self, ctx: Context, gang: Gang) -> Message:
        return orders_panel(ctx, gang, self.page)

    def summary(self, ctx: Context, gang: Gang) -> str:
        require_turn(ctx)
        return lines(f"__{escape(gang.name)}__", orders_text(ctx, gang))


@case_of(render_reply)
def reply_to_give_orders(action: actions.GiveOrders, ctx: Context) -> Message | None:
    """Show the orders panel again, unless these orders ended the season and left no turn to show."""
    gang = ctx.get(Gang, ctx.emitted(orders.OrdersGiven)[0].gang)
    return orders_panel(ctx, gang) if current_turn(ctx) else None


@case_of(render_reply)
def reply_with_orders(action: ReopenOrders | actions.RollAdvances, ctx: Context) -> Message | None:
    return orders_panel(ctx, ctx.get(Gang, action.gang)) if current_turn(ctx) else None


@case_of(render_reply)
def reply_to_order_party(action: picking.OrderParty, ctx: Context) -> Message:
    if action.picked == (picking.MORE,):
        return picking.party_panel(ctx, action.party(ctx), action.next_page())
    return orders_panel(ctx, ctx.get(Gang, action.gang))


@case_of(render_reply)
def reply_to_declare_done(action: DeclareDone, ctx: Context) -> Message | None:
    """Say where things stand, and what a gang with no orders will do, since Done makes no post."""
    said = next(iter(ctx.emitted(attendance.GangDone)), None)
    if not said or (turn := current_turn(ctx)) is None:
        return None
    insider = lookup.is_insider(ctx, said.gang)
    panel = [Button("Orders", ShowOrders(said.gang), Style.MAIN)] if insider else []
    if turn.scene in ctx.new_scenes:
        return Message(f"Turn {turn.number} is open, and its thread has the gazette.", panel)
    if turn.phase != said.phase:
        fighting = any(said.gang in each.sides for each in unsettled(ctx))
        buttons = [Button("Confrontations", ShowConfrontation(), Style.MAIN)] if fighting else []
        return Message(f"Every gang was done, so {turn.phase.title()} is open.", buttons)
    text = f"{name_of(ctx, said.gang)} is done with {turn.phase.title()}."
    if turn.phase != "assessment" or not insider or (given := orders_of(ctx, said.gang)) is None:
        return Message(text)
    plan = "" if given.tasks else _without_orders(ctx, said.gang)
    return Message(lines(text, plan, "You can give orders until Assessment closes."), panel)
