"""Undo: what an entry changed, kept as the old values of the changed keys."""

from dataclasses import fields, replace
from typing import Any

from pydantic_core import to_jsonable_python

from bot.store.context import CampaignContext
from rules.deadlines import Deadline, clock_origin
from rules.state import Record
from rules.tagged import adapter
from rules.value import Value

# The scope of a change of phase, which overlaps every other.
EVERYTHING = 0
# Older entries can't be undone.
KEPT = 200


class RecordChange(Value):
    """How to put one record back: `old` is None if it did not exist."""

    kind: str
    id: int
    old: dict[str, Any] | None


class Patch(Value):
    seq: int
    scopes: tuple[int, ...]
    patch: tuple[RecordChange, ...]


def patch_for(
    ctx: CampaignContext, seq: int, changes: list[tuple[Record | None, Record | None]]
) -> Patch | None:
    """Work out how to undo an entry. A bare roll or a reminder leaves nothing to undo."""
    steps, scopes = [], set(ctx.scopes)
    for old, new in changes:
        record = new or old
        assert record is not None
        old = old or record.unmade()
        if not (record.alarm if isinstance(record, Deadline) else record).undoable or old == new:
            continue
        scopes |= {each.scope for each in (old, new) if each}
        steps.append(RecordChange(record.stored_tag, record.id, _old_values(old, new)))
    only_moves_deadlines = not ctx.scopes and all(
        step.kind == Deadline.stored_tag and step.old for step in steps
    )
    if only_moves_deadlines or not ctx.undoable:
        return None
    return Patch(seq, (EVERYTHING,) if ctx.undo_barrier else tuple(sorted(scopes)), tuple(steps))


def _old_values(old: Record | None, new: Record | None) -> dict[str, Any] | None:
    if old is None:
        return None
    values = ((field.name, getattr(old, field.name)) for field in fields(old))
    return {name: value for name, value in values if new is None or getattr(new, name) != value}


def revert(ctx: CampaignContext, patch: Patch) -> None:
    """Put the records back. Their deadlines start again from now."""
    for step in patch.patch:
        kind = Record.known[step.kind]
        current = ctx.find(kind, step.id)
        if step.old is None:
            if current:
                ctx.drop(current)
        elif current or "id" in step.old:
            record = adapter(kind).validate_python((to_jsonable_python(current) or {}) | step.old)
            ctx.put(replace(record, at=clock_origin(ctx) + record.span) if kind is Deadline else record)
