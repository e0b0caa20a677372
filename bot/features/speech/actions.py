"""A line of speech, by itself or with another action, and the portrait that goes beside it."""

from collections.abc import Callable
from dataclasses import replace

from bot.core.requests import Action
from bot.core.systems import require_system
from bot.features.speech.pictures import shrink
from bot.store.context import CampaignContext
from bot.store.history import History
from rules import names
from rules.errors import Refusal
from rules.play import Event
from rules.portraits import Portrait, portrait_of
from rules.state import Record
from rules.value import Value


class SpeakerSource(Value):
    """Who a caller can speak as in one game: the one that is meant, and the names of them all."""

    find: Callable[[CampaignContext, str | None], Record]
    names: Callable[[CampaignContext], list[str]]


# By system.
SPEAKER_SOURCES: dict[str, SpeakerSource] = {}


class Spoke(Event, tag="Spoke"):
    speaker: int


class PortraitChanged(Event, tag="PortraitChanged"):
    subject: int


def speaker(ctx: CampaignContext, name: str | None) -> Record:
    return SPEAKER_SOURCES[ctx.campaign.system].find(ctx, name)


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
    """The words go just ahead of the action's result, and only if the action goes through."""

    action: Action
    words: str
    speaker: str | None

    async def perform(self, ctx: CampaignContext, history: History) -> None:
        require_system(ctx.campaign.system, self.action)
        _speak(ctx, speaker(ctx, self.speaker), self.words)
        at = len(ctx.events) - 1
        await self.action.perform(ctx, history)
        ctx.replace_event(at, replace(ctx.events[at], scene=ctx.events[-1].scene))


def with_speech(action: Action, words: str | None, speaker: str | None = None) -> Action:
    return ActionWithSpeech(action, words, speaker) if words and words.strip() else action


class SetPortrait(Action, tag="SetPortrait"):
    """With no picture, it takes the old one away."""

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
