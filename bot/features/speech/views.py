"""Speech is a post under its speaker's name, and in the log and a recap a quotation."""

import base64
import re

from bot.core.dispatch import case_of
from bot.features.recap.news import News, NewsView, news_of
from bot.features.speech import actions, prose, reading, speakers
from bot.store.context import CampaignContext
from bot.store.posts import Card, Persona, Upload
from bot.ui.headlines import on_one_line
from bot.ui.messages import Form, Message, Page, TextField, lines
from bot.ui.rendering import RenderContext, render_event, render_reply
from bot.ui.text import clip, escape, ping, pings
from rules import names
from rules.portraits import portrait_of

# Discord allows 4,096 characters in an embed, and 6,000 in all of a message's.
CARD_LIMIT, DICE_LIMIT = 4096, 1800
MOST_CALLED = 50
NEUTRAL = "#8a8f98"
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)
_MARKUP = re.compile(r"(\\.)|[*`]|~~|\b_+|_+\b")


class PortraitUpload(Upload, tag="Likeness"):
    filename = "portrait.webp"
    image: str
    of: str
    # Only on posts that release 0.1.0 queued.
    caption: str = ""

    @property
    def alt(self) -> str:
        return f"A picture of {self.of}"

    @property
    def card(self) -> str:
        return self.caption

    def render(self) -> bytes:
        return base64.b64decode(self.image)


@case_of(render_event)
def show_spoke(event: actions.Spoke, view: RenderContext) -> str | Message:
    view.dice_shown = True
    speech = reading.read(view.ctx, event, view.recorded, view.seq)
    name = f"**{view.name(event.speaker) if event.speaker else escape(speech.name)}**"
    said = prose.to_discord(view.ctx, speech.prose, live=view.live) or reading.GONE
    if not view.live:
        if "\n" in said:
            return lines(name, (f"> {line}" for line in said.split("\n")), speech.dice)
        return lines(f"{name} “{said}”", speech.dice)
    said, dice = clip(said, CARD_LIMIT), clip(speech.dice, DICE_LIMIT)
    # A mention in an embed notifies nobody, so a card repeats it beside the name.
    heading = " ".join([name, *map(ping, pings(said)[1][:MOST_CALLED])])
    card = view.card(event.speaker)
    return Message(
        lines(heading, clip(lines(said, dice), CARD_LIMIT)),
        card=Card(card.colour or NEUTRAL, portrait=card.portrait),
        persona=Persona(speech.name, said, dice),
    )


@case_of(render_event)
def show_portrait_changed(event: actions.PortraitChanged, view: RenderContext) -> Message:
    portrait = portrait_of(view.ctx, event.subject)
    picture = PortraitUpload(portrait.image, view.ctx.named(event.subject) or "") if portrait else None
    return Message(f"{view.author} changes the picture of {view.name(event.subject)}.", upload=picture)


@case_of(render_reply)
def reply_to_action_with_speech(action: actions.ActionWithSpeech, ctx: CampaignContext) -> Message | None:
    return render_reply(action.action, ctx)


def _prose_box(label: str) -> TextField:
    return TextField("words", label, required=True, longest=prose.LONGEST)


class AskForProse(Page, tag="AskForProse"):
    speaker: str | None

    def show(self, ctx: CampaignContext) -> Form:
        who = speakers.named(ctx, self.speaker) if self.speaker else speakers.usual(ctx)
        if who == speakers.NARRATOR:
            return AskForNarration().show(ctx)
        box = _prose_box("What is said or done")
        if who.alias:
            name = TextField("alias", "Who speaks", who.alias, required=True, longest=names.LONGEST)
            return Form(who.alias, actions.Say(None), [name, box])
        return Form(ctx.named(who.id) or "", actions.Say(who.id), [box])


class AskForNarration(Page, tag="AskForNarration"):
    def show(self, ctx: CampaignContext) -> Form:
        ctx.require_gm()
        return Form(reading.NARRATOR, actions.Narrate(), [_prose_box("What happens")])


@case_of(news_of)
def news_of_spoke(event: actions.Spoke, view: NewsView) -> list[News]:
    """Quote the start of the post, with each roll's result in its place.

    Spoilers and Markdown are left out, since the cut could leave them open.
    """
    speech = reading.read(view.ctx, event, view.recorded, view.seq)
    plain = _MARKUP.sub(r"\1", _SPOILER.sub("(spoiler)", speech.prose))
    said = on_one_line(prose.to_discord(view.ctx, plain)) or reading.GONE
    return [News(f"{escape(speech.name)}: “{said}”", about=[event.speaker] if event.speaker else [])]
