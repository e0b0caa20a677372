"""Undo: last in, first out, within each battle or gang."""

from sqlalchemy import func, select

from bot.requests import Action
from bot.store import models, patches, repeats
from bot.store.history import Entry, History
from bot.store.visit import Visit
from bot.table.journal import dependents
from rules.deadlines import Deadline
from rules.errors import Refusal
from rules.play import Event


class Undone(Event):
    """`number` is None for an entry that was all secret."""

    number: int | None


def entry_name(number: int | None) -> str:
    return "a secret entry" if number is None else f"entry {number}"


async def undoable(history: History, seq: int | None) -> tuple[Entry, patches.Patch]:
    """Give an entry with the way to undo it, or else say what stands in the way."""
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


async def latest_here(visit: Visit, history: History) -> int | None:
    """Give the newest entry that can be undone, of those in this thread's scene or in its history."""
    kept, journal = models.patches.c, models.journal.c
    in_history = kept.scopes.op("&&", is_comparison=True)([int(visit.lane.partition(":")[2])])
    query = select(func.max(kept.seq)).join_from(models.patches, models.journal)
    here = in_history | journal.told.contains([{"scene": visit.lane}])
    seq: int | None = await history.connection.scalar(
        query.where(kept.campaign_id == visit.campaign.id, here)
    )
    return seq


async def blocker(visit: Visit, history: History, patch: patches.Patch) -> Entry | None:
    """Give the newest later entry in the same battle or gang, or else one elsewhere that relies on this."""
    latest = await history.latest_patch(patch.scopes)
    seq = latest.seq if latest and latest.seq != patch.seq else await dependents.latest(visit, history, patch)
    return None if seq is None else await history.entry(seq=seq)


async def take_back(visit: Visit, history: History, seq: int | None) -> tuple[Entry, patches.Patch]:
    visit.require_gm()
    entry, patch = await undoable(history, seq)
    if later := await blocker(visit, history, patch):
        raise Refusal(f"Play has moved on: {entry_name(later.number)} builds on that one. Undo it first.")
    patches.revert(visit, patch)
    visit.stirred |= {told.scene for told in entry.told if told.scene}
    return entry, patch


class Undo(Action):
    seq: int

    async def perform(self, visit: Visit, history: History) -> None:
        entry, patch = await take_back(visit, history, self.seq)
        visit.undoes, visit.undoable = entry.seq, False
        repeats.void(visit, entry, patch)
        with visit.within(next((told.scene for told in entry.told if told.audience is None), None)):
            visit.tell(Undone(entry.number))
        for old, new in visit.changes():
            if old is None and isinstance(new, Deadline):
                new.resume(visit)
