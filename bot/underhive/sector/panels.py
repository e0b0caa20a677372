"""A turn's status post, and a gang's private orders and report."""

from collections.abc import Mapping

from bot.requests import Ref
from bot.store.visit import Visit
from bot.ui.messages import SELECT_LIMIT, Button, Message, Page, Pick, Select, Style, lines
from bot.ui.telling import BOARDS, Board, reply
from bot.ui.text import count, escape, listing, small, when
from bot.underhive import lookup, words
from bot.underhive.sector import actions
from rules.errors import Refusal
from rules.underhive.records import Gang
from rules.underhive.sector import orders, turns
from rules.underhive.sector.records import PHASES, Order, Orders, Report, Task, Turn, orders_of

TASKS: dict[Task, str] = {
    "work": "Work territory",
    "explore": "Explore",
    "rarities": "Seek rare items",
    "recruit": "Recruit",
    "stay": "Stay",
}


def tasks_text(visit: Visit, tasks: Mapping[int, Order]) -> list[str]:
    named = {
        task: [escape(visit.named(id) or "") for id in tasks if tasks[id].task == task] for task in TASKS
    }
    return [f"**{TASKS[task]}** {', '.join(names)}" for task, names in named.items() if names]


def orders_text(visit: Visit, gang: Gang) -> str:
    given = orders_of(visit, gang.id)
    if given is None:
        return "No orders yet."
    return lines(
        tasks_text(visit, given.tasks) or "Everyone stays put.", given.note and f"> {escape(given.note)}"
    )


def orders_panel(visit: Visit, gang: Gang) -> Message:
    turn, given = orders.require_turn(visit), orders_of(visit, gang.id)
    text = lines(
        f"### {escape(gang.name)}, turn {turn.number}",
        orders_text(visit, gang),
        small(f"{turn.phase.title()} closes {when(turns.closes(visit, turn))}."),
    )
    done = Button("Done", actions.DeclareDone(gang.id, turn.id, turn.phase), Style.GO)
    buttons = [done] * (given is None or given.done != turn.phase)
    if turn.phase != "assessment":
        return Message(text, [*buttons, Button("Report", ShowReport(gang.id))])
    mine, gangers = actions.under_orders(visit, gang), orders.gangers(visit, gang.id)
    selects = [
        Select(
            label,
            actions.GiveOrders(gang.id, turn.id, task),
            [Pick(each.id, each.name) for each in mine if task not in orders.GANGERS_ONLY or each in gangers][
                :SELECT_LIMIT
            ],
            many=True,
        )
        for task, label in TASKS.items()
        if task != "stay"
    ]
    suggest = Button("Suggest orders", actions.GiveOrders(gang.id, turn.id), Style.MAIN)
    return Message(
        text, [*selects, suggest, Button("All stay", actions.GiveOrders(gang.id, turn.id, "stay")), *buttons]
    )


class ShowOrders(Page):
    gang: Ref | None = None

    def show(self, visit: Visit) -> Message:
        return orders_panel(visit, lookup.own_gang(visit, self.gang))


@reply.register
def _(action: actions.GiveOrders, visit: Visit) -> Message:
    return orders_panel(visit, visit.get(Gang, visit.last(orders.OrdersGiven).gang))


def report_text(report: Report) -> str:
    upkeep = f"upkeep for {count(report.mouths, 'fighter')} takes {report.income - report.profit}"
    return f"Income {report.income}; {upkeep}; **{count(report.profit, 'credit')}** banked."


class ShowReport(Page):
    gang: Ref | None = None

    def show(self, visit: Visit) -> Message:
        gang = lookup.own_gang(visit, self.gang)
        given = next((each for each in reversed(visit.under(Orders, gang.id)) if each.report), None)
        if given is None or given.report is None:
            raise Refusal(f"{gang.name} gets its first report when a Consolidation opens.")
        rows = (
            f"{escape(visit.named(id) or '')}, {words.called(visit.catalogue.lands, land)}: {credits}"
            for id, land, credits in given.report.lines
        )
        heading = f"### {escape(gang.name)}, turn {visit.get(Turn, given.turn).number}"
        return Message(
            lines(heading, rows, report_text(given.report), small("Rare offers are in /character shop."))
        )


@reply.register
def _(action: actions.AdvancePhase, visit: Visit) -> Message | None:
    if visit.told:
        return None
    turn = orders.require_turn(visit)
    phase, late = turn.phase.title(), [escape(gang.name) for gang in actions.waiting_for(visit, turn)]
    text = lines(
        f"{phase} was opened a moment ago, and not by you." * actions.opened_by_another(visit, turn),
        f"Yet to answer: {listing(late)}." * bool(late),
        "Each of them will get the absence D12." * bool(late and turn.phase == "assessment"),
    )
    return Message(
        text, [Button(f"Close {phase} anyway", actions.AdvancePhase(True, turn.id, turn.phase), Style.DANGER)]
    )


def _status(visit: Visit, turn: Turn) -> str:
    if turn.over:
        return lines(f"## Turn {turn.number}", "This turn is over.")
    phases = " › ".join(f"**{each.title()}**" if each == turn.phase else each.title() for each in PHASES)
    gangs = (f"{escape(gang.name)}: {_standing(visit, turn, gang)}" for gang in orders.players_gangs(visit))
    return lines(f"## Turn {turn.number}", small(phases), f"Closes {when(turns.closes(visit, turn))}", gangs)


def _standing(visit: Visit, turn: Turn, gang: Gang) -> str:
    given = orders_of(visit, gang.id)
    if given is None:
        return "no word yet"
    return "absent" if given.absence else "done" if given.done == turn.phase else "orders in"


def _board(visit: Visit, id: int) -> Board:
    turn = visit.get(Turn, id)
    buttons = [Button("Orders", ShowOrders(), Style.MAIN), Button("Details", ShowTurnStatus(id))] * (
        not turn.over
    )
    return Board(f"Turn {turn.number} · {visit.campaign.name}", Message(_status(visit, turn), buttons))


BOARDS["turn"] = _board


class ShowTurnStatus(Page):
    turn: int

    def show(self, visit: Visit) -> Message:
        return Message(_status(visit, visit.get(Turn, self.turn)))
