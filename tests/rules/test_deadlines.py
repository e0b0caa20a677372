import pytest

from rules import deadlines
from rules.audience import Member
from rules.deadlines import NEVER, Alarm, Deadline, Pause
from rules.party.sheets import SheetAmended
from rules.state import FIRST_SECRET_ID
from tests.support.games import fresh


class Bell(Alarm):
    def fire(self, play, subject):
        play.emit(SheetAmended(subject, "rings"))


class Nudge(Alarm):
    reminds = True


@pytest.fixture
def ann(game):
    game.now = 1000
    return game.put(Member(game.new_id(), user=10))


def test_a_deadline_fires_once_in_the_scene_where_it_was_set(game, ann):
    with game.within("hall"):
        deadline = deadlines.schedule(game, ann, Bell(), 60)
    assert [deadlines.due(game, ann, each) for each in (Bell(), Nudge())] == [1060, None]
    deadlines.fire_deadline(game, deadline)
    assert [(each.event, each.scene) for each in game.events] == [(SheetAmended(ann.id, "rings"), "hall")]
    assert not game.all(Deadline)


def test_cancelling_takes_all_of_one_subjects_deadlines_and_no_others(game, ann):
    bo = game.put(Member(game.new_id(), user=11))
    for subject, alarm in ((ann, Bell()), (ann, Nudge()), (bo, Bell())):
        deadlines.schedule(game, subject, alarm, 60)
    deadlines.cancel(game, ann)
    assert [each.subject for each in game.all(Deadline)] == [bo.id]


@pytest.mark.parametrize(("id", "secret"), [(FIRST_SECRET_ID - 1, False), (FIRST_SECRET_ID, True)])
def test_the_deadline_of_a_secret_has_a_secret_id(game, id, secret):
    assert (deadlines.schedule(game, Member(id, user=10), Bell(), 60).id > FIRST_SECRET_ID) == secret


def test_the_next_deadline_is_the_first_that_is_more_than_a_reminder(game, ann):
    for alarm, span in ((Nudge(), 10), (Bell(), 90), (Bell(), 60)):
        deadlines.schedule(game, ann, alarm, span)
    assert deadlines.next_due(game) == 1060


def test_a_paused_deadline_keeps_the_time_that_it_had_left(game, ann):
    with game.within("hall", new=False):
        deadline = deadlines.schedule(game, ann, Bell(), 60)
    game.mark_unchanged("hall")
    game.now = 1020
    deadlines.pause(game)
    assert (deadlines.next_due(game), game.changed_scenes) == (None, {"hall"})
    game.now = 5000
    deadlines.unpause(game)
    assert fresh(game, deadline).at == 5040


def test_a_pause_can_count_from_when_the_table_lost_sight_of_the_game(game, ann):
    deadline = deadlines.schedule(game, ann, Bell(), 60)
    game.now = 2000
    deadlines.pause(game, "unseen", since=1010)
    deadlines.unpause(game)
    assert fresh(game, deadline).at == 2050


def test_a_deadline_that_was_overdue_waits_out_the_pause_and_is_then_due_at_once(game, ann):
    deadline = deadlines.schedule(game, ann, Bell(), 60)
    game.now = 2000
    deadlines.pause(game)
    assert deadlines.next_due(game) is None
    deadlines.unpause(game)
    assert fresh(game, deadline).at == 2000


def test_the_clock_runs_again_only_when_no_reason_to_pause_is_left(game, ann):
    deadlines.pause(game, "gm")
    deadlines.schedule(game, ann, Bell(), 60)
    deadlines.pause(game, "asleep")
    game.now = 5000
    deadlines.unpause(game, "gm")
    assert [deadlines.is_paused(game, each) for each in ("gm", "asleep", None)] == [False, True, True]
    assert deadlines.next_due(game) is None
    deadlines.unpause(game, "asleep")
    assert deadlines.next_due(game) == 5060


def test_ending_a_pause_that_never_began_moves_nothing(game, ann):
    deadlines.schedule(game, ann, Bell(), 60)
    deadlines.unpause(game)
    assert deadlines.next_due(game) == 1060


@pytest.mark.parametrize(
    ("paused", "at", "resumed"), [(False, 1010, 1010), (True, 1010, NEVER + 60), (True, NEVER, NEVER)]
)
def test_a_deadline_that_an_undo_brings_into_a_pause_stands_still_too(game, ann, paused, at, resumed):
    if paused:
        deadlines.pause(game)
    deadline = game.put(Deadline(game.new_id(), ann.id, ann.id, Bell(), at, 60, None))
    deadline.resume(game)
    assert fresh(game, deadline).at == resumed


def test_an_undo_brings_back_a_deadline_but_never_a_pause():
    assert (Deadline.undoable, Bell.undoable, Pause.undoable) == (True, True, False)


def test_a_paused_deadline_is_stored_as_far_past_a_million_million_seconds_as_it_has_to_run(game, ann):
    deadlines.pause(game)
    assert deadlines.schedule(game, ann, Bell(), 60).at == 1_000_000_000_060
