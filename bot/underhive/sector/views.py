"""How campaign turns, absences and income read."""

from bot.ui.messages import Button, Message, Style, lines
from bot.ui.telling import Voice, tell
from bot.ui.text import count, listing, when
from bot.underhive import words
from bot.underhive.gangs.actions import PostBail
from bot.underhive.sector import actions, panels
from bot.underhive.sector.clashes.panels import ShowConfrontation
from bot.underhive.sector.mail.panels import ShowMail
from bot.underhive.sector.maps.pages import ShowMap, map_button
from bot.underhive.sector.maps.picture import SectorPicture
from bot.underhive.sector.reports import EXTRAS, ShowReport, report_text
from bot.underhive.sector.trade.panels import ShowTrade
from rules.underhive.sector import attendance, timing, turns
from rules.underhive.sector.assessment import absence, away, closing, orders
from rules.underhive.sector.consolidation import ending, income
from rules.underhive.sector.records import Confrontation

PHASE_HINTS = {
    "assessment": "Give your orders. A gang that gives no word gets the absence D12.",
    "movement": "Orders take effect. If every gang presses Done, Action opens early.",
    "action": "Fight your battles, then press Done.",
    "consolidation": "Your report is ready. Trade, hire and advance, then press Done.",
}
ABSENCES = {
    "joyride": "Joyride",
    "lazy_weekend": "Lazy Weekend",
    "itchy_feet": "Itchy Feet",
    "old_grind": "The Old Grind",
    "motivated": "Motivated",
    "rumors": "Rumors",
}
ROUTINES = {
    "hold": "work its territory and hold its claims",
    "expand": "work, hold its claims, and scout and claim free land",
    "repeat": "hold its claims and repeat its last errands",
}


@tell.register
def _(event: turns.TurnEvent, voice: Voice) -> str | Message:
    match event:
        case turns.PhaseOpened():
            hint = " ".join([*map(voice.call, event.players), PHASE_HINTS[event.phase]])
            text = lines(
                f"### Turn {event.number}: {event.phase.title()}", hint, panels.deadline(event.closes)
            )
            return Message(text, _buttons(event, voice))
        case turns.PhaseClosing():
            late = f"Yet to answer: {voice.names(event.gangs)}."
            late += f" {event.phase.title()} closes {when(event.closes)}."
            return Message(" ".join([*map(voice.call, event.players), late]), _buttons(event, voice))
        case turns.MapUpdated():
            return _after_movement(event, voice)
        case turns.HeldOpen():
            what = listing(event.spots) if event.spots else "a battle"
            text = f"Action stays open for {what}. Once that is settled, press Done to close it early."
            return Message(text, [Button("Done", actions.DeclareDone(None, event.turn, "action"))])
        case turns.DeadlineMoved(overtime=True):
            return (
                f"A tabletop report has yet to be answered, so Action stays open until {when(event.closes)}."
            )
        case turns.DeadlineMoved():
            return f"{voice.author} moves the deadline to {when(event.closes)}."


@tell.register
def _(event: ending.TurnClosed, voice: Voice) -> str:
    rows = (
        f"{place}. {voice.name(gang)}: rating {score:,} · {count(lands, 'territory', 'territories')}"
        for place, (gang, score, lands) in enumerate(event.standings, 1)
    )
    return lines(f"### Standings after turn {event.number}", rows)


def _after_movement(event: turns.MapUpdated, voice: Voice) -> Message:
    rows = (
        f"- **{spot}** {voice.name(attacker)} against {voice.name(defender)}"
        for spot, attacker, defender in event.confrontations
    )
    drawn = SectorPicture(
        f"{voice.visit.campaign.name} · turn {event.survey.turn}", event.survey.named(voice.visit.named)
    )
    return Message(lines("### The sector after Movement", rows), [Button("My map", ShowMap())], drawn)


def _buttons(event: turns.PhaseOpened | turns.PhaseClosing, voice: Voice) -> list[Button]:
    done, mapped = Button("Done", actions.DeclareDone(None, event.turn, event.phase)), map_button(voice.visit)
    clashes = [Button("Confrontations", ShowConfrontation(), Style.MAIN)] * bool(
        voice.visit.all(Confrontation)
    )
    return {
        "assessment": [Button("Orders", panels.ShowOrders(), Style.MAIN), *mapped, done],
        "movement": [*[Button("What we found", ShowMail(), Style.MAIN)] * bool(mapped), *mapped, done],
        "action": [*clashes, done],
        "consolidation": [Button("Report", ShowReport(), Style.MAIN), Button("Trade", ShowTrade()), done],
    }[event.phase]


@tell.register
def _(event: timing.TimingEvent, voice: Voice) -> str:
    if isinstance(event, timing.ClockStarted):
        return f"{voice.author} starts the clock." + (
            f" {panels.deadline(event.closes)}" if event.closes else ""
        )
    if event.off:
        return (
            f"{voice.author} turns the clock off. A phase closes when every gang is done, or the GM says so."
        )
    return f"{voice.author} pauses the clock. No phase, battle turn or choice lapses until it runs again."


@tell.register
def _(event: away.AwayEvent, voice: Voice) -> str:
    if isinstance(event, away.CameBack):
        return f"{voice.name(event.gang)} is no longer on standing orders."
    until = f"the end of turn {event.until}" if event.until else "you use /away with back"
    return lines(
        f"{voice.name(event.gang)} will {ROUTINES[event.routine]}, in any turn that it gives no orders.",
        f"That holds until {until}.",
        "The autopilot may fight its confrontations." * event.autopilot,
    )


@tell.register
def _(event: orders.OrdersGiven, voice: Voice) -> str:
    if voice.live and voice.told.audience is not None:
        return ""
    tasks = panels.tasks_text(voice.visit, event.tasks)
    return lines(f"Orders for {voice.name(event.gang)}:", tasks, voice.words and f"> {voice.words}")


@tell.register
def _(event: closing.OrdersRevealed, voice: Voice) -> str:
    heading = f"__{voice.name(event.gang)}__" + ", on standing orders" * event.away
    return lines(heading, panels.tasks_text(voice.visit, event.tasks) or "Everyone stays put.")


@tell.register
def _(event: attendance.GangDone, voice: Voice) -> str:
    return f"{voice.name(event.gang)} is done with {event.phase.title()}."


@tell.register
def _(event: absence.AbsenceEvent, voice: Voice) -> str | Message:
    if isinstance(event, absence.Bailed):
        return f"{voice.names(event.fighters)}: out of the cells, for {count(event.credits, 'credit')}."
    effects = {
        f"{count(event.workers, 'Ganger')} at work": event.workers,
        f"{count(event.scouts, 'Ganger')} scouting": event.scouts,
        "+1 on ammo rolls in its next battle this turn": event.result == "rumors",
        f"{voice.names(event.jailed)} in the cells, at {event.bail} each to bail": event.jailed,
    }
    text = lines(
        f"**{voice.name(event.gang)}** gave no word. D12 {event.roll}: **{ABSENCES[event.result]}**",
        listing(each for each, shown in effects.items() if shown) + "."
        if any(effects.values())
        else "Nobody works.",
    )
    return Message(text, [Button("Pay bail", PostBail(event.gang))] * bool(event.jailed))


@tell.register
def _(event: income.IncomeEvent, voice: Voice) -> str:
    lands = voice.visit.catalogue.lands
    match event:
        case income.Worked():
            land = words.called(lands, event.land)
            return f"{voice.name(event.fighter)} works the {land}: {count(event.credits, 'credit')}."
        case income.Banked():
            return f"**{voice.name(event.gang)}** {report_text(event.report)}"
        case income.Earned():
            return f"{EXTRAS[event.what]}: {count(event.credits, 'credit')}."
        case income.WentHungry():
            return f"There is no food for {voice.names(event.fighters)}: -1 Strength and Toughness."
        case income.NobodyCame():
            return f"Nobody from the {words.called(lands, event.land)} asks to join."
