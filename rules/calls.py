"""Tests that the GM calls for. Each character's is a choice, so it has a deadline and a default."""

from collections.abc import Sequence
from typing import Any

from rules import choices
from rules.bounds import Signed
from rules.play import Play
from rules.references import Id, Prose, SafeText
from rules.state import Record, State


class Call(Record, tag="TestCall"):
    """What was called for. The questions hold none of this text, since the log's copy can't be erased."""

    stat: SafeText
    reason: Prose
    modifier: Signed = 0


class Called(choices.Question, tag="Called"):
    """One character's part in a call. One that was stored before there were `Call` records has none."""

    sheet: Id
    call: Id = 0

    @property
    def options(self) -> Sequence[choices.Option]:
        """The ways to roll, with the default first."""
        raise NotImplementedError

    def announce(self, play: Play[Any], call: Call) -> None:
        """Post the call to this character, in a game that posts each call by itself."""


def waiting(state: State, call: int) -> list[choices.Choice]:
    """Return the choices of those who have yet to answer a call."""
    return [
        each
        for each in state.all(choices.Choice)
        if isinstance(each.question, Called) and each.question.call == call
    ]


def call_of(state: State, choice: choices.Choice) -> Call | None:
    return state.find(Call, choice.question.call) if isinstance(choice.question, Called) else None


def close(play: Play[Any], id: int) -> None:
    """Forget a call once everyone has answered it."""
    if (call := play.find(Call, id)) and not waiting(play, id):
        play.drop(call)
