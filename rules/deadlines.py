"""Things that happen when a time comes."""

from typing import Any

from rules.play import Play
from rules.state import Record, State
from rules.tagged import Tagged


class Alarm(Tagged):
    """What a deadline does."""

    def ring(self, play: Play[Any], subject: int) -> None:
        raise NotImplementedError

    def resume(self, play: Play[Any], subject: int) -> None:
        """Say again what is being waited for, now that an undo has brought this alarm back."""


class Deadline(Record):
    """An alarm for `subject`, set `span` seconds ahead. It counts in the history of `history`."""

    table = "deadlines"

    subject: int
    history: int
    alarm: Alarm
    at: int
    span: int
    scene: str | None

    @property
    def parent(self) -> int:
        return self.subject

    @property
    def scope(self) -> int:
        return self.history

    def resume(self, play: Play[Any]) -> None:
        with play.within(self.scene):
            self.alarm.resume(play, self.subject)


def schedule(play: Play[Any], subject: Record, alarm: Alarm, span: int) -> Deadline:
    return play.put(
        Deadline(play.new_id(), subject.id, subject.scope, alarm, play.now + span, span, play.scene)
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
