"""Things that happen when a time comes."""

from dataclasses import replace
from typing import Any

from rules.play import Play
from rules.state import Attached, Record, State
from rules.tagged import Tagged

# A time that never comes. During a pause, each deadline is as far past it as it has left to run.
NEVER = 10**12


class Alarm(Tagged):
    """What a deadline does."""

    def ring(self, play: Play[Any], subject: int) -> None:
        raise NotImplementedError

    def resume(self, play: Play[Any], subject: int) -> None:
        """Say again what is being waited for, now that an undo has brought this alarm back."""


class Deadline(Attached):
    """An alarm for `subject`, set `span` seconds ahead."""

    table = "deadlines"

    alarm: Alarm
    at: int
    span: int
    scene: str | None

    def resume(self, play: Play[Any]) -> None:
        if is_paused(play) and self.at < NEVER:
            play.put(replace(self, at=NEVER + self.span))
        with play.within(self.scene):
            self.alarm.resume(play, self.subject)


class Pause(Record):
    """While there is one, nothing lapses. Undoing it would strand the deadlines that were set meanwhile."""

    undoable = False


def is_paused(state: State) -> bool:
    return bool(state.all(Pause))


def zero(play: Play[Any]) -> int:
    """Give the time that deadlines are counted from."""
    return NEVER if is_paused(play) else play.now


def pause(play: Play[Any]) -> None:
    play.put(Pause(play.new_id()))
    _move_all(play, NEVER - play.now)


def unpause(play: Play[Any]) -> None:
    for record in list(play.all(Pause)):
        play.drop(record)
    _move_all(play, play.now - NEVER)


def _move_all(play: Play[Any], seconds: int) -> None:
    """One that was overdue is due at once."""
    for deadline in list(play.all(Deadline)):
        play.put(replace(deadline, at=max(zero(play), deadline.at + seconds)))
        play.stirred |= {deadline.scene} if deadline.scene else set()


def schedule(play: Play[Any], subject: Record, alarm: Alarm, span: int) -> Deadline:
    return play.put(
        Deadline(play.new_id(), subject.id, subject.scope, alarm, zero(play) + span, span, play.scene)
    )


def cancel(state: State, subject: Record) -> None:
    for deadline in state.under(Deadline, subject.id):
        state.drop(deadline)


def due(state: State, subject: Record, alarm: Alarm) -> int | None:
    """Give the time at which this alarm will ring, if it is set."""
    return next((each.at for each in state.under(Deadline, subject.id) if each.alarm == alarm), None)


def ring(play: Play[Any], deadline: Deadline) -> None:
    play.drop(deadline)
    with play.within(deadline.scene):
        deadline.alarm.ring(play, deadline.subject)
