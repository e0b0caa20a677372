"""Undo: last in, first out, within each battle or gang."""

from collections.abc import Iterable

from sqlalchemy import select

from bot.requests import Action, NeverOffered
from bot.store import models, patches, repeats
from bot.store.history import Entry, History
from bot.store.visit import Visit
from bot.table.journal import dependents
from rules.deadlines import Deadline
from rules.errors import Refusal
from rules.play import Event


class Undone(Event):
    """An entry that was all secret has no `number`, and so its `author` has to be told."""

    number: int | None
    author: int | None = None


class SecretInTheWay(Event):
    """The entry `seq`, which the GM can't read, builds on the one that she tried to undo."""

    seq: int
    key: str = ""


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


async def newest_known(visit: Visit, history: History, seqs: Iterable[int]) -> Entry | None:
    """Give the newest of these entries of which the caller may see any part."""
    for seq in sorted(seqs, reverse=True):
        entry = await history.entry(seq=seq)
        if entry and any(visit.sees(told.audience) for told in entry.told):
            return entry
    return None


async def undoable_in_fight(visit: Visit, history: History, fight: int) -> list[int]:
    """Give the entries that can be undone, of those in this thread's scene or in its fight's history."""
    kept, journal = models.patches.c, models.journal.c
    in_history = kept.scopes.op("&&", is_comparison=True)([fight])
    in_scene = journal.told.contains([{"scene": visit.lane}])
    query = select(kept.seq).join_from(models.patches, models.journal)
    here = query.where(kept.campaign_id == visit.campaign.id, in_history | in_scene)
    return list(await history.connection.scalars(here))


def _moved_on(number: int | None) -> Refusal:
    return Refusal(f"Play has moved on: {entry_name(number)} builds on that one. Undo it first.")


async def take_back(visit: Visit, history: History, seq: int | None) -> tuple[Entry, patches.Patch]:
    visit.require_gm()
    entry, patch = await undoable(history, seq)
    if later := await dependents.of(visit, history, patch):
        known = await newest_known(visit, history, later)
        raise _moved_on(known.number if known else None)
    _revert(visit, entry, patch)
    return entry, patch


def _revert(visit: Visit, entry: Entry, patch: patches.Patch) -> None:
    patches.revert(visit, patch)
    visit.stirred |= {told.scene for told in entry.told if told.scene}


class Undo(Action):
    """A GM who plays hears of a rival's secret only here, where asking risks an undo that all can see."""

    # Older buttons held this. It would count the secret entries, so it is no longer read.
    seq: int = 0
    key: str = ""

    async def perform(self, visit: Visit, history: History) -> None:
        visit.require_gm()
        if not self.key:
            raise NeverOffered
        entry, patch = await undoable(history, await history.seq_of(self.key))
        later = await dependents.of(visit, history, patch)
        if known := await newest_known(visit, history, later):
            raise _moved_on(known.number)
        if later and (secret := await history.entry(seq=max(later))):
            with visit.privately(visit.me.id):
                visit.tell(SecretInTheWay(secret.seq, secret.key))
        else:
            _undo(visit, entry, patch)


def _undo(visit: Visit, entry: Entry, patch: patches.Patch) -> None:
    _revert(visit, entry, patch)
    visit.undoes, visit.undoable = entry.seq, False
    repeats.void(visit, entry, patch)
    anothers_secret = entry.number is None and entry.member != visit.me.id
    with visit.within(next((told.scene for told in entry.told if told.audience is None), None)):
        visit.tell(Undone(entry.number, entry.member if anothers_secret else None))
    for old, new in visit.changes():
        if old is None and isinstance(new, Deadline):
            new.resume(visit)
