"""Preparing NPCs in secret, and bringing them on.

An unseen NPC is made by the game's own action, on a copy of the campaign. Only her saved state is kept, so no
roster, suggestion, id or taken name can give her away.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError
from pydantic_core import to_json

from bot.core.requests import Action, SlashOnlyAction
from bot.core.systems import OWNERS, require_system
from bot.features.exports.import_validation import faults
from bot.features.registry import cast_of
from bot.store.context import CampaignContext
from rules import choices, names
from rules.errors import Refusal
from rules.play import Event, drawn_rolls
from rules.references import Owner, SafeText, name_of, player_of
from rules.state import Record
from rules.tagged import adapter

MOST_UNSEEN = 100


class UnseenNpc(Record, tag="UnseenNpc"):
    """A prepared NPC. `state` is her record of the kind `kind`, as JSON. `team` names her future gang."""

    author: Owner
    called: SafeText
    kind: SafeText
    state: SafeText
    team: SafeText = ""


class UnseenNpcsChanged(Event, tag="Backstage"):
    """The GM did `verb` to some unseen NPCs. The words are their names."""

    verb: str


def known(ctx: CampaignContext) -> list[UnseenNpc]:
    """Return the unseen NPCs that the caller may know of. A GM who also plays knows only her own."""
    return [each for each in ctx.all(UnseenNpc) if ctx.is_gm and ctx.sees((each.author,))]


def named(ctx: CampaignContext, typed: object) -> UnseenNpc | None:
    """Return the unseen NPC with just this name, unless somebody in the story has it."""
    if not isinstance(typed, str) or not (every := known(ctx)):
        return None
    wanted = names.fold(typed)
    if any(names.fold(name_of(each)) == wanted for each in cast_of(ctx).everyone(ctx)):
        return None
    return next((each for each in every if names.fold(each.called) == wanted), None)


def enter(ctx: CampaignContext, npc: UnseenNpc) -> Record:
    """Put an NPC into the story, under a name that is free."""
    try:
        draft: Record = adapter(Record.known[npc.kind]).validate_json(npc.state)
    except (KeyError, ValidationError):
        raise _outdated(npc) from None
    cast = cast_of(ctx)
    if not isinstance(draft, cast.kind):
        raise _outdated(npc)
    name = names.spare_name(npc.called, map(name_of, cast.everyone(ctx)))
    record: Record = cast.enter(ctx, draft, name, npc.team)
    if next(faults(record, ctx), None):
        raise _outdated(npc)
    return record


def _outdated(npc: UnseenNpc) -> Refusal:
    return Refusal(f"{npc.called} has something that this campaign's rules no longer do. Prepare her again.")


@contextmanager
def _on_a_copy(ctx: CampaignContext, verb: str) -> Iterator[tuple[CampaignContext, list[str]]]:
    """Yield a copy of the campaign, and a list for names. Only those and the dice go on the record."""
    copy, called = ctx.fork(), list[str]()
    copy.dice = copy.hidden_dice = ctx.hidden_dice
    yield copy, called
    with ctx.privately(ctx.me.id):
        ctx.emit(UnseenNpcsChanged(verb), rolls=drawn_rolls(copy.events), words=", ".join(called))


def _keep(ctx: CampaignContext, copy: CampaignContext, id: int, kept_as: int) -> UnseenNpc:
    record = copy.record(id)
    assert record
    while waiting := choices.pending(copy, record):
        choices.answer(copy, waiting[0], waiting[0].default)
    record = copy.get(type(record), id)
    state, team = to_json(record).decode(), copy.named(record.parent or 0) or ""
    return ctx.put(UnseenNpc(kept_as, ctx.me.id, name_of(record), record.stored_tag, state, team))


class Prepare(SlashOnlyAction, tag="PrepareUnseen"):
    """Keep the NPCs that an action would make."""

    action: Action

    def run(self, ctx: CampaignContext) -> None:
        require_system(ctx.campaign.system, OWNERS.get(type(self.action)))
        ctx.require_gm()
        with _on_a_copy(ctx, "prepares") as (copy, called):
            for each in known(ctx):
                enter(copy, each)
            first = copy.next_id
            self.action.run(copy)
            made = [each for each in cast_of(copy).everyone(copy) if each.id >= first]
            if not made or any(map(player_of, made)):
                raise Refusal("Only the GM's own NPCs can be unseen. Leave out unseen, or make an NPC.")
            if len(known(ctx)) + len(made) > MOST_UNSEEN:
                raise Refusal(f"Up to {MOST_UNSEEN} NPCs can be unseen. Bring some on, with /scene.")
            called += (_keep(ctx, copy, each.id, ctx.new_secret_id()).called for each in made)


def prepared(action: Action, unseen: bool) -> Action:
    return Prepare(action) if unseen else action


def edit(ctx: CampaignContext, npc: UnseenNpc, action: Action) -> None:
    """Run an action that changes an unseen NPC, as if she were in the story."""
    with _on_a_copy(ctx, "changes") as (copy, called):
        record = enter(copy, npc)
        copy.drop(npc)
        action.run(copy)
        called.append(_keep(ctx, copy, record.id, npc.id).called)


class UnseenAction(Action, tag="UnseenAction"):
    picked: tuple[int, ...] = ()

    def take(self, ctx: CampaignContext) -> list[UnseenNpc]:
        ctx.require_gm()
        if not (npcs := [each for each in known(ctx) if each.id in self.picked]):
            raise Refusal("They are no longer waiting unseen, so nothing changed.")
        for each in npcs:
            ctx.drop(each)
        return npcs


class BringOn(UnseenAction, tag="BringOn"):
    def run(self, ctx: CampaignContext) -> None:
        for each in self.take(ctx):
            enter(ctx, each)


class Discard(UnseenAction, tag="DiscardUnseen"):
    def run(self, ctx: CampaignContext) -> None:
        called = ", ".join(each.called for each in self.take(ctx))
        with ctx.privately(ctx.me.id):
            ctx.emit(UnseenNpcsChanged("discards"), words=called)
