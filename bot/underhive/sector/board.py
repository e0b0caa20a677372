"""A turn's status post, and the question that the GM is asked before closing a phase early."""

from bot.store.visit import Visit
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.telling import BOARDS, Board, reply
from bot.ui.text import escape, listing, small
from bot.underhive.sector import actions
from bot.underhive.sector.maps.pages import map_button
from bot.underhive.sector.orders.panels import ShowOrders
from bot.underhive.sector.words import deadline
from bot.underhive.words import name_of
from rules.underhive.records import Gang
from rules.underhive.sector import attendance, turns
from rules.underhive.sector.action import confrontations, tabletop
from rules.underhive.sector.records import PHASES, Confrontation, Turn, away_of, orders_of, require_turn


@reply.register
def _(action: actions.AdvancePhase, visit: Visit) -> Message | None:
    if visit.told:
        return None
    turn = require_turn(visit)
    phase, late = turn.phase.title(), [escape(gang.name) for gang in actions.waiting_for(visit, turn)]
    clashes = confrontations.unsettled(visit) if turn.phase == "action" else []
    unfought = [each.spot for each in clashes]
    injured = [name_of(visit, each.subject) for each in actions.shifts_cut_short(visit, turn)]
    text = lines(
        f"{phase} was opened a moment ago, and not by you." * actions.opened_by_another(visit, turn),
        f"Yet to answer: {listing(late)}." * bool(late),
        "Each of them will get the absence D12." * bool(late and turn.phase == "assessment"),
        f"Yet to be settled: {listing(unfought)}." * bool(unfought),
        (_if_closed(visit, each) for each in clashes),
        f"The injuries of {listing(injured)} will stand as rolled, with no shift." if injured else "",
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


def _if_closed(visit: Visit, clash: Confrontation) -> str:
    """Say what closing Action would do to a confrontation's report or battle."""
    report = tabletop.waiting(visit, clash)
    if report is None:
        return f"The battle for {clash.spot} will end as a draw." if clash.battle else ""
    if not isinstance(report.question, tabletop.ConfirmReport):
        return f"The disputed report from {clash.spot} will fall, and this turn counts for no claim there."
    result = report.question.result
    outcome = f"{name_of(visit, result.winner)} won" if result.winner else "a draw"
    out = listing(name_of(visit, id) for id in result.out)
    injuries = f", with serious injuries for {out}, which can kill" if result.out else ""
    return f"**The unanswered report from {clash.spot} will be confirmed:** {outcome}{injuries}."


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
