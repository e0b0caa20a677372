"""Undo: what an entry changed, kept as the old values of the changed keys."""

from dataclasses import fields, replace
from typing import Any

from pydantic_core import to_jsonable_python

from bot.store.visit import Visit
from rules.deadlines import Deadline, zero
from rules.state import Record
from rules.tagged import adapter
from rules.value import Value

# The scope of a change of phase, which overlaps every other.
EVERYTHING = 0
# Older entries can't be undone.
KEPT = 200


class Step(Value):
    """How to put one record back: `old` is None if it did not exist."""

    kind: str
    id: int
    old: dict[str, Any] | None


class Patch(Value):
    seq: int
    scopes: tuple[int, ...]
    patch: tuple[Step, ...]


def patch_for(visit: Visit, seq: int, changes: list[tuple[Record | None, Record | None]]) -> Patch | None:
    """Work out how to undo a visit. A bare roll or a reminder leaves nothing to undo."""
    steps, scopes = [], set(visit.scopes)
    for old, new in changes:
        record = new or old
        assert record is not None
        old = old or record.unmade()
        if not record.undoable or old == new:
            continue
        scopes |= {each.scope for each in (old, new) if each}
        steps.append(Step(type(record).__name__, record.id, _old_values(old, new)))
    idle = not visit.scopes and all(step.kind == Deadline.__name__ and step.old for step in steps)
    if idle or not visit.undoable:
        return None
    return Patch(seq, (EVERYTHING,) if visit.watershed else tuple(sorted(scopes)), tuple(steps))


def _old_values(old: Record | None, new: Record | None) -> dict[str, Any] | None:
    if old is None:
        return None
    values = ((field.name, getattr(old, field.name)) for field in fields(old))
    return {name: value for name, value in values if new is None or getattr(new, name) != value}


def revert(visit: Visit, patch: Patch) -> None:
    """Put the records back. Their deadlines start again from now."""
    for step in patch.patch:
        kind = Record.known[step.kind]
        current = visit.find(kind, step.id)
        if step.old is None:
            if current:
                visit.drop(current)
        elif current or "id" in step.old:
            record = adapter(kind).validate_python((to_jsonable_python(current) or {}) | step.old)
            visit.put(replace(record, at=zero(visit) + record.span) if kind is Deadline else record)
