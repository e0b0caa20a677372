"""A line of speech, by itself or with another action, and the portrait that goes beside it."""

from dataclasses import replace

from bot.core.requests import Action
from bot.core.systems import OWNERS, require_system
from bot.features.registry import game_of
from bot.features.speech.pictures import shrink
from bot.store.context import CampaignContext
from bot.store.history import History
from rules import names
from rules.errors import Refusal
from rules.play import Event
from rules.portraits import Portrait, portrait_of
from rules.state import Record


class Spoke(Event, tag="Spoke"):
    speaker: int


class PortraitChanged(Event, tag="PortraitChanged"):
    subject: int


def speaker(ctx: CampaignContext, name: str | None) -> Record:
    return game_of(ctx).speakers.find(ctx, name)


def _speak(ctx: CampaignContext, who: Record, words: str) -> None:
    said = "\n".join(map(names.tidy, words.splitlines())).strip()
    if not said:
        raise Refusal("There is nothing to say there. Type some words.")
    ctx.emit(Spoke(who.id), words=said)


class Say(Action, tag="Say"):
    speaker: int | str | None
    words: str = ""

    def run(self, ctx: CampaignContext) -> None:
        name = (ctx.named(self.speaker) or "?") if isinstance(self.speaker, int) else self.speaker
        _speak(ctx, speaker(ctx, name), self.words)


class ActionWithSpeech(Action, tag="Saying"):
    """An action whose speech is posted just before its result, and only if it succeeds."""

    action: Action
    words: str
    speaker: str | None

    async def perform(self, ctx: CampaignContext, history: History) -> None:
        require_system(ctx.campaign.system, OWNERS.get(type(self.action)))
        _speak(ctx, speaker(ctx, self.speaker), self.words)
        at = len(ctx.events) - 1
        await self.action.perform(ctx, history)
        ctx.replace_event(at, replace(ctx.events[at], scene=ctx.events[-1].scene))


def with_speech(action: Action, words: str | None, speaker: str | None = None) -> Action:
    return ActionWithSpeech(action, words, speaker) if words and words.strip() else action


class SetPortrait(Action, tag="SetPortrait"):
    """Set a portrait, or with no picture remove it."""

    heavy = True

    subject: str | None
    picture: bytes | None = None

    def run(self, ctx: CampaignContext) -> None:
        subject = speaker(ctx, self.subject)
        if old := portrait_of(ctx, subject.id):
            ctx.drop(old)
        elif self.picture is None:
            raise Refusal("There is no portrait to take away. Attach a picture to set one.")
        if self.picture is not None:
            ctx.put(Portrait(ctx.new_id(), subject.id, subject.scope, shrink(self.picture)))
        ctx.emit(PortraitChanged(subject.id))
