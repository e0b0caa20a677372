"""Sending and reading whispers. Each is kept until it is read, and after that only in the log."""

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.core.systems import OWNERS
from bot.features.registry import cast_of
from bot.store.context import CampaignContext
from bot.ui.notifications import notify_privately
from bot.ui.text import size
from rules import names
from rules.audience import Member
from rules.errors import Refusal, keeping
from rules.play import Event
from rules.references import Id, Owner, Prose, player_of
from rules.state import Record

LONGEST = 1500
MOST_UNREAD = 25
THE_GM = "GM"
_NAMES_FOR_THE_GM = ("gm", "the gm")


class Whisper(Record, tag="Whisper"):
    """An unread whisper. `sender` and `to` are characters and `reader` a member. In each, None is the GM."""

    parent_field = "reader"
    author: Owner
    sender: Id | None
    to: Id | None
    reader: Id | None
    text: Prose

    @property
    def scope(self) -> int:
        return self.id


class Whispered(Event, tag="Whispered"):
    sender: int | None
    to: int | None


class WhisperRead(Event, tag="WhisperRead"):
    sender: int | None


class QuestionAsked(Event, tag="QuestionCame"):
    """The public half of /ask in a story, which tells the GM to look."""


def unread(ctx: CampaignContext) -> list[Whisper]:
    return [
        *ctx.under(Whisper, ctx.me.id),
        *(ctx.under(Whisper, None) if ctx.me.id in _readers(ctx, None) else ()),
    ]


def _readers(ctx: CampaignContext, reader: int | None) -> list[int]:
    """Return the reader or, with none, the GMs. A GM who plays is included only if every GM plays."""
    if reader:
        return [reader]
    gms = [each for each in ctx.all(Member) if each.gm]
    return [each.id for each in [it for it in gms if ctx.viewer_of(it).all_seeing] or gms]


def _text(typed: str) -> str:
    text = "\n".join(map(names.tidy, typed.splitlines())).strip()
    if not text:
        raise Refusal("There is nothing to whisper there. Type some words.")
    if size(text) > LONGEST:
        raise Refusal(f"A whisper can have up to {LONGEST:,} characters, and that one has {size(text):,}.")
    return text


def _sender(ctx: CampaignContext, ref: Ref | None, *, to_gm: bool) -> Record | None:
    """Return the character who whispers. A GM may do without one, and so may a player writing to the GM."""
    cast = cast_of(ctx)
    if ref is None and ctx.is_gm and not to_gm:
        return None
    if ref is None and to_gm:
        own = [each for each in (*cast.party(ctx), *cast.everyone(ctx)) if player_of(each) == ctx.me.id]
        return next(iter(own), None)
    with ctx.privately(ctx.me.id):
        sender: Record = cast.playable(ctx, ref)
    if player_of(sender) not in (None, ctx.me.id):
        raise Refusal("That is a player's character. Whisper as the GM, or as an NPC.")
    return sender


def _reader(ctx: CampaignContext, listener: Record | None) -> int | None:
    """Return who reads a character's whispers. None is the GM, who reads for anyone that no person plays."""
    player = ctx.find(Member, player_of(listener)) if listener else None
    return player.id if player and not (player.erased or player.bot) else None


def send(ctx: CampaignContext, to: Ref | None, typed: str, speaker: Ref | None = None) -> list[int]:
    """Whisper to a character, or with none to the GM. Return the members who may read it."""
    with keeping(typed):
        if ctx.member is None:
            raise Refusal("Only those who play here can whisper. Make a character first.")
        listener = None if to is None else cast_of(ctx).find(ctx, to)
        reader = _reader(ctx, listener)
        sender, text = _sender(ctx, speaker, to_gm=reader is None), _text(typed)
        if _readers(ctx, reader) == [ctx.me.id]:
            raise Refusal("That whisper would only come back to you. Name another player's character.")
        if sum(each.author == ctx.me.id for each in ctx.under(Whisper, reader)) >= MOST_UNREAD:
            raise Refusal(
                f"They have {MOST_UNREAD} of your whispers unread, which is the most. Wait a while."
            )
    sender_id, listener_id = (each.id if each else None for each in (sender, listener))
    whisper = Whisper(ctx.new_secret_id(), ctx.me.id, sender_id, listener_id, reader, text)
    ctx.put(whisper)
    with ctx.privately(ctx.me.id, *_readers(ctx, reader)):
        ctx.emit(Whispered(whisper.sender, whisper.to), words=text)
    return _readers(ctx, reader)


class SendWhisper(Action, tag="SendWhisper"):
    to: Ref | None
    speaker: Ref | None = None
    words: str = ""

    def run(self, ctx: CampaignContext) -> None:
        to_gm = isinstance(self.to, str) and names.fold(self.to) in _NAMES_FOR_THE_GM
        readers = send(ctx, None if to_gm else self.to, self.words, self.speaker)
        notify_privately(ctx, readers, "A whisper is waiting for you.")


class ReadWhisper(Action, tag="ReadWhisper"):
    whisper: int

    def run(self, ctx: CampaignContext) -> None:
        whisper = next((each for each in unread(ctx) if each.id == self.whisper), None)
        if whisper is None:
            raise Refusal("No such whisper is waiting for you. Those that you have read are in /log.")
        ctx.drop(whisper)
        with ctx.privately(ctx.me.id):
            ctx.emit(WhisperRead(whisper.sender))
        ctx.post_only(lambda recorded: False, since=0)


def ask(ctx: CampaignContext, question: str) -> None:
    send(ctx, None, question)
    ctx.emit(QuestionAsked())


class Ask(SlashOnlyAction, tag="AskInStory"):
    """Put a question to the GM. The game that `own_way` belongs to uses that instead."""

    question: str
    own_way: Action

    def run(self, ctx: CampaignContext) -> None:
        if OWNERS.get(type(self.own_way)) == ctx.campaign.system:
            self.own_way.run(ctx)
        else:
            ask(ctx, self.question)
