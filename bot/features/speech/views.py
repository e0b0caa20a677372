"""Speech is a quotation, and with a portrait it is a card."""

import base64

from bot.core.dispatch import case_of
from bot.features.speech import actions
from bot.store.context import CampaignContext
from bot.store.posts import Upload
from bot.ui.messages import Form, Message, Page, TextField, lines
from bot.ui.rendering import RenderContext, render_event, render_reply
from bot.ui.text import size
from rules.portraits import portrait_of
from rules.state import State

CARD_LIMIT = 4096
FORM_LIMIT = 4000


class PortraitUpload(Upload, tag="Likeness"):
    image: str
    of: str
    caption: str = ""

    @property
    def filename(self) -> str:
        return "portrait.webp"

    @property
    def alt(self) -> str:
        return f"A picture of {self.of}"

    @property
    def card(self) -> str:
        return self.caption

    def render(self) -> bytes:
        return base64.b64decode(self.image)


def portrait_upload(state: State, subject: int, caption: str = "") -> PortraitUpload | None:
    portrait = portrait_of(state, subject)
    return PortraitUpload(portrait.image, state.named(subject) or "", caption) if portrait else None


@case_of(render_event)
def show_spoke(event: actions.Spoke, view: RenderContext) -> str | Message:
    name, words = f"**{view.name(event.speaker)}**", view.words or "(erased)"
    if view.live and size(words) <= CARD_LIMIT and (card := portrait_upload(view.ctx, event.speaker, words)):
        return Message(name, upload=card)
    if "\n" not in words:
        return f"{name} “{words}”"
    return lines(name, (f"> {line}" for line in words.split("\n")))


@case_of(render_event)
def show_portrait_changed(event: actions.PortraitChanged, view: RenderContext) -> Message:
    picture = portrait_upload(view.ctx, event.subject)
    return Message(f"{view.author} changes the picture of {view.name(event.subject)}.", upload=picture)


@case_of(render_reply)
def reply_to_action_with_speech(action: actions.ActionWithSpeech, ctx: CampaignContext) -> Message | None:
    return render_reply(action.action, ctx)


class AskForProse(Page, tag="AskForProse"):
    speaker: str | None

    def show(self, ctx: CampaignContext) -> Form:
        who = actions.speaker(ctx, self.speaker)
        blank = TextField("words", "What is said or done", required=True, longest=FORM_LIMIT)
        return Form(ctx.named(who.id) or "", actions.Say(who.id), [blank])
