"""Settles deadlines as they fall due, after giving back any time for which the bot was away."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest
from typing import Any

from cachetools import TTLCache

from bot.core.dispatch import case_of
from bot.delivery import holds, sleeping
from bot.delivery.followups import follow_up
from bot.delivery.loops import Progress, forever
from bot.delivery.shards import Shards
from bot.runtime.threads import in_thread
from bot.store import repeated_rolls, timekeeping
from bot.store.context import Caller, CampaignContext
from bot.store.heartbeat import LONGEST_GAP, Heartbeat, Outage
from bot.store.history import History
from bot.store.outages import is_outage
from bot.store.store import Draft, DuplicateRequest, NoCampaign, Store
from bot.ui import finishing, rendering
from bot.ui.text import count
from rules import deadlines
from rules.deadlines import Deadline
from rules.play import HOUR, Event

log = logging.getLogger(__name__)

_BEAT_SECONDS = 5
_BATCH = 100
# The most deadlines of one campaign that are settled in one pass.
SHARE_OF_A_PASS = 5
_RETRY_SECONDS = 600
_PATIENCE_SECONDS = 60

Change = Callable[[CampaignContext, History], Awaitable[None]]


class TimeGivenBack(Event, tag="TimeGivenBack"):
    """Deadlines were moved after an outage. `seconds` is negative if the host's clock was set back."""

    seconds: int


class ClockPass(Event, tag="Rang"):
    """A deadline passed with nothing to say."""


@case_of(rendering.render_event)
def show_time_given_back(event: TimeGivenBack, view: rendering.RenderContext) -> str:
    seconds = abs(event.seconds)
    size, unit = (HOUR, "hour") if seconds >= HOUR else (60, "minute") if seconds >= 60 else (1, "second")
    away = count(seconds // size, unit)
    if event.seconds < 0:
        return f"The host's clock was set back by {away}, and so was every deadline. No time was lost."
    return f"Hivepost was away for {away}, so every deadline has moved on by as much."


@case_of(rendering.render_event)
def show_clock_pass(event: ClockPass, view: rendering.RenderContext) -> str:
    return "A deadline passed, with nothing left to settle."


class Clock:
    """Fires deadlines. It stands still for a shard that is cut off from Discord, where nobody can act."""

    def __init__(
        self, store: Store, shards: Shards, connected: Collection[int], is_in: holds.IsIn = lambda guild: None
    ) -> None:
        self._store = store
        self._shards = shards
        self._connected = connected
        self._is_in = is_in
        # The time of each shard's last heartbeat. A shard is dropped from this when its clock is interrupted.
        self._beats: dict[int, int] = {}
        self._reviewed: dict[tuple[int, ...], int] = {}
        self._failing: TTLCache[int, None] = TTLCache(10_000, _RETRY_SECONDS)
        self.progress = Progress()

    async def run(self) -> None:
        await forever(self.run_once, every=1, progress=self.progress)

    async def run_once(self) -> None:
        """Fire all that is due."""
        fired: Counter[int] = Counter()
        try:
            # In batches, so that a long backlog neither looks like down time nor runs on through it.
            while True:
                self._beats = {shard: at for shard, at in self._beats.items() if shard in self._connected}
                if not sum([await self._run_batch(shard, fired) for shard in list(self._connected)]):
                    return
        except Exception:
            self._beats.clear()
            raise

    async def _run_batch(self, shard: int, fired: Counter[int]) -> int:
        """Fire one batch of a shard's due deadlines, and return how many."""
        # Read once, for the beat and the deadlines, in case the host's clock then jumps.
        now = self._store.now()
        if abs(now - self._beats.get(shard, 0)) >= _BEAT_SECONDS:
            await self.credit_down_time(shard)
            self._beats[shard] = now
        await self._review_holds((shard,))
        spent = [campaign for campaign, times in fired.items() if times >= SHARE_OF_A_PASS]
        # Waiting for a campaign that is in the middle of a long command would hold up all the others.
        busy = self._store.limiter.writers.occupied()
        passed = await timekeeping.due(
            self._store.direct,
            self._shards.holding((shard,)),
            now,
            skipped=[*spent, *self._failing],
            busy=busy,
            patience=_PATIENCE_SECONDS,
            limit=_BATCH,
        )
        due = []
        for row in passed:
            if fired[row.campaign_id] < SHARE_OF_A_PASS:
                fired[row.campaign_id] += 1
                due.append(row)
        await self._fire_all(due)
        return len(due)

    async def credit_down_time(self, shard: int) -> None:
        """Postpone a shard's deadlines by each outage, exactly once even if this crashes part way."""
        heartbeat = Heartbeat(self._store.direct, shard, self._shards.count)
        async for outage in heartbeat.outages(self._store.now, interrupted=shard not in self._beats):
            # Gateways reconnect many times a day, so a short outage moves only what is soon to be due.
            short = 0 < outage.seconds <= LONGEST_GAP
            soon = outage.began + HOUR if short else deadlines.NEVER
            postpone = _threaded(partial(_postpone, outage=outage))
            for campaign in await timekeeping.campaigns_due_before(
                self._store.direct, self._shards.holding([shard]), soon
            ):
                quiet = abs(outage.seconds) < HOUR
                await self._write(campaign, f"outage:{outage.began}", postpone, quiet=quiet)

    async def fire_due(self) -> int:
        """Settle every deadline that has passed, with no credit for down time, and return how many."""
        await self._review_holds(self._shards.ids)
        ours = self._shards.holding(self._shards.ids)
        return await self._fire_all(
            await timekeeping.due(self._store.direct, ours, self._store.now(), skipped=list(self._failing))
        )

    async def _fire_all(self, due: timekeeping.Rows) -> int:
        """Fire each campaign's deadlines in order, alternating between campaigns."""
        queues: dict[int, list[Any]] = {}
        for row in due:
            queues.setdefault(row.campaign_id, []).append(row)
        settled = 0
        for campaign, id, at in filter(None, chain.from_iterable(zip_longest(*queues.values()))):
            if campaign not in self._failing:
                settled += await self._write(campaign, f"clock:{id}:{at}", partial(self._fire, id=id))
                self.progress.note()
        return settled

    async def _fire(self, ctx: CampaignContext, history: History, id: int) -> None:
        await holds.review(ctx, history, self._is_in)
        await in_thread(_fire, ctx, id)
        await sleeping.sleep_if_abandoned(ctx, history)

    async def _review_holds(self, shards: tuple[int, ...]) -> None:
        now = self._store.now()
        if abs(now - self._reviewed.get(shards, 0)) < holds.REVIEW_SECONDS:
            return
        async with self._store.direct.connect() as connection:
            campaigns = await holds.to_review(connection, self._shards.holding(shards), self._is_in)
        for campaign in campaigns:
            await self._write(campaign, f"hold:{now}", partial(holds.review, is_in=self._is_in))
        self._reviewed[shards] = now

    async def _write(self, campaign: int, cause: str, change: Change, *, quiet: bool = False) -> bool:
        async def work(ctx: CampaignContext, history: History) -> Draft:
            await change(ctx, history)
            await follow_up(ctx, history)
            repeated_rolls.show_earlier(ctx)
            return await in_thread(finishing.finish, ctx, quiet=quiet)

        try:
            return bool((await self._store.write(Caller(cause, campaign=campaign), work)).ctx.events)
        except (DuplicateRequest, NoCampaign):
            return False
        except Exception as error:
            if is_outage(error):
                raise
            log.exception("The clock of campaign %s failed at %s. The others go on.", campaign, cause)
            self._failing[campaign] = None
            return False


def _threaded(change: Callable[[CampaignContext], None]) -> Change:
    return lambda ctx, history: in_thread(change, ctx)


def _fire(ctx: CampaignContext, id: int) -> None:
    """Fire a deadline, unless it was settled or moved while the clock waited for the lock."""
    deadline = ctx.find(Deadline, id)
    if deadline and deadline.at <= ctx.now:
        deadlines.fire_deadline(ctx, deadline)
        if not ctx.events:
            with ctx.privately():
                ctx.emit(ClockPass())


def _postpone(ctx: CampaignContext, outage: Outage) -> None:
    """Postpone deadlines by the length of an outage, except those that are paused or were set after it."""
    if deadlines.is_paused(ctx):
        return
    # Play may resume a moment before the clock notices, unless the outage was itself that short.
    back = outage.began + outage.seconds - (_BEAT_SECONDS if abs(outage.seconds) > LONGEST_GAP else 0)
    for deadline in list(ctx.all(Deadline)):
        if not back <= deadline.at - deadline.span <= ctx.now:
            ctx.put(replace(deadline, at=deadline.at + outage.seconds))
            ctx.mark_changed(deadline.scene)
    with ctx.among(() if 0 < outage.seconds <= LONGEST_GAP else None):
        ctx.emit(TimeGivenBack(outage.seconds))
