"""Things that happen when a time comes."""

from dataclasses import replace
from typing import Any, ClassVar, Literal

from rules.bounds import Moment, Scene, Signed
from rules.play import Play
from rules.state import FIRST_SECRET_ID, Attached, Record, State
from rules.tagged import Tagged

# A time that never comes. During a pause, each deadline is as far past it as it has left to run.
NEVER = 10**12

# Why the clock stands still: the GM says so, the table can't see the game, or nobody is playing.
Reason = Literal["gm", "unseen", "asleep"]


class Alarm(Tagged, tag="Alarm"):
    """What a deadline does."""

    # It only posts, and nobody loses anything when it fires.
    reminds: ClassVar[bool] = False
    # False for a clock that whatever is posted sets going, and which an undo should leave alone.
    undoable: ClassVar[bool] = True

    def fire(self, play: Play[Any], subject: int) -> None:
        raise NotImplementedError

    def resume(self, play: Play[Any], subject: int) -> None:
        """Say again what is being waited for, now that an undo has brought this alarm back."""


class Deadline(Attached, tag="Deadline"):
    """An alarm for `subject`, set `span` seconds ahead."""

    table = "deadlines"

    alarm: Alarm
    at: Moment
    span: Signed
    scene: Scene | None

    def resume(self, play: Play[Any]) -> None:
        if is_paused(play) and self.at < NEVER:
            play.put(replace(self, at=NEVER + self.span))
        with play.within(self.scene):
            self.alarm.resume(play, self.subject)


class Pause(Record, tag="Pause"):
    """A pause of all deadlines. It can't be undone, which would strand those set during it."""

    undoable = False

    reason: Reason = "gm"
    since: int = 0


def is_paused(state: State, reason: Reason | None = None) -> bool:
    """Whether the clock stands still for this reason, or with none given, for any."""
    return any(reason in (None, each.reason) for each in state.all(Pause))


def next_due(state: State) -> int | None:
    """Return the time of the first deadline that is more than a reminder, unless the clock is paused."""
    running = (each for each in state.all(Deadline) if each.at < NEVER and not each.alarm.reminds)
    return min((each.at for each in running), default=None)


def clock_origin(play: Play[Any]) -> int:
    """Return the time that deadlines are counted from."""
    return NEVER if is_paused(play) else play.now


def pause(play: Play[Any], reason: Reason = "gm", *, since: int | None = None) -> None:
    """Stop the clock. Each deadline keeps the time that it had left at `since`, or else now."""
    running, since = not is_paused(play), since or play.now
    play.put(Pause(play.new_id(), reason, since))
    if running:
        _move_all(play, NEVER - since)


def unpause(play: Play[Any], reason: Reason | None = None) -> None:
    """End the pause for one reason, or all of them. The clock runs again once none is left."""
    ended = [each for each in play.all(Pause) if reason in (None, each.reason)]
    play.drop(*ended)
    if ended and not is_paused(play):
        _move_all(play, play.now - NEVER)


def _move_all(play: Play[Any], seconds: int) -> None:
    """Move every deadline. One that was overdue becomes due at once."""
    for deadline in list(play.all(Deadline)):
        play.put(replace(deadline, at=max(clock_origin(play), deadline.at + seconds)))
        play.mark_changed(deadline.scene)


def schedule(play: Play[Any], subject: Record, alarm: Alarm, span: int) -> Deadline:
    id = play.new_secret_id() if subject.id >= FIRST_SECRET_ID else play.new_id()
    return play.put(
        Deadline(id, subject.id, subject.scope, alarm, clock_origin(play) + span, span, play.scene)
    )


def cancel(state: State, subject: Record) -> None:
    state.drop(*state.under(Deadline, subject.id))


def due(state: State, subject: Record, alarm: Alarm) -> int | None:
    """Return the time at which this alarm will fire, if it is set."""
    return next((each.at for each in state.under(Deadline, subject.id) if each.alarm == alarm), None)


def fire_deadline(play: Play[Any], deadline: Deadline) -> None:
    play.drop(deadline)
    with play.within(deadline.scene):
        deadline.alarm.fire(play, deadline.subject)
