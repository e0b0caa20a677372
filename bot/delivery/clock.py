"""Settles deadlines as they fall due, after giving back any time for which the bot was away."""

import logging
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from cachetools import TTLCache
from sqlalchemy import select

from bot.delivery.loops import forever
from bot.delivery.shards import Shards
from bot.store import models, repeats
from bot.store.history import History
from bot.store.outages import is_outage
from bot.store.pulse import Pulse
from bot.store.store import Draft, NoCampaign, Repeated, Store
from bot.store.visit import Caller, Visit
from bot.threads import in_thread
from bot.ui import drafting, telling
from bot.ui.text import count
from rules import deadlines
from rules.deadlines import Deadline
from rules.play import HOUR, Event

log = logging.getLogger(__name__)

_BEAT_SECONDS = 5
_BATCH = 100
_RETRY_SECONDS = 600
_DEADLINES = select(models.deadlines.c.campaign_id, models.deadlines.c.id, models.deadlines.c.at).join_from(
    models.deadlines, models.campaigns
)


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
    """Players can't act while their shard is cut off from Discord, so then its clock stands still."""

    def __init__(self, store: Store, shards: Shards, connected: Collection[int]) -> None:
        self._store = store
        self._shards = shards
        self._connected = connected
        self._beats: dict[int, int] = {}
        self._failing: TTLCache[int, None] = TTLCache(10_000, _RETRY_SECONDS)

    async def run(self) -> None:
        await forever(self.run_once, every=1)

    async def run_once(self) -> None:
        """Go in batches, so that a long backlog neither looks like down time nor runs on through it."""
        more = True
        while more:
            more = False
            for shard in list(self._connected):
                if self._store.now() - self._beats.get(shard, 0) >= _BEAT_SECONDS:
                    await self.credit_down_time(shard)
                    self._beats[shard] = self._store.now()
                more |= await self.ring_due([shard], _BATCH) > 0

    async def credit_down_time(self, shard: int) -> None:
        """An outage is noted before it is credited, so that a crash part way loses and doubles nothing."""
        pulse = Pulse(self._store.direct, shard, self._shards.count)
        async for outage in pulse.outages(self._store.now):
            waiting = _DEADLINES.with_only_columns(models.deadlines.c.campaign_id).distinct()
            async with self._store.direct.connect() as connection:
                campaigns = list(await connection.scalars(waiting.where(self._shards.holding([shard]))))
            for campaign in campaigns:
                postpone = partial(_postpone, seconds=outage.seconds)
                await self._write(campaign, f"outage:{outage.began}", postpone, quiet=outage.seconds < HOUR)

    async def ring_due(self, shards: Collection[int] | None = None, limit: int | None = None) -> int:
        """Settle the earliest deadlines that have passed, and say how many."""
        rows = models.deadlines.c
        query = _DEADLINES.where(
            rows.at <= self._store.now(),
            rows.campaign_id.not_in(list(self._failing)),
            self._shards.holding(shards or self._shards.ids),
        )
        async with self._store.direct.connect() as connection:
            due = (await connection.execute(query.order_by(rows.at, rows.id).limit(limit))).all()
        settled = 0
        for campaign, id, at in due:
            if campaign not in self._failing:
                settled += await self._write(campaign, f"clock:{id}:{at}", partial(_ring, id=id))
        return settled

    async def _write(
        self, campaign: int, cause: str, change: Callable[[Visit], None], *, quiet: bool = False
    ) -> bool:
        async def work(visit: Visit, history: History) -> Draft:
            await in_thread(change, visit)
            repeats.show_earlier(visit)
            return drafting.draft(visit, quiet=quiet)

        try:
            return bool((await self._store.write(Caller(cause, campaign=campaign), work)).visit.told)
        except (Repeated, NoCampaign):
            return False
        except Exception as error:
            if is_outage(error):
                raise
            log.exception("The clock of campaign %s failed at %s. The others go on.", campaign, cause)
            self._failing[campaign] = None
            return False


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
