"""Later entries that an undo would leave stranded, although they changed another gang or battle."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import select

from bot.store import models, patches
from bot.store.history import History
from bot.store.visit import Visit
from rules.audience import Member
from rules.names import fold
from rules.state import Record
from rules.tagged import adapter

# The fields, at any depth, by which a record can point outside its own history: at an id, or at a hex.
POINTERS = {
    *("gang", "guests", "captor", "attacker", "defender", "owner", "scouted_by", "queue"),
    *("fighter", "fighters", "captive", "swap", "foe"),
    *("subject", "sheet", "rides", "target", "targets", "patient"),
    *("base", "spot"),
}


async def latest(visit: Visit, history: History, patch: patches.Patch) -> int | None:
    """Give the newest entry that uses what this one made or a name that it freed, or removed its last GM."""
    undone = Visit(visit.campaign, visit, visit.catalogue, visit.now, visit.caller, visit.lane)
    patches.revert(undone, patch)
    changes = undone.changes()
    gone = {key for old, new in changes if old and not new for key in (old.id, getattr(old, "spot", old.id))}
    names = {_name(new): new.id for _, new in changes if new and _name(new)}
    no_gm = not any(each.gm for each in undone.all(Member))
    for later in await _after(visit, history, patch.seq):
        for step in later.patch:
            if (record := undone.find(Record.known[step.kind], step.id)) is None:
                continue
            named = step.old is None or "name" in step.old
            if (
                (gone and not gone.isdisjoint(_pointers(to_jsonable_python(record))))
                or (named and names.get(_name(record), record.id) != record.id)
                or (no_gm and (step.old or {}).get("gm"))
            ):
                return later.seq
    return None


def _name(record: Record) -> tuple[type, str] | None:
    return (type(record), fold(name)) if (name := getattr(record, "name", "")) else None


def _pointers(value: Any, field: str = "") -> Iterator[int | str]:
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _pointers(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from _pointers(each, field)
    elif field in POINTERS:
        yield value


async def _after(visit: Visit, history: History, seq: int) -> list[patches.Patch]:
    table = models.patches
    query = select(table).where(table.c.campaign_id == visit.campaign.id, table.c.seq > seq)
    rows = await history.connection.execute(query.order_by(table.c.seq.desc()))
    return [adapter(patches.Patch).validate_python(row._asdict()) for row in rows]
