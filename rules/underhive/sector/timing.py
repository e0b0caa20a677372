"""The GM's control of the clock. A pause holds every deadline; turning it off affects only phases."""

from dataclasses import replace

from rules import deadlines
from rules.errors import Refusal
from rules.play import HOUR, Event
from rules.underhive.catalogue import Game
from rules.underhive.records import save_settings, settings
from rules.underhive.sector import turns
from rules.underhive.sector.records import PHASES, Phase, current_turn, in_the_turn, require_turn


class ClockStopped(Event, tag="ClockStopped"):
    off: bool


class ClockStarted(Event, tag="ClockStarted"):
    """The clock was started. `closes` is None in story play, and while the phases' own clock is off."""

    closes: int | None


class PhaseHeld(Event, tag="PhaseHeld"):
    """The GM held a phase open or, with no `phase`, lifted the hold."""

    phase: Phase | None


TimingEvent = ClockStopped | ClockStarted


def extend(game: Game, seconds: int) -> None:
    turn = require_turn(game)
    if (left := turns.time_left(game, turn)) is None:
        raise Refusal("The clock is off, so there is no deadline to move. Start it with /sector clock.")
    if left + seconds <= 0:
        raise Refusal("That would put the deadline in the past. Use /gm advance to close the phase now.")
    if seconds > 0:
        game.put(replace(turn, overtime=False))
    with game.within(turn.scene):
        warn = deadlines.due(game, turn, turns.PhaseWarning()) is not None
        turns.set_clock(game, turn, left + seconds, warn=warn)
        game.emit(turns.DeadlineMoved(deadlines.clock_origin(game) + left + seconds))


def hold(game: Game, phase: Phase | None) -> None:
    """Keep one of this turn's phases from closing early or, with none, lift the hold."""
    turn = require_turn(game)
    if phase and PHASES.index(phase) < PHASES.index(turn.phase):
        raise Refusal(f"This turn's {phase.title()} is over. Hold it once the next turn has opened.")
    if phase == turn.held:
        raise Refusal(f"{phase.title()} is held already." if phase else "No phase is being held.")
    game.put(replace(turn, held=phase))
    _announce(game, PhaseHeld(phase))
    turns.stop_waiting(game)


def pause(game: Game) -> None:
    if deadlines.is_paused(game, "gm"):
        raise Refusal("The clock is paused already.")
    deadlines.pause(game)
    _announce(game, ClockStopped(off=False))


def turn_off(game: Game) -> None:
    if not settings(game).clock:
        raise Refusal("The clock is off already.")
    if turn := current_turn(game):
        deadlines.cancel(game, game.put(replace(turn, left=turns.time_left(game, turn))))
    save_settings(game, replace(settings(game), clock=False))
    _announce(game, ClockStopped(off=True))


def start(game: Game) -> None:
    """End a pause, or else turn the clock on, with the time that the phase had left or all of its time."""
    turn = current_turn(game)
    if deadlines.is_paused(game):
        deadlines.unpause(game)
    elif settings(game).clock:
        raise Refusal("The clock is running already." if turn else "The clock will run once turn 1 opens.")
    else:
        save_settings(game, replace(settings(game), clock=True))
        if turn:
            span = turns.full_span(game, turn.phase) if turn.left is None else max(HOUR, turn.left)
            with game.within(turn.scene):
                turns.set_clock(game, game.put(replace(turn, left=None)), span, warn=span > turns.WARNING)
    _announce(game, ClockStarted(turns.closes(game, turn) if turn else None))


def _announce(game: Game, event: Event) -> None:
    with in_the_turn(game):
        game.emit(event)
