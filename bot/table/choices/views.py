"""A pending choice, with its buttons, its default and its deadline."""

from dataclasses import replace
from typing import Any

from bot.store.visit import Visit
from bot.table.choices.actions import ActedFor, Choose
from bot.ui.messages import SELECT_LIMIT, Button, Message, Pick, Select, Style, lines
from bot.ui.reminding import REMINDERS
from bot.ui.telling import Voice, pose, tell
from bot.ui.text import escape, small, when
from rules.choices import Asked, Choice, Lapse, Lapsed
from rules.play import Event, Play, Told

MOST_BUTTONS = 10


class StillAsked(Event):
    choice: Choice
    by: int


def _remind(play: Play[Any], id: int, by: int) -> Event | None:
    """Even a reminder would give a secret choice away, so that one shows only in /todo."""
    choice = play.find(Choice, id)
    return StillAsked(choice, by) if choice and choice.audience is None else None


REMINDERS[Lapse] = _remind


class _Later(Voice):
    """A choice doesn't keep who brought it about."""

    @property
    def author(self) -> str:
        return "A player"


def _posed(choice: Choice, voice: Voice) -> Message:
    said = pose(choice.question, voice)
    return Message(said) if isinstance(said, str) else said


def question(visit: Visit, choice: Choice) -> Message:
    """Word a choice some time after it was first asked."""
    told = Told(Asked(choice, visit.now), audience=choice.audience, scene=choice.scene)
    return _posed(choice, _Later(visit, told, None, live=False))


def controls(choice: Choice, answer: type[Choose] = Choose) -> list[Button | Select]:
    if len(choice.options) > MOST_BUTTONS:
        picks = [Pick(each.key, each.label) for each in choice.options]
        parts = [picks[at : at + SELECT_LIMIT] for at in range(0, len(picks), SELECT_LIMIT)]
        spans = (f": {part[0].label} to {part[-1].label}" * (len(parts) > 1) for part in parts)
        return [
            Select(f"Choose one{span}", answer(choice.id), part)
            for span, part in zip(spans, parts, strict=True)
        ]
    return [
        Button(
            each.label, answer(choice.id, each.key), Style.MAIN if each.key == choice.default else Style.PLAIN
        )
        for each in choice.options
    ]


def with_answers(asked: Message, choice: Choice, by: int, answer: type[Choose] = Choose) -> Message:
    default = small(f"With no answer by {when(by)}: {escape(choice.label(choice.default))}.")
    return Message(lines(asked.text, default), [*asked.controls, *controls(choice, answer)], asked.upload)


@tell.register
def _(event: Asked, voice: Voice) -> Message:
    asked = with_answers(_posed(event.choice, voice), event.choice, event.by)
    return replace(asked, text=f"{voice.call(event.choice.owner)} {asked.text}")


@tell.register
def _(event: StillAsked, voice: Voice) -> Message:
    asked = with_answers(question(voice.visit, event.choice), event.choice, event.by)
    return replace(asked, text=f"Still waiting: {voice.call(event.choice.owner)} {asked.text}")


@tell.register
def _(event: Lapsed, voice: Voice) -> str:
    return f"Time is up, so the answer is: {escape(event.label)}."


@tell.register
def _(event: ActedFor, voice: Voice) -> str:
    return small(f"{voice.author}, as GM, acts for {voice.member(event.owner)}.")
