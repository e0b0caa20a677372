"""A gang's private orders panel."""

from collections.abc import Mapping

from bot.store.visit import Visit
from bot.ui.messages import Button, Message, Pick, Select, Style, leaf, lines
from bot.ui.telling import reply
from bot.ui.text import escape, small
from bot.underhive import lookup
from bot.underhive.sector.actions import DeclareDone
from bot.underhive.sector.maps.pages import map_button
from bot.underhive.sector.orders import actions, picking
from bot.underhive.sector.reports import ShowReport
from bot.underhive.sector.whose import GangPage
from bot.underhive.sector.words import ROUTINES, deadline
from bot.underhive.words import name_of
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import attendance, hexes, turns
from rules.underhive.sector.assessment import orders
from rules.underhive.sector.records import Order, Turn, away_of, orders_of, require_turn


def tasks_text(visit: Visit, tasks: Mapping[int, Order]) -> list[str]:
    """Give a line for each different order."""
    groups: dict[Order, list[str]] = {}
    for id, order in sorted(tasks.items(), key=lambda pair: list(picking.TASKS).index(pair[1].task)):
        groups.setdefault(order, []).append(name_of(visit, id))
    return [f"**{picking.order_text(order)}** {', '.join(names)}" for order, names in groups.items()]


def orders_text(visit: Visit, gang: Gang) -> str:
    given = orders_of(visit, gang.id)
    if given is None:
        return "No orders yet."
    waiting = given.only_word and gang.boss is not None and require_turn(visit).phase == "assessment"
    none = _without_orders(visit, gang.id) if waiting else "Everyone stays put."
    return lines(tasks_text(visit, given.tasks) or none, given.note and f"> {escape(given.note)}")


def _without_orders(visit: Visit, gang: int) -> str:
    routine = away.routine if (away := away_of(visit, gang)) else "hold"
    return f"No fighter has an order, so the gang will {ROUTINES[routine]}."


def orders_panel(visit: Visit, gang: Gang, page: int = 0) -> Message:
    turn, given = require_turn(visit), orders_of(visit, gang.id)
    if hexes.has_fled(visit, gang.id):
        text = f"{escape(gang.name)} has fled the sector. It may return, as a late arrival."
        return Message(text, [Button("Return", actions.ReturnToSector(gang.id), Style.MAIN)])
    text = lines(
        f"### {escape(gang.name)}, turn {turn.number}",
        orders_text(visit, gang),
        _warnings(visit, gang) if turn.phase == "assessment" else None,
        small(f"{turn.phase.title()}. {deadline(turns.closes(visit, turn))}"),
    )
    done = Button("Done", DeclareDone(gang.id, turn.id, turn.phase), Style.GO)
    may_finish = actions.leads(visit, gang) and (given is None or given.done != turn.phase)
    buttons = [done] * may_finish + map_button(visit)
    if turn.phase != "assessment":
        return Message(text, [*buttons, Button("Report", ShowReport(gang.id))])
    suggest = Button("Suggest orders", actions.GiveOrders(gang.id, turn.id), Style.MAIN)
    stay = Button("All stay", actions.GiveOrders(gang.id, turn.id, "stay"))
    shown = leaf(actions.under_orders(visit, gang), page, lambda to: ShowOrders(gang.id, to))
    if orders.ways_of(visit, gang.id):
        request = picking.PickFighters(gang.id, turn.id)
        selects = [
            Select("Choose who to order", request, [_pick(visit, each) for each in shown.items], many=True)
        ]
    else:
        selects = _errands(visit, gang, turn, list(shown.items))
    return Message(lines(text, shown.footer), [*selects, suggest, stay, *buttons, *shown.buttons])


def _warnings(visit: Visit, gang: Gang) -> list[str]:
    """Point out the two things that orders can do without seeming to."""
    ways, given = orders.ways_of(visit, gang.id), orders_of(visit, gang.id)
    if ways is None or given is None:
        return []
    gangers, idle = orders.gangers(visit, gang.id), Order("stay")
    claims = {ways.start(each) for each in gangers if ways.holds_claim(each)}
    kept = {
        order.to or ways.start(each)
        for each in gangers
        if (order := given.tasks.get(each.id, idle)).task != "work"
    }
    fronts = {order.to for order in given.tasks.values() if ways.starts_a_fight(order)}
    return [f"This starts a confrontation in {spot}." for spot in fronts] + [
        f"This gives up the claim on {spot}." for spot in sorted(claims - kept)
    ]


def _pick(visit: Visit, fighter: Fighter) -> Pick:
    given = orders_of(visit, fighter.gang)
    order = given.tasks.get(fighter.id) if given else None
    about = f"{visit.catalogue.roles[fighter.role].name} in {hexes.whereabouts(visit, fighter)}"
    return Pick(fighter.id, fighter.name, about + (f" · {picking.order_text(order)}" if order else ""))


def _errands(visit: Visit, gang: Gang, turn: Turn, mine: list[Fighter]) -> list[Select]:
    """With no map there are few enough orders to give each a list of its own. Any more are in the command."""
    gangers = orders.gangers(visit, gang.id)
    tasks = [task for task in orders.open_tasks(visit, gang.id) if task != "stay"]
    return [
        Select(
            picking.TASKS[task],
            actions.GiveOrders(gang.id, turn.id, task),
            [Pick(each.id, each.name) for each in mine if task not in orders.GANGERS_ONLY or each in gangers],
            many=True,
        )
        for task in tasks[:4]
    ]


class ShowOrders(GangPage):
    def about(self, visit: Visit, gang: Gang) -> Message:
        return orders_panel(visit, gang, self.page)

    def summary(self, visit: Visit, gang: Gang) -> str:
        require_turn(visit)
        return lines(f"__{escape(gang.name)}__", orders_text(visit, gang))


@reply.register
def _(action: actions.GiveOrders, visit: Visit) -> Message:
    return orders_panel(visit, visit.get(Gang, visit.last(orders.OrdersGiven).gang))


@reply.register
def _(action: picking.OrderParty, visit: Visit) -> Message:
    if action.picked == (picking.MORE,):
        return picking.party_panel(visit, action.party(visit), action.further())
    return orders_panel(visit, visit.get(Gang, action.gang))


@reply.register
def _(action: DeclareDone, visit: Visit) -> Message | None:
    """Done is the easiest button to press first, so say what a gang with no orders will do."""
    said = next((each.event for each in visit.told if isinstance(each.event, attendance.GangDone)), None)
    if not said or not lookup.is_insider(visit, said.gang) or require_turn(visit).phase != "assessment":
        return None
    if (given := orders_of(visit, said.gang)) is None or given.tasks:
        return None
    return Message(
        f"{_without_orders(visit, said.gang)} You can give orders until Assessment closes.",
        [Button("Orders", ShowOrders(said.gang), Style.MAIN)],
    )
