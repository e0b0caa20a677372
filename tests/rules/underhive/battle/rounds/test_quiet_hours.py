"""The hours in which the clock lets a player sleep. Times are hours after a midnight in UTC."""

import pytest

from rules.play import HOUR
from rules.underhive.battle.rounds import clock
from rules.underhive.battle.rounds.clock import QuietHours

NIGHT = QuietHours(1, 1, "UTC", 22, 8)


@pytest.mark.parametrize(
    ("start", "end", "hours"),
    [(22, 2, [0, 1, 22, 23]), (0, 2, [0, 1]), (23, 0, [23]), (9, 12, [9, 10, 11]), (5, 5, [])],
)
def test_quiet_hours_include_their_start_and_not_their_end(start, end, hours):
    assert [hour for hour in range(24) if QuietHours(1, 1, "UTC", start, end).cover(hour * HOUR)] == hours


@pytest.mark.parametrize(
    ("hour", "wakes"), [(3.1, 8), (7.9, 8), (8, 8), (12.1, 12.1), (21.9, 21.9), (22, 32)]
)
def test_she_wakes_as_they_end_or_is_awake_already(hour, wakes):
    assert clock.wakes(round(hour * HOUR), NIGHT) == round(wakes * HOUR)


@pytest.mark.parametrize(("hours", "due"), [(21, 21), (22, 34), (33, 34), (34, 34)])
def test_the_clock_runs_out_no_sooner_than_two_hours_after_them(hours, due):
    assert clock.runs_out(0, hours, [NIGHT]) == due * HOUR


def test_if_no_hour_suits_everyone_the_clock_runs_as_usual():
    assert clock.runs_out(0, 48, [NIGHT, QuietHours(2, 2, "UTC", 8, 22)]) == 48 * HOUR


@pytest.mark.parametrize(("start", "due", "reminder"), [(9, 21, 18), (12, 34, 32), (4, 34, 21.75)])
def test_a_reminder_comes_early_to_miss_them_but_not_in_the_first_half_of_her_time(start, due, reminder):
    assert clock.reminder(start * HOUR, due * HOUR, [NIGHT]) == reminder * HOUR
