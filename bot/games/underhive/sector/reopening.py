"""Telling the players when an undo has opened a phase again."""

from bot.core.dispatch import case_of
from bot.games.underhive.context import Context, View
from bot.games.underhive.sector.orders.panels import ShowOrders
from bot.ui.messages import Button, Message, Style
from bot.ui.rendering import render_event
from rules.audience import Member
from rules.play import Event
from rules.underhive.sector.records import Phase, Turn, current_turn


class PhaseReopened(Event, tag="PhaseReopened"):
    number: int
    phase: Phase
    players: tuple[int, ...]


def announce(ctx: Context) -> None:
    """Call the players if what has just been undone is the close of a phase."""
    if (turn := current_turn(ctx)) is None:
        return
    changes = ((old, new) for old, new in ctx.changes() if isinstance(old, Turn))
    if any(not isinstance(new, Turn) or old.phase != new.phase for old, new in changes):
        players = tuple(each.id for each in ctx.all(Member) if each.teams and each.user > 0)
        with ctx.within(turn.scene):
            ctx.emit(PhaseReopened(turn.number, turn.phase, players))


@case_of(render_event)
def show_phase_reopened(event: PhaseReopened, view: View) -> Message:
    news = f"**Turn {event.number}: {event.phase.title()} is open again.**"
    orders = ["Orders can be changed."] if event.phase == "assessment" else []
    text = " ".join([news, *orders, *map(view.ping, event.players)])
    return Message(text, [Button("Orders", ShowOrders(), Style.MAIN)])
