"""Speech is a quotation, and with a portrait it is a card."""

import base64

from bot.store.posts import Upload
from bot.store.visit import Visit
from bot.table.speech import actions
from bot.ui.messages import Blank, Form, Message, Page, lines
from bot.ui.telling import Voice, reply, tell
from bot.ui.text import size
from rules.portraits import portrait_of
from rules.state import State

CARD_LIMIT = 4096
FORM_LIMIT = 4000


class Likeness(Upload):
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


def likeness(state: State, subject: int, caption: str = "") -> Likeness | None:
    portrait = portrait_of(state, subject)
    return Likeness(portrait.image, state.named(subject) or "", caption) if portrait else None


@tell.register
def _(event: actions.Spoke, voice: Voice) -> str | Message:
    name, words = f"**{voice.name(event.speaker)}**", voice.words or "(erased)"
    if voice.live and size(words) <= CARD_LIMIT and (card := likeness(voice.visit, event.speaker, words)):
        return Message(name, upload=card)
    if "\n" not in words:
        return f"{name} “{words}”"
    return lines(name, (f"> {line}" for line in words.split("\n")))


@tell.register
def _(event: actions.PortraitChanged, voice: Voice) -> Message:
    picture = likeness(voice.visit, event.subject)
    return Message(f"{voice.author} changes the picture of {voice.name(event.subject)}.", upload=picture)


@reply.register
def _(action: actions.Saying, visit: Visit) -> Message | None:
    return reply(action.action, visit)


class AskForProse(Page):
    speaker: str | None

    def show(self, visit: Visit) -> Form:
        who = actions.speaker(visit, self.speaker)
        blank = Blank("words", "What is said or done", required=True, longest=FORM_LIMIT)
        return Form(visit.named(who.id) or "", actions.Say(who.id), [blank])
