"""Settles deadlines as they fall due, after giving back any time for which the bot was away."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select

from bot.delivery.loops import forever
from bot.store import memos, models, repeats
from bot.store.history import History
from bot.store.store import Draft, Repeated, Store
from bot.store.visit import Caller, Visit
from bot.ui import telling
from bot.ui.text import count
from rules import deadlines
from rules.deadlines import Deadline
from rules.play import HOUR, Event

log = logging.getLogger(__name__)

HEARTBEAT = "heartbeat"
# A longer silence than this is down time.
LONGEST_GAP = 60


class TimeGivenBack(Event):
    seconds: int


class Rang(Event):
    """A deadline passed with nothing to say."""


@telling.tell.register
def _(event: TimeGivenBack, voice: telling.Voice) -> str:
    away = (
        count(event.seconds // HOUR, "hour")
        if event.seconds >= HOUR
        else count(event.seconds // 60, "minute")
    )
    return f"Hivepost was away for {away}, so every deadline has moved on by as much."


@telling.tell.register
def _(event: Rang, voice: telling.Voice) -> str:
    return "A deadline passed, with nothing left to settle."


class Clock:
    def __init__(self, store: Store, connected: Callable[[], bool]) -> None:
        self._store = store
        self._connected = connected

    async def run(self) -> None:
        await forever(self.run_once, every=5)

    async def run_once(self) -> None:
        """Players can't act while the bot is cut off from Discord, so then the clock stands still."""
        if self._connected():
            await self.credit_down_time()
            await self.ring_due()

    async def credit_down_time(self) -> None:
        now = self._store.now()
        last = int(await memos.recall(self._store.direct, HEARTBEAT) or now)
        if now - last > LONGEST_GAP:
            async with self._store.direct.connect() as connection:
                waiting = list(await connection.scalars(select(models.deadlines.c.campaign_id).distinct()))
            for campaign in waiting:
                await self._write(
                    campaign,
                    f"outage:{last}",
                    lambda visit: _postpone(visit, now - last),
                    quiet=now - last < HOUR,
                )
        await memos.remember(self._store.engine, HEARTBEAT, str(self._store.now()))

    async def ring_due(self) -> None:
        rows = models.deadlines.c
        query = select(rows.campaign_id, rows.id, rows.at).where(rows.at <= self._store.now())
        async with self._store.direct.connect() as connection:
            due = (await connection.execute(query.order_by(rows.at, rows.id))).all()
        for campaign, id, at in due:
            try:
                await self._write(campaign, f"clock:{id}:{at}", lambda visit, id=id: _ring(visit, id))  # type: ignore[misc]
            except Exception:
                log.exception("Deadline %s of campaign %s failed; the others go on", id, campaign)
        if due:
            await memos.remember(self._store.engine, HEARTBEAT, str(self._store.now()))

    async def _write(
        self, campaign: int, cause: str, change: Callable[[Visit], None], *, quiet: bool = False
    ) -> None:
        async def work(visit: Visit, history: History) -> Draft:
            await asyncio.to_thread(change, visit)
            repeats.show_earlier(visit)
            return telling.draft(visit, quiet=quiet)

        with suppress(Repeated):
            await self._store.write(Caller(cause, campaign=campaign), work)


def _ring(visit: Visit, id: int) -> None:
    """Somebody may have settled or moved the deadline while the clock waited for the lock."""
    deadline = visit.find(Deadline, id)
    if deadline and deadline.at <= visit.now:
        deadlines.ring(visit, deadline)
        if not visit.told:
            with visit.privately():
                visit.tell(Rang())


def _postpone(visit: Visit, seconds: int) -> None:
    for deadline in list(visit.all(Deadline)):
        visit.put(replace(deadline, at=deadline.at + seconds))
        visit.stirred |= {deadline.scene} if deadline.scene else set()
    visit.tell(TimeGivenBack(seconds))
