"""The later entries that build on an entry, and so have to be undone before it."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.runtime.threads import in_thread
from bot.store import patches, raw_history
from bot.store.context import CampaignContext
from bot.store.history import History
from rules.audience import Member
from rules.names import fold
from rules.references import RecordRef, name_of, walk
from rules.state import Record
from rules.tagged import adapter


async def of(ctx: CampaignContext, history: History, patch: patches.Patch) -> list[int]:
    """Return the later entries in the same gang or battle, and those elsewhere that an undo would break."""
    found = await raw_history.undo_patches(history.connection, ctx.campaign, patch.seq)
    return await in_thread(_dependent_rows, ctx, patch, found)


def _dependent_rows(ctx: CampaignContext, patch: patches.Patch, rows: Sequence[Any]) -> list[int]:
    steps = adapter(tuple[patches.RecordChange, ...])
    later = (patches.Patch(seq, tuple(scopes), steps.validate_json(stored)) for seq, scopes, stored in rows)
    undone = _Undone(ctx, patch)
    return [each.seq for each in later if _overlap(patch, each) or any(map(undone.breaks, each.patch))]


def _overlap(one: patches.Patch, other: patches.Patch) -> bool:
    return patches.EVERYTHING in (*one.scopes, *other.scopes) or not set(one.scopes).isdisjoint(other.scopes)


class _Undone:
    """The campaign as it would be with one patch reverted."""

    def __init__(self, ctx: CampaignContext, patch: patches.Patch) -> None:
        self._state = ctx.fork()
        patches.revert(self._state, patch)
        changes = self._state.changes()
        removed = (old for old, new in changes if old and not new)
        self._gone = {key for each in removed for key in (each.id, each.address)}
        self._names = {_name(new): new.id for _, new in changes if new and _name(new)}
        self._has_gm = any(each.gm for each in self._state.all(Member))

    def breaks(self, step: patches.RecordChange) -> bool:
        """Return whether a change refers to what is gone, took a restored name or removed the last GM."""
        record = self._state.find(Record.known[step.kind], step.id)
        if record is None:
            return False
        named = step.old is None or "name" in step.old
        was_gm = step.old is not None and step.old.get("gm", False)
        return (
            (bool(self._gone) and not self._gone.isdisjoint(_references(record)))
            or (named and self._names.get(_name(record), record.id) != record.id)
            or (was_gm and not self._has_gm)
        )


def _name(record: Record) -> tuple[type, str] | None:
    return (type(record), fold(name)) if (name := name_of(record)) else None


def _references(record: Record) -> Iterator[int | str]:
    return (part.value for part in walk(record) if isinstance(part.mark, RecordRef))
