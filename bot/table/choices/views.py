"""A pending choice, with its buttons, its default and its deadline."""

from dataclasses import replace

from bot.table.choices.actions import ActedFor, Choose
from bot.ui.messages import Button, Message, Pick, Select, Style, lines
from bot.ui.telling import Voice, pose, tell
from bot.ui.text import escape, small, when
from rules.choices import Asked, Choice, Lapsed

MOST_BUTTONS = 10


def controls(choice: Choice) -> list[Button | Select]:
    if len(choice.options) > MOST_BUTTONS:
        return [
            Select("Choose one", Choose(choice.id), [Pick(each.key, each.label) for each in choice.options])
        ]
    return [
        Button(
            each.label, Choose(choice.id, each.key), Style.MAIN if each.key == choice.default else Style.PLAIN
        )
        for each in choice.options
    ]


@tell.register
def _(event: Asked, voice: Voice) -> Message:
    choice, said = event.choice, pose(event.choice.question, voice)
    message = Message(said) if isinstance(said, str) else said
    default = small(f"With no answer by {when(event.by)}: {escape(choice.label(choice.default))}.")
    text = lines(f"{voice.call(choice.owner)} {message.text}", default)
    return replace(message, text=text, controls=[*message.controls, *controls(choice)])


@tell.register
def _(event: Lapsed, voice: Voice) -> str:
    return f"Time is up, so the answer is: {escape(event.label)}."


@tell.register
def _(event: ActedFor, voice: Voice) -> str:
    return small(f"{voice.author}, as GM, acts for {voice.member(event.owner)}.")
