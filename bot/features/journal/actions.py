"""Undo: last in, first out, within each battle or gang."""

from collections.abc import Iterable

from bot.core.requests import Action, UnknownRequest
from bot.core.systems import SYSTEMS
from bot.features.journal import dependents
from bot.store import patches, repeated_rolls
from bot.store.context import CampaignContext
from bot.store.history import Entry, History
from rules.deadlines import Deadline
from rules.errors import Refusal
from rules.play import Event


class Undone(Event, tag="Undone"):
    """An entry was undone. A wholly secret one has no `number`, but an `author` if that is not the GM."""

    number: int | None
    author: int | None = None


class SecretInTheWay(Event, tag="SecretInTheWay"):
    """An undo was stopped, because the entry `seq`, which the GM can't read, builds on its target."""

    seq: int
    key: str = ""


def entry_name(number: int | None) -> str:
    return "a secret entry" if number is None else f"entry {number}"


async def undoable(history: History, seq: int | None) -> tuple[Entry, patches.Patch]:
    """Return an entry with the way to undo it, or else say what stands in the way."""
    entry = None if seq is None else await history.entry(seq=seq)
    if entry is None:
        raise Refusal("There is no such entry. Each post ends with its number, and /log lists them.")
    name = entry_name(entry.number).capitalize()
    if entry.undone:
        raise Refusal(f"{name} has been undone already.")
    patch = await history.patch(entry.seq)
    if patch is None:
        raise Refusal(
            f"{name} can't be undone: it changed no sheet, is an undo itself, came before the last change of"
            f" phase, or is more than {patches.KEPT} entries old. Put it right with an edit instead."
        )
    return entry, patch


async def newest_known(ctx: CampaignContext, history: History, seqs: Iterable[int]) -> Entry | None:
    """Return the newest of these entries of which the caller may see any part."""
    for seq in sorted(seqs, reverse=True):
        entry = await history.entry(seq=seq)
        if entry and any(ctx.sees(recorded.audience) for recorded in entry.events):
            return entry
    return None


def _moved_on(number: int | None) -> Refusal:
    return Refusal(f"Play has moved on: {entry_name(number)} builds on that one. Undo it first.")


async def take_back(ctx: CampaignContext, history: History, seq: int | None) -> tuple[Entry, patches.Patch]:
    ctx.require_gm()
    entry, patch = await undoable(history, seq)
    if later := await dependents.of(ctx, history, patch):
        known = await newest_known(ctx, history, later)
        raise _moved_on(known.number if known else None)
    _revert(ctx, entry, patch)
    return entry, patch


def _revert(ctx: CampaignContext, entry: Entry, patch: patches.Patch) -> None:
    patches.revert(ctx, patch)
    ctx.mark_changed(*(recorded.scene for recorded in entry.events))


class Undo(Action, tag="Undo"):
    """Undo an entry. A GM who plays learns of a rival's secret only by trying, never from the preview."""

    # Only for buttons from release 0.1.0. Newer ones hold `key`, since `seq` counts secret entries.
    seq: int = 0
    key: str = ""

    async def perform(self, ctx: CampaignContext, history: History) -> None:
        ctx.require_gm()
        if not self.key and not await history.is_named_by_seq(self.seq):
            raise UnknownRequest
        entry, patch = await undoable(history, await history.seq_of(self.key) if self.key else self.seq)
        later = await dependents.of(ctx, history, patch)
        if known := await newest_known(ctx, history, later):
            raise _moved_on(known.number)
        if later and (secret := await history.entry(seq=max(later))):
            with ctx.privately(ctx.me.id):
                ctx.emit(SecretInTheWay(secret.seq, secret.key))
        else:
            _undo(ctx, entry, patch)


def _undo(ctx: CampaignContext, entry: Entry, patch: patches.Patch) -> None:
    _revert(ctx, entry, patch)
    ctx.mark_as_undo_of(entry.seq)
    repeated_rolls.void(ctx, entry, patch)
    anothers_secret = entry.number is None and entry.member != ctx.me.id
    with ctx.within(next((recorded.scene for recorded in entry.events if recorded.audience is None), None)):
        ctx.emit(Undone(entry.number, entry.member if anothers_secret else None))
    for old, new in ctx.changes():
        if old is None and isinstance(new, Deadline):
            new.resume(ctx)
    SYSTEMS[ctx.campaign.system].after_undo(ctx)
