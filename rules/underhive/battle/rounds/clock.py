"""The turn clock, and the hours in which it lets each player sleep."""

from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from rules.bounds import HourOfDay
from rules.play import DAY, HOUR
from rules.references import Owner, SafeText
from rules.state import Record, State

STEP = HOUR // 4
# After quiet hours, a player has this long before the clock can run out.
GRACE = 2 * HOUR
LONGEST_QUIET = 16


class QuietHours(Record, tag="QuietHours"):
    """A member's quiet hours, from the hour `start` to the hour `end` in her own time zone."""

    parent_field = "member"
    member: Owner
    zone: SafeText
    start: HourOfDay
    end: HourOfDay

    def cover(self, at: int) -> bool:
        hour = datetime.fromtimestamp(at, ZoneInfo(self.zone)).hour
        return (hour - self.start) % 24 < (self.end - self.start) % 24


def quiet_hours(state: State, members: Iterable[int | None]) -> list[QuietHours]:
    return [each for member in dict.fromkeys(members) if member for each in state.under(QuietHours, member)]


def _first_waking(quiet: list[QuietHours], times: range, grace: int = 0) -> int:
    """Return the first time that suits everyone. If none does, the first must serve."""
    waking = (at for at in times if not any(each.cover(at) or each.cover(at - grace) for each in quiet))
    return next(waking, times.start)


def wakes(now: int, quiet: QuietHours) -> int:
    """Return the end of the quiet hours that have begun, or else now."""
    return max(now, _first_waking([quiet], range(now - now % STEP, now + DAY, STEP)))


def runs_out(now: int, hours: int, quiet: list[QuietHours]) -> int:
    """Return when a turn clock of `hours` runs out, which is never in quiet hours nor just after them."""
    due = now + hours * HOUR
    return _first_waking(quiet, range(due, due + DAY, STEP), GRACE)


def reminder(now: int, due: int, quiet: list[QuietHours]) -> int:
    """Return when to remind: with a quarter of the time left, or near that when all are awake."""
    wanted = due - (due - now) // 4
    earlier = _first_waking(quiet, range(wanted, (now + due) // 2, -STEP))
    return _first_waking(quiet, range(earlier, due, STEP))
