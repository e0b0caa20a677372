"""How whispers read, in /todo and in the log."""

from collections.abc import Iterator

from bot.core.dispatch import case_of
from bot.features.guides import TodoItem
from bot.features.speech.actions import Narrate, Say
from bot.features.whispers import actions
from bot.features.whispers.actions import Whisper
from bot.store.context import CampaignContext
from bot.ui.messages import Button, Form, Message, Page, Style, TextField, lines
from bot.ui.rendering import RenderContext, mention_of, render_event, render_reply
from bot.ui.text import clip, escape, quote, small
from rules.audience import Member

PREVIEW = 60


def _heading(ctx: CampaignContext, whisper: Whisper) -> str:
    author = "The GM" if ctx.get(Member, whisper.author).gm else mention_of(ctx, whisper.author)
    sender = escape(ctx.named(whisper.sender) or "Someone") if whisper.sender else author
    return f"**{sender}** whispers to {escape(ctx.named(whisper.to or 0) or 'the GM')}:"


def todo_items(ctx: CampaignContext) -> Iterator[TodoItem]:
    for whisper in actions.unread(ctx):
        preview = escape(clip(" ".join(whisper.text.split()), PREVIEW))
        yield TodoItem(f"{_heading(ctx, whisper)} {preview}", Button("Read", actions.ReadWhisper(whisper.id)))


class WriteWhisper(Page, tag="WriteWhisper"):
    to: int | None
    speaker: int | None = None

    def show(self, ctx: CampaignContext) -> Form:
        words = TextField("words", "Your whisper", required=True, longest=actions.LONGEST)
        return Form("Whisper back", actions.SendWhisper(self.to, self.speaker), [words])


class ShowWhispers(Page, tag="ShowWhispers"):
    def show(self, ctx: CampaignContext) -> Message:
        items = list(todo_items(ctx))[:5] if ctx.member else []
        rows = (f"**{at}.** {each.text}" for at, each in enumerate(items, 1))
        buttons = [Button(f"Read {at}", each.button.request, Style.MAIN) for at, each in enumerate(items, 1)]
        return Message(lines(rows) or "No whisper is waiting for you.", buttons)


@case_of(render_reply)
def reply_to_read_whisper(action: actions.ReadWhisper, ctx: CampaignContext) -> Message:
    whisper = ctx.before[Whisper, action.whisper]
    assert isinstance(whisper, Whisper)
    answerable = whisper.sender or whisper.reader
    buttons = [Button("Reply", WriteWhisper(whisper.sender, whisper.to), Style.MAIN)] if answerable else []
    if actions.unread(ctx):
        buttons.append(Button("More whispers", ShowWhispers()))
    return Message(lines(_heading(ctx, whisper), quote(escape(whisper.text))), buttons)


@case_of(render_reply)
def reply_to_send_whisper(action: actions.SendWhisper, ctx: CampaignContext) -> Message:
    return Message(small("They are told in private. Nothing is posted, and only a GM can overhear."))


@case_of(render_reply)
def reply_to_speech(action: Say | Narrate, ctx: CampaignContext) -> Message | None:
    """Show a speaker her unread whispers, in case no DM has reached her."""
    return ShowWhispers().show(ctx) if actions.unread(ctx) else None


@case_of(render_event)
def show_whispered(event: actions.Whispered, view: RenderContext) -> str:
    sender = view.name(event.sender) if event.sender else view.author
    to = view.name(event.to) if event.to else "the GM"
    return lines(f"**{sender}** whispers to {to}:", quote(view.words or "(erased)"))


@case_of(render_event)
def show_whisper_read(event: actions.WhisperRead, view: RenderContext) -> str:
    sender = f" from {view.name(event.sender)}" if event.sender else ""
    return small(f"{view.author} reads a whisper{sender}.")


@case_of(render_event)
def show_question_asked(event: actions.QuestionAsked, view: RenderContext) -> Message:
    text = f"{view.author} has a question for {view.ping(None)}."
    return Message(text, [Button("Read it", ShowWhispers(), Style.MAIN)])
