"""A turn's status post, and the question that the GM is asked before closing a phase early."""

from bot.core.dispatch import case_of
from bot.games.underhive.context import Context
from bot.games.underhive.sector import actions
from bot.games.underhive.sector.maps.pages import map_button
from bot.games.underhive.sector.orders.panels import ShowOrders
from bot.games.underhive.sector.words import deadline
from bot.games.underhive.words import name_of
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.rendering import StatusPost, render_reply
from bot.ui.text import escape, listing, small
from rules.underhive.records import Gang
from rules.underhive.sector import attendance, pace, turns
from rules.underhive.sector.action import tabletop
from rules.underhive.sector.bot_records import is_bot
from rules.underhive.sector.records import (
    PHASES,
    Confrontation,
    Turn,
    away_of,
    orders_of,
    require_turn,
    unsettled,
)
from rules.underhive.sector.season_records import season_of, turns_after


@case_of(render_reply)
def reply_to_advance_phase(action: actions.AdvancePhase, ctx: Context) -> Message | None:
    if ctx.events:
        return None
    turn = require_turn(ctx)
    phase, late = turn.phase.title(), [escape(gang.name) for gang in actions.waiting_for(ctx, turn)]
    contested = unsettled(ctx) if turn.phase == "action" else []
    unfought = sorted({each.spot for each in contested})
    injured = [name_of(ctx, each.subject) for each in actions.shifts_cut_short(ctx, turn)]
    text = lines(
        f"{phase} was opened a moment ago, and not by you." if actions.opened_by_another(ctx, turn) else "",
        f"Yet to answer: {listing(late)}." if late else "",
        "Each of them will get the absence D12." if late and turn.phase == "assessment" else "",
        f"Yet to be settled: {listing(unfought)}." if unfought else "",
        (_if_closed(ctx, each) for each in contested),
        f"The injuries of {listing(injured)} will stand as rolled, with no shift." if injured else "",
    )
    close = actions.AdvancePhase(now=True, turn=turn.id, phase=turn.phase)
    return Message(text, [Button(f"Close {phase} anyway", close, Style.DANGER)])


def _if_closed(ctx: Context, confrontation: Confrontation) -> str:
    """Return what closing Action would do to a confrontation's report or battle."""
    report = tabletop.waiting(ctx, confrontation)
    if report is None:
        return f"The battle for {confrontation.spot} will end as a draw." if confrontation.battle else ""
    if not isinstance(report.question, tabletop.ConfirmReport):
        return (
            f"The disputed report from {confrontation.spot} will fall, "
            "and this turn counts for no claim there."
        )
    result = report.question.result
    outcome = f"{name_of(ctx, result.winner)} won" if result.winner else "a draw"
    out = listing(name_of(ctx, id) for id in result.out)
    injuries = f", with serious injuries for {out}, which can kill" if result.out else ""
    return f"**The unanswered report from {confrontation.spot} will be confirmed:** {outcome}{injuries}."


def _status(ctx: Context, turn: Turn, *, detailed: bool) -> str:
    if turn.over:
        return lines(f"## Turn {turn.number}", "This turn is over.")
    phases = " › ".join(f"**{each.title()}**" if each == turn.phase else each.title() for each in PHASES)
    late = pace.unanswered(ctx, turn)
    gangs = (
        f"{escape(gang.name)}: {_progress(ctx, turn, gang, late, detailed)}"
        for gang in attendance.players_gangs(ctx)
    )
    remaining = PHASES[PHASES.index(turn.phase) :]
    held = f"The GM is holding {turn.held.title()}." if turn.held and turn.held in remaining else ""
    return lines(_heading(ctx, turn), small(phases), deadline(turns.closes(ctx, turn)), held, gangs)


def _heading(ctx: Context, turn: Turn) -> str:
    season, after = season_of(ctx), turns_after(ctx, turn.number)
    if after is None:
        return f"## Turn {turn.number}"
    place = turn.number - season.first_turn + 1
    if season.number == 1:
        return f"## Turn {place} of {place + after}"
    return f"## Turn {turn.number} · {place} of {place + after} in season {season.number}"


def _progress(ctx: Context, turn: Turn, gang: Gang, late: list[Gang], detailed: bool) -> str:
    """Return a gang's progress. Unless `detailed`, giving orders doesn't change it, which saves an edit."""
    if is_bot(ctx, gang.id):
        return "bot"
    given = orders_of(ctx, gang.id)
    if given is None and away_of(ctx, gang.id):
        return "away"
    if given is None:
        return "no word yet" if detailed else "not done yet"
    if given.absence or given.away:
        return "absent" if given.absence else "away"
    if given.done == turn.phase:
        return "done"
    if turn.phase == "assessment":
        return "orders in" if detailed else "not done yet"
    if turn.phase == "movement":
        return "orders in"
    return "not done yet" if gang in late else "nothing to decide"


def turn_status(ctx: Context, id: int) -> StatusPost:
    turn = ctx.get(Turn, id)
    orders, details = Button("Orders", ShowOrders(), Style.MAIN), Button("Details", ShowTurnStatus(id))
    buttons = [] if turn.over else [orders, *map_button(ctx), details]
    message = Message(_status(ctx, turn, detailed=False), buttons)
    return StatusPost(f"Turn {turn.number} · {ctx.campaign.name}", message)


class ShowTurnStatus(Page, tag="ShowTurnStatus"):
    turn: int

    def show(self, ctx: Context) -> Message:
        return Message(_status(ctx, ctx.get(Turn, self.turn), detailed=True))
