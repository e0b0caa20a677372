"""Reading a campaign's journal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, exists, func, or_, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.runtime.threads import give_way, in_thread_if
from bot.store.models import journal, links, outbox, patches, places, words
from bot.store.packing import unpack
from bot.store.patches import EVERYTHING, Patch
from bot.store.timekeeping import IS_POST
from rules.audience import Viewer
from rules.play import Event, RecordedEvent
from rules.tagged import adapter
from rules.value import Value

# Entries that are longer than this, compressed, are read off the event loop.
_LONG_BYTES = 3_000

_later = journal.alias("later")
_same_entry = (words.c.campaign_id == journal.c.campaign_id) & (words.c.seq == journal.c.seq)
_undone = exists().where(
    _later.c.campaign_id == journal.c.campaign_id,
    _later.c.undoes == journal.c.seq,
    # Without this, Postgres passes over the partial index and reads every campaign's journal.
    _later.c.undoes.is_not(None),
)
_KEY = func.left(func.md5(journal.c.cause), 16)
_ENTRIES = select(
    *journal.c["seq", "number", "member", "at", "told"],
    select(func.jsonb_object_agg(words.c.position, words.c.text)).where(_same_entry).scalar_subquery(),
    _undone,
    _KEY,
).order_by(journal.c.seq.desc())


class Entry(Value):
    """One entry of the journal. `seq` counts secret entries too, so a button names it by `key` instead."""

    seq: int
    number: int | None
    member: int | None
    at: int
    events: tuple[RecordedEvent, ...]
    undone: bool = False
    key: str = ""


class History:
    """Reads what a campaign keeps outside its state, such as its journal and undo patches."""

    def __init__(self, connection: AsyncConnection, campaign: int) -> None:
        self.connection = connection
        self._campaign = campaign

    async def page(self, viewer: Viewer, *, skip: int, size: int, up_to: int | None = None) -> list[Entry]:
        """Return the entries that a viewer may know of, newest first, from the public number `up_to`."""
        conditions = [_known_to(viewer)]
        if up_to is not None:
            start = select(_later.c.seq).where(
                _later.c.campaign_id == self._campaign, _later.c.number == up_to
            )
            conditions.append(journal.c.seq <= start.scalar_subquery())
        return await self._entries(*conditions, skip=skip, size=size)

    async def entry(self, *, seq: int | None = None, number: int | None = None) -> Entry | None:
        found = await self._entries(journal.c.number == number if seq is None else journal.c.seq == seq)
        return found[0] if found else None

    async def is_named_by_seq(self, seq: int) -> bool:
        """Return whether this entry is from release 0.1.0, and can still be undone."""
        return await self._patch(patches.c.seq == seq, patches.c.named_by_seq.is_(True)) is not None

    async def seq_of(self, key: str) -> int | None:
        query = select(journal.c.seq).where(journal.c.campaign_id == self._campaign, _KEY.in_([key]))
        return (await self.connection.execute(query.order_by(journal.c.seq.desc()).limit(1))).scalar()

    async def after(self, viewer: Viewer, seq: int, *, size: int) -> list[Entry]:
        """Return the entries after this one that a viewer may know of, newest first."""
        return await self._entries(_known_to(viewer), journal.c.seq > seq, size=size)

    async def in_scene(self, viewer: Viewer, scene: str) -> list[Entry]:
        """Return all the entries of a scene that a viewer may know of, oldest first."""
        set_there = journal.c.scenes.contains([scene])
        return (await self._entries(_known_to(viewer), set_there, size=None))[::-1]

    async def last_by(
        self, member: int, *, skip: int = 0, ignoring: Sequence[type[Event]] = ()
    ) -> Entry | None:
        """Return a member's latest entry, passing over those that open with an event of these kinds."""
        wanted = journal.c.opening.not_in([each.tag for each in ignoring])
        found = await self._entries(journal.c.member == member, wanted, skip=skip)
        return found[0] if found else None

    async def since_anyone_acted(self) -> list[Entry]:
        """Return the last entry that a member made, and all that came after it."""
        acted = _later.c.campaign_id == self._campaign, _later.c.member.is_not(None)
        last = select(_later.c.seq).where(*acted).order_by(_later.c.seq.desc()).limit(1).scalar_subquery()
        return await self._entries(journal.c.seq >= func.coalesce(last, 0), size=None)

    async def links(self, numbers: list[int]) -> dict[int, tuple[int, int]]:
        """Return the channel and the message of those public entries that have been posted."""
        query = select(links).where(links.c.campaign_id == self._campaign, links.c.number.in_(numbers))
        return {row.number: (row.channel, row.message) for row in await self.connection.execute(query)}

    async def latest_patch(self, scopes: tuple[int, ...], viewer: Viewer | None = None) -> Patch | None:
        """Return the newest entry that can still be undone in any of these scopes and `viewer` knows of."""
        conditions: list[ColumnElement[bool]] = []
        if EVERYTHING not in scopes:
            conditions.append(patches.c.scopes.overlap([EVERYTHING, *scopes]))
        if viewer:
            same = journal.c.campaign_id == patches.c.campaign_id, journal.c.seq == patches.c.seq
            conditions.append(exists().where(*same, _known_to(viewer)))
        return await self._patch(*conditions)

    async def patch(self, seq: int) -> Patch | None:
        return await self._patch(patches.c.seq == seq)

    async def troubles(self) -> list[str]:
        """Return the reasons why posts are stuck."""
        stuck = outbox.c.campaign_id == self._campaign, IS_POST, outbox.c.trouble.is_not(None)
        return list(await self.connection.scalars(select(outbox.c.trouble).where(*stuck).distinct()))

    async def channel(self, lane: str) -> int | None:
        query = select(places.c.channel).where(places.c.campaign_id == self._campaign, places.c.key == lane)
        return (await self.connection.execute(query)).scalar()

    async def _patch(self, *conditions: ColumnElement[bool]) -> Patch | None:
        query = select(patches).where(patches.c.campaign_id == self._campaign, *conditions)
        row = (await self.connection.execute(query.order_by(patches.c.seq.desc()).limit(1))).first()
        return None if row is None else adapter(Patch).validate_python(row._asdict())

    async def _entries(
        self, *conditions: ColumnElement[bool], skip: int = 0, size: int | None = 1
    ) -> list[Entry]:
        query = _ENTRIES.where(journal.c.campaign_id == self._campaign, *conditions).offset(skip).limit(size)
        rows = (await self.connection.execute(query)).all()
        return await in_thread_if(sum(len(row.told) for row in rows) > _LONG_BYTES, _read, rows)


def _read(rows: Sequence[Any]) -> list[Entry]:
    return [
        Entry(seq, number, member, at, _events(events, said or {}), undone, key)
        for seq, number, member, at, events, said, undone, key in rows
    ]


def _known_to(viewer: Viewer) -> ColumnElement[bool]:
    shared: ColumnElement[bool] = journal.c.insiders.overlap(list(viewer.keys))
    if viewer.runs_npcs:
        shared = or_(shared, func.cardinality(journal.c.insiders) == 0)
    return true() if viewer.all_seeing else or_(journal.c.number.is_not(None), shared)


def _events(stored: bytes, said: dict[str, Any]) -> tuple[RecordedEvent, ...]:
    """Read an entry's events, with their words. It may hold a whole battle, so give way between them."""
    events = []
    for each in unpack(stored):
        give_way()
        events.append(adapter(RecordedEvent).validate_python(each))
    for position, text in said.items():
        events[int(position)] = replace(events[int(position)], words=text)
    return tuple(events)
