"""Whom a post is spoken as, and who last spoke in each thread."""

from contextlib import suppress

from bot.features.registry import cast_of, game_of
from bot.store.context import CampaignContext
from bot.ui.matching import NoSuchName
from rules import names
from rules.errors import Refusal
from rules.references import Id, Owner, Prose, SafeText
from rules.state import Record
from rules.value import Value

# For each member. The oldest is forgotten first.
THREADS_REMEMBERED = 25


class Speaker(Value):
    """A character, or a name with no sheet. With neither, it is the narrator."""

    id: int = 0
    alias: str = ""


NARRATOR = Speaker()


class LastSpeaker(Record, tag="LastSpeaker"):
    undoable = False
    parent_field = "member"

    member: Owner
    lane: SafeText
    speaker: Id
    alias: Prose


def named(ctx: CampaignContext, name: str) -> Speaker:
    """Return one of the caller's characters. A GM may also give a name that no sheet has."""
    try:
        return Speaker(cast_of(ctx).speaker(ctx, name).id)
    except NoSuchName:
        if not ctx.is_gm:
            raise
    return Speaker(alias=names.new_name(name))


def usual(ctx: CampaignContext) -> Speaker:
    """Return whom the caller last spoke as here, or else her own character. A GM with none narrates."""
    for last in _remembered(ctx):
        if last.lane == ctx.lane and last.alias and ctx.is_gm:
            return Speaker(alias=last.alias)
        if last.lane == ctx.lane and (name := ctx.named(last.speaker)) in cast_of(ctx).speaker_names(ctx):
            return named(ctx, str(name))
    if ctx.is_gm and not any(game_of(ctx).guide.own_characters(ctx)):
        return NARRATOR
    return Speaker(cast_of(ctx).speaker(ctx, None).id)


def usual_or_narrator(ctx: CampaignContext) -> Speaker:
    """Return who wrote an ordinary message: a GM narrates, and a player speaks as her character."""
    with suppress(Refusal):
        if not ctx.is_gm:
            return usual(ctx)
    return NARRATOR if ctx.is_gm else Speaker(alias="A player")


def suggestions(ctx: CampaignContext) -> list[str]:
    aliases = [each.alias for each in reversed(_remembered(ctx)) if each.alias and ctx.is_gm]
    return list(dict.fromkeys([*aliases, *cast_of(ctx).speaker_names(ctx)]))


def remember(ctx: CampaignContext, speaker: Speaker) -> None:
    known = _remembered(ctx)
    here = next((each for each in known if each.lane == ctx.lane), None)
    if here is None and len(known) >= THREADS_REMEMBERED:
        ctx.drop(known[0])
    member = ctx.me.id
    ctx.put(LastSpeaker(here.id if here else ctx.new_id(), member, ctx.lane, speaker.id, speaker.alias))


def _remembered(ctx: CampaignContext) -> list[LastSpeaker]:
    return ctx.under(LastSpeaker, ctx.member.id) if ctx.member else []
