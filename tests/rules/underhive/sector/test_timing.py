import pytest

from rules import deadlines
from rules.play import DAY, HOUR
from rules.underhive.records import Settings, settings
from rules.underhive.sector import timing, turns
from rules.underhive.sector.records import current_turn
from tests.rules.underhive.builders import new_game, told
from tests.rules.underhive.sector.builders import refused, set_turn, until, wait


def test_a_paused_clock_keeps_the_time_that_was_left(game):
    game.now += DAY
    timing.pause(game)
    game.now += 30 * DAY
    timing.start(game)
    assert turns.closes(game, current_turn(game)) == game.now + 3 * DAY


def test_a_pause_lasts_through_an_extension_and_a_change_of_phase(game):
    timing.pause(game)
    game.now += 30 * DAY
    timing.extend(game, DAY)
    until(game, "movement")
    game.now += 30 * DAY
    timing.start(game)
    assert turns.closes(game, current_turn(game)) == game.now + (4 + 1 + 1) * DAY


def test_a_clock_that_is_off_stays_off_from_phase_to_phase(game):
    timing.turn_off(game)
    until(game, "action")
    assert turns.closes(game, current_turn(game)) is None
    timing.start(game)
    assert turns.closes(game, current_turn(game)) == game.now + 7 * DAY


def alarms(game):
    """Return when the phase's reminder and its end are due."""
    return [
        deadlines.due(game, current_turn(game), each) for each in (turns.PhaseWarning(), turns.PhaseEnds())
    ]


def test_an_extension_moves_the_deadline_and_its_reminder(game):
    game.now = HOUR
    timing.extend(game, DAY)
    assert (alarms(game), told(game, turns.DeadlineMoved)) == (
        [4 * DAY, 5 * DAY],
        [turns.DeadlineMoved(5 * DAY)],
    )
    assert not told(game, turns.DeadlineMoved)[0].overtime


def test_an_extension_brings_no_second_reminder(game):
    wait(game, 3 * DAY)
    timing.extend(game, DAY)
    assert alarms(game) == [None, 5 * DAY]


def test_a_deadline_can_be_brought_forward_but_not_to_now(game):
    refused("in the past", timing.extend, game, -4 * DAY)
    timing.extend(game, 1 - 4 * DAY)
    assert turns.closes(game, current_turn(game)) == 1


@pytest.mark.parametrize(("seconds", "overtime"), [(1, False), (0, True), (-1, True)])
def test_only_more_time_ends_overtime(game, seconds, overtime):
    set_turn(game, overtime=True)
    timing.extend(game, seconds)
    assert current_turn(game).overtime == overtime


@pytest.mark.parametrize(("stop", "off"), [(timing.pause, False), (timing.turn_off, True)])
def test_the_clock_stops_once_and_starts_with_the_time_that_was_left(game, stop, off):
    refused("running already", timing.start, game)
    game.now = DAY
    stop(game)
    refused("already", stop, game)
    game.now = 10 * DAY
    timing.start(game)
    assert told(game, timing.TimingEvent) == [timing.ClockStopped(off), timing.ClockStarted(13 * DAY)]
    assert (alarms(game), settings(game).clock) == ([12 * DAY, 13 * DAY], True)


@pytest.mark.parametrize(
    ("left", "span", "reminds"), [(60, HOUR, False), (DAY, DAY, False), (DAY + 1, DAY + 1, True)]
)
def test_a_clock_that_is_turned_on_gives_at_least_an_hour_and_no_reminder_within_a_day(
    game, left, span, reminds
):
    game.now = 4 * DAY - left
    timing.turn_off(game)
    refused("clock is off", timing.extend, game, DAY)
    timing.start(game)
    reminder, end = alarms(game)
    assert (end - game.now, reminder is not None) == (span, reminds)


def test_the_clock_can_be_set_before_the_first_turn():
    game = new_game()
    refused("once turn 1 opens", timing.start, game)
    timing.turn_off(game)
    timing.start(game)
    assert (told(game, timing.ClockStarted), len(game.all(Settings))) == ([timing.ClockStarted(None)], 1)


def test_a_phase_can_be_held_until_it_is_over(game):
    refused("No phase", timing.hold, game, None)
    timing.hold(game, "assessment")
    refused("Assessment is held already", timing.hold, game, "assessment")
    until(game, "action")
    refused("Movement is over", timing.hold, game, "movement")


def test_a_held_assessment_closes_as_soon_as_the_hold_is_lifted(game, cats, vex):
    timing.hold(game, "assessment")
    turns.say_done(game, cats)
    assert current_turn(game).phase == "assessment"
    timing.hold(game, None)
    assert (current_turn(game).phase, [each.phase for each in told(game, timing.PhaseHeld)]) == (
        "movement",
        ["assessment", None],
    )
