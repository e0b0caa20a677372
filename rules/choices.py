"""Pending choices. Each has an owner, a default and a deadline, so that nobody can stall the game."""

from collections.abc import Sequence
from typing import Any, ClassVar

from rules import deadlines
from rules.audience import Audience
from rules.bounds import Moment, Scene
from rules.errors import Refusal
from rules.play import DAY, Event, Play
from rules.references import MemberId, SafeText
from rules.state import Attached, Record, State
from rules.tagged import Tagged
from rules.value import Value


class Question(Tagged, tag="Question"):
    """What is being asked, and what follows from the answer."""

    # Asked many at a time. Those that run out together lapse in one entry, and a player is reminded once.
    in_batches: ClassVar[bool] = False

    def settle(self, play: Play[Any], answer: str) -> None:
        """Apply the answer. The default answer must never be refused."""
        raise NotImplementedError


class Option(Value):
    key: SafeText
    label: SafeText


class Choice(Attached, tag="Choice"):
    """A question about the record `subject`. With no owner it is the GM's."""

    table = "choices"

    question: Question
    owner: MemberId | None
    options: tuple[Option, ...]
    default: SafeText
    scene: Scene | None
    audience: Audience = None

    def label(self, key: str) -> str:
        label = next((option.label for option in self.options if option.key == key), None)
        if label is None:
            raise Refusal("That isn't one of the answers on offer.")
        return label

    def repeat(self, play: Play[Any]) -> None:
        """Ask the owner again."""
        with play.within(self.scene), play.among(self.audience):
            play.emit(Asked(self, deadlines.due(play, self, Lapse()) or play.now))


class Asked(Event, tag="Asked"):
    choice: Choice
    by: Moment


class Lapsed(Event, tag="Lapsed"):
    label: str


class Lapse(deadlines.Alarm, tag="Lapse"):
    def fire(self, play: Play[Any], subject: int) -> None:
        choice = play.get(Choice, subject)
        others = [each for each in batch_of(play, choice) if each != choice and self._is_due(play, each)]
        with play.among(choice.audience):
            play.emit(Lapsed("the default for each" if others else choice.label(choice.default)))
        for each in (choice, *others):
            if play.find(Choice, each.id):
                answer(play, each, each.default)

    def _is_due(self, play: Play[Any], choice: Choice) -> bool:
        return (deadlines.due(play, choice, self) or deadlines.NEVER) <= play.now

    def resume(self, play: Play[Any], subject: int) -> None:
        play.get(Choice, subject).repeat(play)


def ask(
    play: Play[Any],
    subject: Record,
    question: Question,
    options: Sequence[Option],
    *,
    owner: int | None,
    default: str | None = None,
    wait: int = 2 * DAY,
    unseen: bool = False,
) -> None:
    """Open a choice. The first option is the default, unless another is named.

    An `unseen` one takes no public id, so that nobody can tell that it was asked.
    """
    default = options[0].key if default is None else default
    choice = Choice(
        play.new_secret_id() if unseen else play.new_id(),
        subject.id,
        subject.scope,
        question,
        owner,
        tuple(options),
        default,
        play.scene,
        play.audience,
    )
    play.put(choice)
    play.emit(Asked(choice, deadlines.schedule(play, choice, Lapse(), wait).at))


def answer(play: Play[Any], choice: Choice, key: str) -> None:
    choice.label(key)
    withdraw(play, choice)
    with play.within(choice.scene):
        choice.question.settle(play, key)
        play.after_answer(play, choice.question)


def batch_of(state: State, choice: Choice) -> list[Choice]:
    """Return the open choices that go with this one, and itself, oldest first."""
    if not choice.question.in_batches:
        return [choice]
    alike = (each for each in state.all(Choice) if each.question.in_batches)
    return [each for each in alike if (each.scene, each.audience) == (choice.scene, choice.audience)]


def withdraw(state: State, choice: Choice) -> None:
    deadlines.cancel(state, choice)
    state.drop(choice)


def withdraw_all(state: State, subject: Record, *kinds: type[Question]) -> None:
    for choice in pending(state, subject, *kinds):
        withdraw(state, choice)


def pending(state: State, subject: Record, *kinds: type[Question]) -> list[Choice]:
    """Return the open choices about a record: all of them, or those of some kinds."""
    return [each for each in state.under(Choice, subject.id) if not kinds or isinstance(each.question, kinds)]
