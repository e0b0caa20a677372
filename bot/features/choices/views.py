"""A pending choice, with its buttons, its default and its deadline."""

from dataclasses import replace
from typing import Any

from bot.core.dispatch import case_of
from bot.features.choices.actions import ActedFor, Choose
from bot.store.context import CampaignContext
from bot.ui.messages import SELECT_LIMIT, Button, Message, Select, SelectOption, Style, as_message, lines
from bot.ui.rendering import RenderContext, render_event, render_question
from bot.ui.text import escape, small, when
from rules.choices import Asked, Choice, Lapsed, batch_of
from rules.play import Event, Play, RecordedEvent

MOST_BUTTONS = 10
# The keys of answers that turn something down. Silence may give one, but none is the highlighted button.
DECLINING = ("no", "leave", "open", "nobody")


class StillAsked(Event, tag="StillAsked"):
    choice: Choice
    by: int


def choice_reminder(play: Play[Any], id: int, by: int) -> Event | None:
    """Return a reminder of a public choice. A secret one shows only in /todo."""
    choice = play.find(Choice, id)
    if choice is None or choice.audience is not None or _asked_with(play, choice)[0] != choice:
        return None
    return StillAsked(choice, by)


def _asked_with(play: Play[Any], choice: Choice) -> list[Choice]:
    """Return the choices in this one's batch that have the same owner. One reminder serves them all."""
    return [each for each in batch_of(play, choice) if each.owner == choice.owner]


class _WithoutAuthor(RenderContext):
    """Renders a choice without its author, whom the choice doesn't store."""

    @property
    def author(self) -> str:
        return "A player"


def question(ctx: CampaignContext, choice: Choice) -> Message:
    """Render a choice some time after it was first asked."""
    recorded = RecordedEvent(Asked(choice, ctx.now), audience=choice.audience, scene=choice.scene)
    return as_message(render_question(choice.question, _WithoutAuthor(ctx, recorded, None, live=False)))


def controls(choice: Choice, answer: type[Choose] = Choose) -> list[Button | Select]:
    if len(choice.options) > MOST_BUTTONS:
        picks = [SelectOption(each.key, each.label) for each in choice.options]
        parts = [picks[at : at + SELECT_LIMIT] for at in range(0, len(picks), SELECT_LIMIT)]
        if len(parts) == 1:
            return [Select("Choose one", answer(choice.id), picks)]
        return [Select(f"Choose one: {it[0].label} to {it[-1].label}", answer(choice.id), it) for it in parts]
    keys = (choice.default, *(each.key for each in choice.options))
    main = next((key for key in keys if key not in DECLINING), None)
    styles = ((each, Style.MAIN if each.key == main else Style.PLAIN) for each in choice.options)
    return [Button(each.label, answer(choice.id, each.key), style) for each, style in styles]


def with_answers(asked: Message, choice: Choice, by: int, answer: type[Choose] = Choose) -> Message:
    default = small(f"With no answer by {when(by)}: {escape(choice.label(choice.default))}.")
    return replace(
        asked, text=lines(asked.text, default), controls=[*asked.controls, *controls(choice, answer)]
    )


@case_of(render_event)
def show_asked(event: Asked, view: RenderContext) -> Message:
    asked = with_answers(as_message(render_question(event.choice.question, view)), event.choice, event.by)
    return replace(asked, text=f"{view.ping(event.choice.owner)} {asked.text}")


@case_of(render_event)
def show_still_asked(event: StillAsked, view: RenderContext) -> Message:
    asked = with_answers(question(view.ctx, event.choice), event.choice, event.by)
    others = len(_asked_with(view.ctx, event.choice)) - 1 if view.live else 0
    more = small(f"/todo has {others} more like it.") if others > 0 else ""
    return replace(asked, text=lines(f"Still waiting: {view.ping(event.choice.owner)} {asked.text}", more))


@case_of(render_event)
def show_lapsed(event: Lapsed, view: RenderContext) -> str:
    """Render the answer that the bot picked. In a post, it is small print if its result follows."""
    said = f"Time is up, so the bot picks **{escape(event.label)}**."
    return small(said) if view.live and any(view.following()) else said


@case_of(render_event)
def show_acted_for(event: ActedFor, view: RenderContext) -> str:
    return small(f"{view.author}, as GM, acts for {view.member(event.owner)}.")
