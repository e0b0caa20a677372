"""A turn's status post, and the question that the GM is asked before closing a phase early."""

from bot.store.visit import Visit
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.telling import BOARDS, Board, reply
from bot.ui.text import escape, listing, small
from bot.underhive.sector import actions
from bot.underhive.sector.maps.pages import map_button
from bot.underhive.sector.orders.panels import ShowOrders
from bot.underhive.sector.words import deadline
from rules.underhive.records import Gang
from rules.underhive.sector import attendance, turns
from rules.underhive.sector.action import confrontations
from rules.underhive.sector.records import PHASES, Turn, away_of, orders_of, require_turn


@reply.register
def _(action: actions.AdvancePhase, visit: Visit) -> Message | None:
    if visit.told:
        return None
    turn = require_turn(visit)
    phase, late = turn.phase.title(), [escape(gang.name) for gang in actions.waiting_for(visit, turn)]
    unfought = [each.spot for each in confrontations.unsettled(visit) if turn.phase == "action"]
    text = lines(
        f"{phase} was opened a moment ago, and not by you." * actions.opened_by_another(visit, turn),
        f"Yet to answer: {listing(late)}." * bool(late),
        "Each of them will get the absence D12." * bool(late and turn.phase == "assessment"),
        f"Yet to be settled: {listing(unfought)}." * bool(unfought),
    )
    return Message(
        text,
        [
            Button(
                f"Close {phase} anyway",
                actions.AdvancePhase(now=True, turn=turn.id, phase=turn.phase),
                Style.DANGER,
            )
        ],
    )


def _status(visit: Visit, turn: Turn) -> str:
    if turn.over:
        return lines(f"## Turn {turn.number}", "This turn is over.")
    phases = " › ".join(f"**{each.title()}**" if each == turn.phase else each.title() for each in PHASES)
    gangs = (
        f"{escape(gang.name)}: {_standing(visit, turn, gang)}" for gang in attendance.players_gangs(visit)
    )
    return lines(f"## Turn {turn.number}", small(phases), deadline(turns.closes(visit, turn)), gangs)


def _standing(visit: Visit, turn: Turn, gang: Gang) -> str:
    given = orders_of(visit, gang.id)
    if given is None:
        return "away" if away_of(visit, gang.id) else "no word yet"
    if given.absence or given.away:
        return "absent" if given.absence else "away"
    if given.done == turn.phase:
        return "done"
    return "orders in" if turn.phase in ("assessment", "movement") else "not done yet"


def _board(visit: Visit, id: int) -> Board:
    turn = visit.get(Turn, id)
    buttons = [
        Button("Orders", ShowOrders(), Style.MAIN),
        *map_button(visit),
        Button("Details", ShowTurnStatus(id)),
    ]
    if turn.over:
        buttons = []
    return Board(f"Turn {turn.number} · {visit.campaign.name}", Message(_status(visit, turn), buttons))


BOARDS["turn"] = _board


class ShowTurnStatus(Page):
    turn: int

    def show(self, visit: Visit) -> Message:
        return Message(_status(visit, visit.get(Turn, self.turn)))
