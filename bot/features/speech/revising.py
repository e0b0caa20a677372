"""Editing and retracting a post, and adding an ordinary message to the record. Dice never change."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from bot.core.requests import Action, SlashOnlyAction
from bot.features.speech import prose, speakers
from bot.features.speech.actions import Spoke, record_speech, recorded_words
from bot.store import links
from bot.store.context import CampaignContext
from bot.store.history import Entry, History
from bot.ui import drafting, rendering
from rules.errors import Refusal, Unchanged, keeping
from rules.play import Event, RecordedEvent
from rules.value import Value

# As text, since a button's numbers are smaller than Discord's ids.
MessageId = Annotated[str, Field(pattern=r"^[0-8]?[0-9]{1,18}$")]


class SpeechRevised(Event, tag="SpeechRevised"):
    """The words of the entry `number` were replaced, so the old ones are kept nowhere."""

    number: int
    retracted: bool


class SpeechPost(Value):
    """Speech, with its entry and the message that shows it."""

    entry: Entry
    position: int
    event: Spoke
    number: int
    channel: int
    message: int

    @property
    def recorded(self) -> RecordedEvent:
        return self.entry.events[self.position]

    @property
    def prose(self) -> str:
        return self.event.alias_and_prose(self.recorded.words)[1]

    def is_by_caller(self, ctx: CampaignContext) -> bool:
        return ctx.member is not None and ctx.member.id == self.entry.member


async def find_speech(ctx: CampaignContext, history: History, message: str) -> SpeechPost | None:
    link = await links.find(history.connection, ctx.campaign.id, int(message))
    if link and (entry := await history.entry(number=link[0])):
        for position, each in enumerate(entry.events):
            if isinstance(each.event, Spoke) and each.audience is None:
                return SpeechPost(entry, position, each.event, *link, int(message))
    return None


async def any_speech(ctx: CampaignContext, history: History, message: str) -> SpeechPost:
    if posted := await find_speech(ctx, history, message):
        return posted
    raise Refusal("That is not an in-character post of this campaign. Pick one made with /say or /narrate.")


async def own_speech(ctx: CampaignContext, history: History, message: str) -> SpeechPost:
    posted = await any_speech(ctx, history, message)
    if not posted.is_by_caller(ctx):
        raise Refusal("Only whoever wrote a post can change it.")
    if not posted.prose:
        raise Refusal("That post has been retracted.")
    return posted


async def _rewrite(ctx: CampaignContext, history: History, posted: SpeechPost, said: str) -> None:
    alias = posted.event.alias_and_prose(posted.recorded.words)[0]
    words = recorded_words(alias, said)
    await links.rewrite_words(history.connection, ctx.campaign.id, posted.entry.seq, posted.position, words)
    ctx.emit(SpeechRevised(posted.number, retracted=not said))
    if not posted.event.written_at:
        shown = rendering.render(ctx, replace(posted.recorded, words=words), posted.entry.member, live=True)
        kept = shown if said or posted.event.dice else None
        ctx.queue_post(drafting.revision(kept, posted.number, posted.channel, posted.message))


class EditSpeech(Action, tag="EditSpeech"):
    quiet = True

    message: MessageId
    words: str = ""

    async def perform(self, ctx: CampaignContext, history: History) -> None:
        with keeping(self.words):
            posted = await own_speech(ctx, history, self.message)
            said, rolled = prose.to_stored(ctx, self.words), prose.rolls_in(posted.prose)
            if not posted.event.written_at and prose.rolls_in(said) != rolled:
                dice = ", ".join(f"[[{each}]]" for each in rolled)
                needed = f"Keep {dice}, and add no other." if dice else "Roll in a new post."
                raise Refusal(f"An edit can't change a post's dice. {needed}")
        if said == posted.prose:
            raise Unchanged
        await _rewrite(ctx, history, posted, said)


class RetractSpeech(Action, tag="RetractSpeech"):
    quiet = True
    after_end = True

    message: MessageId

    async def perform(self, ctx: CampaignContext, history: History) -> None:
        await _rewrite(ctx, history, await own_speech(ctx, history, self.message), "")


class KeepMessage(SlashOnlyAction, tag="KeepMessage"):
    """Add an ordinary message to the chronicle. A second time, bring its words up to date."""

    quiet = True

    message: str
    author: int
    words: str
    written_at: int

    async def perform(self, ctx: CampaignContext, history: History) -> None:
        posted = await find_speech(ctx, history, self.message)
        if posted and not posted.event.written_at:
            raise Refusal("That post is in the chronicle already.")
        if self.author != ctx.caller.user:
            raise Refusal("You can add only your own messages to the chronicle.")
        if not self.words.strip():
            raise Refusal("That message has no text, and the chronicle keeps only its words.")
        said = prose.to_stored(ctx, self.words)
        if posted and posted.is_by_caller(ctx):
            if said == posted.prose:
                raise Refusal("That message is in the chronicle already.")
            await _rewrite(ctx, history, posted, said)
            return
        record_speech(ctx, speakers.usual_or_narrator(ctx), said, written_at=self.written_at)
        number, channel = ctx.campaign.public_entries + 1, ctx.caller.channel or 0
        await links.add(history.connection, ctx.campaign.id, number, channel, int(self.message))
