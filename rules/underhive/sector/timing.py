"""The GM's hand on the turn's clock."""

from dataclasses import replace

from rules import deadlines
from rules.errors import Refusal
from rules.play import HOUR, Event
from rules.underhive.catalogue import Game
from rules.underhive.records import settings
from rules.underhive.sector import turns
from rules.underhive.sector.records import current_turn, require_turn


class ClockStopped(Event):
    """A pause lasts until the phase closes. A clock that is `off` stays off."""

    off: bool


class ClockStarted(Event):
    closes: int | None


TimingEvent = ClockStopped | ClockStarted


def extend(game: Game, seconds: int) -> None:
    turn = require_turn(game)
    if (closes := turns.closes(game, turn)) is None:
        raise Refusal("The clock is stopped, so there is no deadline to move. Start it with /sector clock.")
    if (span := closes + seconds - game.now) <= 0:
        raise Refusal("That would put the deadline in the past. Use /gm advance to close the phase now.")
    with game.within(turn.scene):
        turns.set_clock(game, turn, span, warn=deadlines.due(game, turn, turns.PhaseWarning()) is not None)
        game.tell(turns.DeadlineMoved(game.now + span))


def stop(game: Game, *, off: bool) -> None:
    turn = current_turn(game) if off else require_turn(game)
    closes = turns.closes(game, turn) if turn else None
    if not settings(game).clock or (closes is None and not off):
        raise Refusal("The clock is stopped already.")
    if turn and closes is not None:
        deadlines.cancel(game, game.put(replace(turn, paused=closes - game.now)))
    if off:
        _switch(game, on=False)
    with game.within(turn.scene if turn else None):
        game.tell(ClockStopped(off))


def start(game: Game) -> None:
    """The phase gets the time that it had left, or all of its time if it opened with the clock off."""
    turn = current_turn(game)
    if turns.closes(game, turn) if turn else settings(game).clock:
        raise Refusal("The clock is running already." if turn else "The clock will run once turn 1 opens.")
    _switch(game, on=True)
    if turn is None:
        game.tell(ClockStarted(None))
        return
    span = turns.full_span(game, turn.phase) if turn.paused is None else max(HOUR, turn.paused)
    with game.within(turn.scene):
        turns.set_clock(
            game, game.put(replace(turn, paused=None)), span, warn=(turn.paused or span) > turns.WARNING
        )
        game.tell(ClockStarted(game.now + span))


def _switch(game: Game, *, on: bool) -> None:
    old = settings(game)
    game.put(replace(old, id=old.id or game.new_id(), clock=on))
