from rules.play import DAY
from rules.underhive.sector import timing, turns
from rules.underhive.sector.records import current_turn
from tests.rules.underhive.sector.builders import until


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
