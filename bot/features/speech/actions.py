"""Speech and narration, by itself or with another action, and the portrait that goes beside it."""

from dataclasses import replace

from bot.core.requests import Action
from bot.core.systems import OWNERS, require_system
from bot.features.registry import cast_of
from bot.features.rolls.names import NamedRoll
from bot.features.rolls.replaying import NOTATION_VERSION
from bot.features.speech import prose, speakers
from bot.features.speech.pictures import shrink
from bot.features.speech.speakers import Speaker
from bot.store.context import CampaignContext
from bot.store.history import History
from bot.ui.rendering import is_scene
from bot.ui.text import clip
from rules import names
from rules.bounds import Moment
from rules.dice import roll
from rules.errors import Refusal, keeping
from rules.play import Event
from rules.portraits import Portrait, portrait_of


class Spoke(Event, tag="Spoke"):
    """Someone spoke. `speaker` is 0 for the narrator, or for an alias, which is the words' first line."""

    in_chronicle = True

    speaker: int
    # Release 0.1.0 showed speech as plain text.
    markdown: bool = False
    aliased: bool = False
    # The notation of each inline roll, with no free text. Their dice follow each other in the record.
    dice: tuple[str, ...] = ()
    notation: int = NOTATION_VERSION
    # For an ordinary message that was added to the chronicle, when it was sent.
    written_at: Moment = 0

    def alias_and_prose(self, words: str) -> tuple[str, str]:
        alias, _, rest = words.partition("\n")
        return (alias, rest) if self.aliased else ("", words)


class PortraitChanged(Event, tag="PortraitChanged"):
    subject: int


def recorded_words(alias: str, said: str) -> str:
    return f"{alias}\n{said}" if alias else said


def speak(ctx: CampaignContext, speaker: Speaker, words: str) -> None:
    """Post in character, and roll each `[[...]]` on the record."""
    said = prose.to_stored(ctx, words)
    wanted = prose.rolls_in(said)
    if len(wanted) > prose.MOST_ROLLS:
        raise Refusal(f"A post can have up to {prose.MOST_ROLLS} rolls, and that one has {len(wanted)}.")
    record_speech(ctx, speaker, said, dice=tuple(_roll(ctx, each, speaker) for each in wanted))


def _roll(ctx: CampaignContext, notation: str, speaker: Speaker) -> str:
    try:
        named = NamedRoll(ctx, names.tidy(notation), speaker.id)
        if named.audience is not None:
            raise Refusal("It would show a hidden sheet's numbers. Use /roll, which keeps them secret.")
        return roll(named.text, ctx.dice).bare
    except Refusal as refusal:
        raise Refusal(
            f"[[{clip(notation, 60)}]] can't be rolled. {refusal} To show the brackets, put \\ before them."
        ) from refusal


def record_speech(
    ctx: CampaignContext, speaker: Speaker, said: str, *, dice: tuple[str, ...] = (), written_at: int = 0
) -> None:
    """Record speech as part of the scene whose thread this is, without redrawing its status."""
    spoke = Spoke(speaker.id, markdown=True, aliased=bool(speaker.alias), dice=dice, written_at=written_at)
    ctx.emit(spoke, words=recorded_words(speaker.alias, said))
    if ctx.scene is None and is_scene(ctx.lane):
        ctx.replace_event(-1, replace(ctx.events[-1], scene=ctx.lane))


class Say(Action, tag="Say"):
    """Post in character. A form's `speaker` can only be an id, so a name with no sheet goes in `alias`."""

    speaker: int | str | None
    words: str = ""
    alias: str = ""

    def run(self, ctx: CampaignContext) -> None:
        with keeping(self.words):
            name = (ctx.named(self.speaker) or "?") if isinstance(self.speaker, int) else self.speaker
            name = name or self.alias
            speaker = speakers.named(ctx, name) if name else speakers.usual(ctx)
            speak(ctx, speaker, self.words)
        if name:
            speakers.remember(ctx, speaker)


class Narrate(Action, tag="Narrate"):
    words: str = ""

    def run(self, ctx: CampaignContext) -> None:
        with keeping(self.words):
            ctx.require_gm()
            speak(ctx, speakers.NARRATOR, self.words)


class ActionWithSpeech(Action, tag="Saying"):
    """An action whose speech is posted just before its result, and only if it succeeds."""

    action: Action
    words: str
    speaker: str | None

    @property
    def needs_lock(self) -> bool:
        return self.action.needs_lock

    async def perform(self, ctx: CampaignContext, history: History) -> None:
        with keeping(self.words):
            require_system(ctx.campaign.system, OWNERS.get(type(self.action)))
            speak(ctx, Speaker(cast_of(ctx).speaker(ctx, self.speaker).id), self.words)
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
        subject = cast_of(ctx).speaker(ctx, self.subject)
        if old := portrait_of(ctx, subject.id):
            ctx.drop(old)
        elif self.picture is None:
            raise Refusal("There is no portrait to take away. Attach a picture to set one.")
        if self.picture is not None:
            ctx.put(Portrait(ctx.new_id(), subject.id, subject.scope, shrink(self.picture)))
        ctx.emit(PortraitChanged(subject.id))
