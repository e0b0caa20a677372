import pytest

from rules import choices, deadlines
from rules.play import DAY, HOUR
from rules.underhive import advancement
from rules.underhive.records import Settings
from rules.underhive.sector import attendance, movement, timing, turns
from rules.underhive.sector.assessment import away
from rules.underhive.sector.consolidation import ending, income
from rules.underhive.sector.records import PHASES, current_turn
from rules.underhive.sector.season_records import season_of
from rules.underhive.sector.seasons import finale
from tests.rules.underhive.builders import change, fighter, foe, gang, member, now, told
from tests.rules.underhive.sector.builders import (
    clash,
    configure,
    fought,
    make_bot,
    mapped,
    order,
    posted,
    set_turn,
    until,
    wait,
)


def test_a_brisk_assessment_rolls_the_advances_that_are_left_and_takes_each_default(game):
    game.put(Settings(game.new_id(), pace="brisk"))
    vex = fighter(game, xp=61)
    order(game, vex, "stay")
    turns.advance(game, by=None)
    assert (advancement.advances_due(now(game, vex), game.catalogue), list(choices.pending(game, vex))) == (
        0,
        [],
    )


def opened(game):
    """Return each phase that has opened, with its turn and the day on which it closes."""
    return [(each.number, each.phase, each.closes / DAY) for each in told(game, turns.PhaseOpened)]


def brisk_game(**facts):
    """Turn 1's Assessment at a brisk pace, with Vex and Grub, who have been told to stay."""
    game = mapped(pace="brisk", **facts)
    pair = fighter(game, "Vex"), foe(game, "Grub")
    turns.advance(game, by=None)
    for each in pair:
        order(game, each, "stay")
    return game, *pair


@pytest.mark.parametrize(("length", "days"), [(14, [4, 5, 12, 14, 18]), (7, [2, 2.5, 6, 7, 9])])
def test_a_stepped_turn_shares_its_days_out_four_one_seven_and_two(length, days):
    game = mapped(turn_days=length)
    turns.advance(game, by=None)
    wait(game, length * DAY)
    assert opened(game) == list(zip((1, 1, 1, 1, 2), (*PHASES, "assessment"), days, strict=True))
    assert [each.closes for each in told(game, turns.PhaseOpened)] == [each * DAY for each in days]


def test_closing_early_moves_no_later_deadline_of_the_turn(game):
    game.now = DAY
    until(game, "assessment")
    assert [days for _, _, days in opened(game)] == [4, 5, 12, 14, 1 + 4]


def test_a_phase_that_is_closed_late_leaves_the_next_its_own_days(game):
    game.now = 6 * DAY
    turns.advance(game, by=None)
    assert opened(game)[-1] == (1, "movement", 7)


def test_a_phase_calls_the_people_who_play_and_counts_the_turns_left():
    game = mapped(turns=12)
    cats, _, _ = gang(game), fighter(game), member(game)
    member(game, teams=(cats.id,), bot=True)
    turns.advance(game, by=cats.boss)
    turn = current_turn(game)
    assert told(game, turns.PhaseOpened) == [
        turns.PhaseOpened(turn.id, 1, "assessment", 4 * DAY, (cats.boss,), turns_left=12)
    ]
    assert (game.new_scenes, game.undo_barrier, turn.opened_by, turn.overtime) == (
        [turn.scene],
        True,
        cats.boss,
        False,
    )


def test_a_day_before_the_deadline_only_the_silent_are_reminded(game, dogs, vex, grub):
    order(game, vex, "stay")
    assert deadlines.next_due(game) == 4 * DAY
    wait(game, 3 * DAY - 1)
    assert told(game, turns.PhaseClosing) == []
    wait(game, 1)
    assert told(game, turns.PhaseClosing) == [
        turns.PhaseClosing(current_turn(game).id, "assessment", 4 * DAY, (dogs.id,), (dogs.boss,))
    ]


@pytest.mark.parametrize(("phase", "reminder"), [("consolidation", 32 * HOUR), ("movement", None)])
def test_a_short_phase_reminds_with_a_third_of_its_time_left_and_movement_not_at_all(game, phase, reminder):
    turns.set_clock(game, turn := set_turn(game, phase=phase), 48 * HOUR)
    assert deadlines.due(game, turn, turns.PhaseWarning()) == reminder


def test_a_stepped_movement_ends_with_the_map_and_its_confrontations(game, cats, dogs, vex, grub):
    change(game, vex, at="E6")
    until(game, "movement")
    assert told(game, turns.MapUpdated) == []
    until(game, "consolidation")
    assert [each.confrontations for each in posted(game, turns.MapUpdated)] == [(("E6", cats.id, dogs.id),)]
    assert len(posted(game, movement.Confronted)) == 1


def test_a_stepped_assessment_leaves_advances_to_the_end_of_the_turn(game):
    vex = fighter(game, xp=31)
    until(game, "consolidation")
    assert advancement.can_roll_advance(game, now(game, vex))
    until(game, "assessment")
    assert not advancement.can_roll_advance(game, now(game, vex))


def test_a_quiet_brisk_turn_goes_from_one_assessment_to_the_next_with_only_the_books_and_the_gazette():
    game, vex, _ = brisk_game()
    change(game, vex, xp=31)
    game.now, before = DAY, len(posted(game))
    turns.advance(game, by=None)
    assert opened(game) == [(1, "assessment", 7), (2, "assessment", 8)]
    assert all(each.brisk for each in told(game, turns.PhaseOpened))
    assert [type(each) for each in posted(game)[before:]] == [
        income.Banked,
        income.Banked,
        ending.TurnClosed,
        turns.PhaseOpened,
    ]


def test_a_brisk_action_opens_with_the_map_and_lasts_to_the_end_of_the_fortnight():
    game, vex, _ = brisk_game()
    change(game, vex, at="E6")
    game.now = DAY
    turns.advance(game, by=None)
    assert opened(game) == [(1, "assessment", 7), (1, "action", 14)]
    assert [type(each) for each in posted(game, turns.MapUpdated | movement.Confronted)] == [turns.MapUpdated]


@pytest.mark.parametrize(("held", "closes"), [("movement", 7), ("consolidation", 14)])
def test_a_brisk_phase_that_is_held_opens_with_the_days_that_the_turn_has_left_for_it(held, closes):
    game, _, _ = brisk_game()
    timing.hold(game, held)
    turns.advance(game, by=None)
    assert (opened(game)[-1], told(game, turns.MapUpdated)) == ((1, held, closes), [])


def test_a_brisk_phase_that_opens_at_the_deadline_still_has_its_stepped_days():
    game, _, _ = brisk_game()
    timing.hold(game, "movement")
    wait(game, 7 * DAY)
    assert opened(game)[-1] == (1, "movement", 8)


def test_a_phase_closes_when_the_last_gang_is_done(game, cats, dogs, vex, grub):
    for phase in PHASES:
        turns.say_done(game, cats)
        assert current_turn(game).phase == phase
        turns.say_done(game, dogs)
    assert (current_turn(game).number, told(game, turns.HeldOpen)) == (2, [])


@pytest.mark.parametrize(("kind", "said"), [("stepped", [0, 1]), ("brisk", [0, 0])])
def test_a_stepped_table_is_told_when_only_a_fight_keeps_action_open(game, cats, dogs, vex, grub, kind, said):
    until(game, "action")
    configure(game, pace=kind)
    fought(game, cats, dogs, None, over=False, stake=None)
    for each, times in zip((cats, dogs), said, strict=True):
        turns.say_done(game, each)
        assert told(game, turns.HeldOpen) == [turns.HeldOpen(current_turn(game).id, ())] * times


def test_a_held_phase_is_not_said_to_wait_for_a_fight(game, cats, vex):
    timing.hold(game, "assessment")
    turns.say_done(game, cats)
    assert (current_turn(game).phase, told(game, turns.HeldOpen)) == ("assessment", [])


def test_assessment_stops_waiting_for_a_gang_that_goes_away_unless_nobody_has_spoken(
    game, cats, dogs, vex, grub
):
    for each in (cats, dogs):
        away.leave(game, each, "hold", autopilot=False, turns=None)
    turns.stop_waiting(game)
    assert current_turn(game).phase == "assessment"
    attendance.declare_done(game, cats)
    turns.stop_waiting(game)
    assert current_turn(game).phase == "movement"
    attendance.declare_done(game, cats)
    turns.stop_waiting(game)
    assert current_turn(game).phase == "movement"


def test_the_last_turn_ends_the_season_and_the_next_advance_begins_another():
    game, _, _ = brisk_game(turns=1)
    turns.advance(game, by=None)
    assert [type(each.event) for each in game.events[-2:]] == [ending.TurnClosed, finale.SeasonEnded]
    assert (current_turn(game), turns.is_idle(game)) == (None, False)
    turns.advance(game, by=None)
    assert (current_turn(game).number, season_of(game).number, season_of(game).first_turn) == (2, 2, 2)


def test_bots_fight_each_other_as_action_opens_and_not_before(game, cats, dogs, vex, grub):
    make_bot(game, cats)
    make_bot(game, dogs)
    change(game, vex, at="E6")
    until(game, "movement")
    assert not clash(game).over
    until(game, "action")
    assert clash(game).over
