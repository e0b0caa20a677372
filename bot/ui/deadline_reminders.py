"""One reminder, with a quarter of the time left, for deadlines whose rules give none of their own."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.deadlines import Alarm, Deadline, clock_origin
from rules.play import Event, Play
from rules.references import Id

# Given a deadline's subject and time, returns the event to emit, or None to stay silent.
Reminder = Callable[[Play[Any], int, int], Event | None]

# Filled when the bot is wired.
REMINDERS: dict[type[Alarm], Reminder] = {}


class Remind(Alarm, tag="Remind"):
    """A reminder of `deadline`. It has the same subject, so whatever cancels one cancels both."""

    reminds = True

    deadline: Id

    def fire(self, play: Play[Any], subject: int) -> None:
        deadline = play.find(Deadline, self.deadline)
        if deadline and deadline.at > play.now and (event := _reminder(play, deadline)):
            play.emit(event)


def _reminder(play: Play[Any], deadline: Deadline) -> Event | None:
    remind = REMINDERS.get(type(deadline.alarm))
    return remind(play, deadline.subject, deadline.at) if remind else None


def schedule_reminders(play: Play[Any]) -> None:
    """Set a reminder for each deadline that this play has made."""
    made = [id for (kind, id), old in play.before.items() if kind is Deadline and old is None]
    for deadline in filter(None, (play.find(Deadline, id) for id in made)):
        alarm, span = Remind(deadline.id), deadline.span * 3 // 4
        already_set = any(each.alarm == alarm for each in play.under(Deadline, deadline.subject))
        if not already_set and _reminder(play, deadline):
            play.put(
                replace(deadline, id=play.new_id(), alarm=alarm, at=clock_origin(play) + span, span=span)
            )
