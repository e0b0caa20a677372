"""How orders, standing orders and absences read."""

from bot.core.dispatch import case_of
from bot.games.underhive.context import View
from bot.games.underhive.gangs.actions import PostBail
from bot.games.underhive.sector.orders import panels
from bot.games.underhive.sector.words import ROUTINES
from bot.ui.messages import Button, Message, lines
from bot.ui.rendering import render_event
from bot.ui.text import applicable, count, listing
from rules.underhive.sector import closing
from rules.underhive.sector.assessment import absence, away, orders

ABSENCES = {
    "joyride": "Joyride",
    "lazy_weekend": "Lazy Weekend",
    "itchy_feet": "Itchy Feet",
    "old_grind": "The Old Grind",
    "motivated": "Motivated",
    "rumors": "Rumors",
}


@case_of(render_event)
def show_away_event(event: away.AwayEvent, view: View) -> str:
    if isinstance(event, away.CameBack):
        return f"{view.name(event.gang)} is no longer on standing orders."
    until = f"the end of turn {event.until}" if event.until else "you use /away with back"
    return lines(
        f"{view.name(event.gang)} will {ROUTINES[event.routine]}, in any turn that it gives no orders.",
        f"That holds until {until}.",
        "The autopilot may fight its confrontations." if event.autopilot else "",
    )


@case_of(render_event)
def show_orders_given(event: orders.OrdersGiven, view: View) -> str:
    if view.live and view.recorded.audience is not None:
        return ""
    tasks = panels.tasks_text(view.ctx, event.tasks)
    return lines(f"Orders for {view.name(event.gang)}:", tasks, view.words and f"> {view.words}")


@case_of(render_event)
def show_orders_revealed(event: closing.OrdersRevealed, view: View) -> str:
    heading = f"__{view.name(event.gang)}__" + (", on standing orders" if event.away else "")
    return lines(heading, panels.tasks_text(view.ctx, event.tasks) or "Everyone stays put.")


@case_of(render_event)
def show_absence_event(event: absence.AbsenceEvent, view: View) -> str | Message:
    if isinstance(event, absence.Bailed):
        return f"{view.names(event.fighters)}: out of the cells, for {count(event.credits, 'credit')}."
    effects = {
        f"{count(event.workers, 'Ganger')} at work": event.workers,
        f"{count(event.scouts, 'Ganger')} scouting": event.scouts,
        f"{count(event.returning, 'Ganger')} on the way home": event.returning,
        "+1 on ammo rolls in its next battle this turn": event.result == "rumors",
        f"{view.names(event.jailed)} in the cells, at {event.bail} each to bail": event.jailed,
    }
    shown = applicable(effects)
    # The D12 is in the text already.
    view.dice_shown = len(view.recorded.rolls) == 1
    text = lines(
        f"**{view.name(event.gang)}** gave no word. D12 {event.roll}: **{ABSENCES[event.result]}**",
        f"{listing(shown)}." if shown else "Nobody works.",
    )
    return Message(text, [Button("Pay bail", PostBail(event.gang))] if event.jailed else [])
