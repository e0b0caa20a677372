"""How campaign turns and their clock read."""

from bot.core.dispatch import case_of
from bot.games.underhive.context import View
from bot.games.underhive.sector import actions
from bot.games.underhive.sector.confrontations.panels import ShowConfrontation
from bot.games.underhive.sector.mail.panels import ShowMail
from bot.games.underhive.sector.maps.pages import ShowMap, map_button, recorded_picture
from bot.games.underhive.sector.orders.panels import ShowOrders
from bot.games.underhive.sector.reports import ShowReport
from bot.games.underhive.sector.seasons.standings import countdown
from bot.games.underhive.sector.trade.panels import ShowTrade
from bot.games.underhive.sector.words import deadline
from bot.ui.messages import Button, Message, Style, lines
from bot.ui.rendering import render_event
from bot.ui.text import listing, when
from rules.underhive.sector import attendance, open_injuries, timing, turns
from rules.underhive.sector.records import Confrontation

PHASE_HINTS = {
    "assessment": "Give your orders. A gang that gives no word gets the absence D12.",
    "movement": "Orders take effect. If every gang presses Done, Action opens early.",
    "action": "Fight your battles, then press Done.",
    "consolidation": "Your report is ready. Trade, hire and advance, then press Done.",
}
BRISK_HINTS = {
    "assessment": "Press Orders for your report, trade and orders.",
    "movement": "Orders have taken effect, and the GM is holding the turn here.",
    "action": "Settle each confrontation, or press Done. The turn goes on once the fighting is over.",
    "consolidation": "Shift the injuries that you dealt, or press Done to let them stand.",
}


@case_of(render_event)
def show_turn_event(event: turns.TurnEvent | attendance.GangDone, view: View) -> str | Message:
    match event:
        case turns.PhaseOpened():
            return Message(_opening(event, view), _buttons(event, view))
        case turns.PhaseClosing():
            late = f"Yet to answer: {view.names(event.gangs)}."
            late += f" {event.phase.title()} closes {when(event.closes)}."
            return Message(" ".join([*map(view.ping, event.players), late]), _buttons(event, view))
        case turns.MapUpdated():
            return _after_movement(event, view)
        case turns.HeldOpen():
            what = listing(sorted(set(event.spots))) if event.spots else "a battle"
            text = f"Action stays open for {what}. Once that is settled, press Done to close it early."
            return Message(text, [Button("Done", actions.DeclareDone(None, event.turn, "action"))])
        case turns.DeadlineMoved(overtime=True):
            return (
                f"A tabletop report has yet to be settled, so Action stays open until {when(event.closes)}."
            )
        case turns.DeadlineMoved():
            return f"{view.author} moves the deadline to {when(event.closes)}."
        case attendance.GangDone():
            return f"{view.name(event.gang)} is done with {event.phase.title()}."


@case_of(render_event)
def show_shifts_closed(event: open_injuries.ShiftsClosed, view: View) -> str:
    return f"No shift was chosen in time for {view.names(event.fighters)}, so the injury stands as rolled."


def _opening(event: turns.PhaseOpened, view: View) -> str:
    """Word a phase's opening. A brisk turn opens with its event, so this is a line and not a heading."""
    title, calls = f"Turn {event.number}: {event.phase.title()}", list(map(view.ping, event.players))
    warning = countdown(event.turns_left) if event.phase == "assessment" else ""
    if event.brisk:
        call = " ".join(filter(None, [f"**{title}.**", *calls, BRISK_HINTS[event.phase], warning]))
        return lines(call, deadline(event.closes))
    hint = " ".join([*calls, PHASE_HINTS[event.phase]])
    return lines(f"### {title}", hint, warning, deadline(event.closes))


def _after_movement(event: turns.MapUpdated, view: View) -> Message:
    rows = (
        f"- **{spot}** {view.name(attacker)} against {view.name(defender)}"
        for spot, attacker, defender in event.confrontations
    )
    drawn = recorded_picture(view, f"turn {event.known_map.turn}", event.known_map)
    return Message(lines("### The sector after Movement", rows), [Button("My map", ShowMap())], drawn)


def _buttons(event: turns.PhaseOpened | turns.PhaseClosing, view: View) -> list[Button]:
    done, mapped = Button("Done", actions.DeclareDone(None, event.turn, event.phase)), map_button(view.ctx)
    match event.phase:
        case "assessment":
            return [Button("Orders", ShowOrders(), Style.MAIN), *mapped, done]
        case "movement" if mapped:
            return [Button("What we found", ShowMail(), Style.MAIN), *mapped, done]
        case "action" if view.ctx.all(Confrontation):
            return [Button("Confrontations", ShowConfrontation(), Style.MAIN), done]
        case "consolidation":
            return [Button("Report", ShowReport(), Style.MAIN), Button("Trade", ShowTrade()), done]
    return [done]


@case_of(render_event)
def show_timing_event(event: timing.TimingEvent | timing.PhaseHeld, view: View) -> str:
    gm = view.author
    match event:
        case timing.ClockStarted():
            return f"{gm} starts the clock." + (f" {deadline(event.closes)}" if event.closes else "")
        case timing.ClockStopped(off=True):
            return f"{gm} turns the clock off. A phase closes when every gang is done, or the GM says so."
        case timing.ClockStopped():
            return f"{gm} pauses the clock. No phase, battle turn or choice lapses until it runs again."
        case timing.PhaseHeld() if event.phase:
            return f"{gm} holds {event.phase.title()}. It stays open until its deadline, or /gm advance."
        case timing.PhaseHeld():
            return f"{gm} lifts the hold."
