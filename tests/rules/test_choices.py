import pytest

from rules import choices, deadlines
from rules.audience import Member
from rules.dice import ScriptedDice
from rules.errors import Refusal
from rules.play import DAY, Event, Play
from rules.state import FIRST_SECRET_ID, State


class DoorOpened(Event):
    door: str


class WhichDoor(choices.Question):
    def settle(self, play, answer):
        play.emit(DoorOpened(answer))


@pytest.fixture
def play():
    play = Play(State(), None, 100, ScriptedDice())
    ann = play.put(Member(play.new_id(), user=10))
    doors = [choices.Option("left", "Left"), choices.Option("right", "Right")]
    with play.within("hall"):
        choices.ask(play, ann, WhichDoor(), doors, owner=ann.id, default="right", wait=DAY)
    return play


def only(play, kind):
    [record] = play.all(kind)
    return record


def test_an_answer_settles_the_choice_in_its_scene_and_stops_its_clock(play):
    choices.answer(play, only(play, choices.Choice), "left")
    assert (play.events[-1].event, play.events[-1].scene) == (DoorOpened("left"), "hall")
    assert not [*play.all(choices.Choice), *play.all(deadlines.Deadline)]


def test_the_default_stands_when_the_deadline_passes(play):
    assert only(play, deadlines.Deadline).at == 100 + DAY
    deadlines.fire_deadline(play, only(play, deadlines.Deadline))
    assert [each.event for each in play.events[1:]] == [choices.Lapsed("Right"), DoorOpened("right")]
    assert not play.all(choices.Choice)


def test_an_answer_that_is_not_on_offer_leaves_the_choice_open(play):
    with pytest.raises(Refusal, match="on offer"):
        choices.answer(play, only(play, choices.Choice), "window")
    assert play.all(choices.Choice)


def test_asking_again_keeps_the_deadline(play):
    play.now += 500
    only(play, choices.Choice).repeat(play)
    assert play.events[-1].event.by == 100 + DAY


class WhichKey(WhichDoor):
    in_batches = True


def ask(play, question, **how):
    doors = [choices.Option("left", "Left"), choices.Option("right", "Right")]
    choices.ask(play, only(play, Member), question, doors, owner=None, **how)
    return play.events[-1].event.choice


def lapse(play, choice):
    [deadline] = play.under(deadlines.Deadline, choice.id)
    play.now, start = deadline.at, len(play.events)
    deadlines.fire_deadline(play, deadline)
    return [each.event for each in play.events[start:]]


def test_unless_told_otherwise_a_choice_is_open_to_see_and_takes_its_first_option_in_two_days(play):
    choice = ask(play, WhichDoor())
    assert (choice.default, play.events[-1].event.by) == ("left", 100 + 48 * 3600)
    assert choice.id < FIRST_SECRET_ID


def test_an_unseen_choice_leaves_no_gap_among_the_public_ids(play):
    next_id = play.next_id
    ask(play, WhichDoor(), unseen=True)
    assert play.next_id == next_id


def test_a_private_choice_is_asked_again_and_lapses_in_private(play):
    with play.privately(7):
        choice = ask(play, WhichDoor())
    choice.repeat(play)
    lapse(play, choice)
    assert [each.audience for each in play.events[1:4]] == [(7,)] * 3


def test_a_batch_is_those_of_its_kind_with_one_scene_and_audience(play):
    single, first, second = ask(play, WhichDoor()), ask(play, WhichKey()), ask(play, WhichKey())
    with play.within("cellar"):
        ask(play, WhichKey())
    with play.privately(7):
        ask(play, WhichKey())
    assert (choices.batch_of(play, second), choices.batch_of(play, single)) == ([first, second], [single])


def test_those_of_a_batch_that_run_out_together_lapse_in_one_entry(play):
    first, _, late = (ask(play, WhichKey(), wait=wait) for wait in (60, 60, 61))
    assert lapse(play, first) == [choices.Lapsed("the default for each"), *[DoorOpened("left")] * 2]
    assert lapse(play, late) == [choices.Lapsed("Left"), DoorOpened("left")]


def test_the_open_choices_about_a_record_can_be_narrowed_to_a_kind(play):
    door, key = only(play, choices.Choice), ask(play, WhichKey())
    assert choices.pending(play, only(play, Member)) == [door, key]
    assert choices.pending(play, only(play, Member), WhichKey) == [key]
