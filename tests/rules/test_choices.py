import pytest

from rules import choices, deadlines
from rules.audience import Member
from rules.dice import ScriptedDice
from rules.errors import Refusal
from rules.play import DAY, Event, Play
from rules.state import State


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
