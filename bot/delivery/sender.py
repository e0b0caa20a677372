"""Sends what is in the outbox. Each post or edit is a job of its own, so a stuck one holds up no other."""

import asyncio
import logging
from collections.abc import Collection, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.delivery import destinations, direct_messages
from bot.delivery.loops import Progress, forever
from bot.delivery.personas import Personas
from bot.delivery.send_failures import FailureHandler
from bot.delivery.status_posts import draw, redraw
from bot.store.context import Campaign
from bot.store.outages import is_from_database, is_outage
from bot.store.outbox import Claim, Drawn, Outbox
from bot.store.store import Store
from bot.ui.errors import UNREACHABLE

log = logging.getLogger(__name__)

# A backlog leaves room for the posts of someone who is waiting for them.
BACKLOG_JOBS, ALL_JOBS = 30, 60
# Edits share the rate limit with posts, and a late one loses nothing, since it shows the latest state.
EDITS = 8
_BUSY_SECONDS, _IDLE_SECONDS, _GRACE_SECONDS = 0.05, 0.5, 2
_EXPECTED = (*UNREACHABLE, destinations.Unreadable)

Job = asyncio.Task[None]


class Sender:
    """Sends the outbox. Only the `leading` process does, so that one pace keeps the rate limit."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store
        self.outbox = Outbox(store.direct)
        self.personas = Personas(client, store)
        self.leading = True
        self.progress = Progress()
        self._failures = FailureHandler(store, self.outbox)
        self._jobs: set[Job] = set()
        self._edits: set[Job] = set()
        # The job that is sending the first post of a campaign's lane.
        self._lanes: WeakValueDictionary[tuple[int | None, str], Job] = WeakValueDictionary()
        # Held while the backlog has claimed posts that are not in `_lanes` yet.
        self._sweeping = asyncio.Lock()
        self._held: set[int] = set()
        self._drawn: list[Drawn] = []

    async def run(self) -> None:
        self.leading = True
        try:
            await forever(self._work_off_backlog, every=_IDLE_SECONDS, progress=self.progress)
        finally:
            self.leading = False
            if self._jobs:
                for job in (await asyncio.wait(self._jobs, timeout=_GRACE_SECONDS))[1]:
                    job.cancel()

    async def run_once(self) -> None:
        await self.send_posts()
        await self.update_status_posts()

    async def send_posts(self, campaign: int | None = None, lanes: Collection[str] = ()) -> None:
        """Send what is due. The backlog may get to a post first, so wait for its attempts in `lanes` too."""
        while jobs := await self._start_posts(campaign, ALL_JOBS) or await self._under_way(campaign, lanes):
            await asyncio.wait(jobs)

    async def retry_stuck(self, campaign: int) -> None:
        """Try a campaign's stuck posts now, and allow a moment for whichever process sends them."""
        self.personas.webhooks.try_again()
        if lanes := await self.outbox.hurry(campaign):
            await self.send_posts(campaign, lanes)
            await asyncio.sleep(0 if self.leading else _GRACE_SECONDS)

    async def update_status_posts(self, campaign: int | None = None) -> None:
        """Edit stale status posts, or leave them to the backlog while commands are queueing."""
        if not self._store.limiter.crowded and (jobs := await self._start_edits(campaign)):
            await asyncio.wait(jobs)

    async def note_changed(self, campaign: Campaign, scenes: Collection[str]) -> None:
        """Draw the status posts that an action may have changed, while its campaign is still in memory.

        Most look as they did. While commands are queueing, the backlog records that for many at once.
        """
        ctx = await self._store.look(campaign.id, campaign.entries)
        try:
            for scene in scenes:
                self._drawn.append(
                    Drawn(campaign.id, scene, ctx.campaign.entries, draw(ctx, scene).checksum())
                )
        except Exception as error:
            await self._report(error)
        if not (self.leading and self._store.limiter.crowded) and not await self._all_unchanged():
            await self.update_status_posts(campaign.id)

    async def _all_unchanged(self) -> bool:
        drawn, self._drawn = self._drawn, []
        return not drawn or await self.outbox.mark_unchanged(drawn) == len(drawn)

    @contextmanager
    def holding(self, id: int) -> Iterator[None]:
        """Keep a post from being claimed again, however long its lease has run out."""
        self._held.add(id)
        try:
            yield
        finally:
            self._held.discard(id)

    async def _work_off_backlog(self) -> None:
        while True:
            async with self._sweeping:
                await self._start_posts(None, BACKLOG_JOBS)
            await self._all_unchanged()
            await self._start_edits(None)
            if not self._jobs:
                return
            await asyncio.wait(self._jobs, timeout=_IDLE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.sleep(_BUSY_SECONDS)
            if self._room(BACKLOG_JOBS):
                self.progress.note()

    async def _under_way(self, campaign: int | None, lanes: Collection[str]) -> list[Job]:
        async with self._sweeping:
            return [job for lane in lanes if (job := self._lanes.get((campaign, lane))) and not job.done()]

    def _room(self, most: int) -> int:
        return max(most - len(self._jobs), 0) if self.leading else 0

    async def _start_posts(self, campaign: int | None, most: int) -> list[Job]:
        room = self._room(most)
        claims = await self.outbox.claim(campaign, room, self._held) if room else []
        jobs = [self._start(self._deliver(claim)) for claim in claims]
        for claim, job in zip(claims, jobs, strict=True):
            self._lanes[claim.campaign_id, claim.lane] = job
        return jobs

    async def _start_edits(self, campaign: int | None) -> list[Job]:
        # An edit costs about as much as a command, and those that wait merge.
        most = 1 if self._store.limiter.crowded else EDITS
        room = min(self._room(BACKLOG_JOBS), most - len(self._edits))
        stale = await self.outbox.claim_status_posts(campaign, room) if room > 0 else []
        jobs = [self._start(redraw(self._client, self._store, self.outbox, each)) for each in stale]
        for job in jobs:
            self._edits.add(job)
            job.add_done_callback(self._edits.discard)
        return jobs

    def _start(self, work: Coroutine[Any, Any, None]) -> Job:
        async def attempt() -> None:
            try:
                await work
            except Exception as error:
                await self._report(error)

        job = asyncio.create_task(attempt())
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job

    async def _report(self, error: Exception) -> None:
        if not isinstance(error, _EXPECTED) and not is_outage(error):
            await self._client.on_error("the outbox")

    async def _deliver(self, claim: Claim) -> None:
        with self.holding(claim.id):
            try:
                await self._send(claim)
            except Exception as error:
                await self._report(error)
                # A failure of the database is not the post's, which falls due again as it is.
                if not is_from_database(error):
                    await self._failures.handle(claim, error)

    async def _send(self, claim: Claim) -> None:
        channel, message = await destinations.channel_of(self._client, claim), None
        if channel is None:
            parent = (await self._store.look(claim.campaign_id)).campaign.channel
            if parent is None or claim.title is None:
                log.warning("Dropped post %s: its campaign has ended and given up that place", claim.id)
                return await self.outbox.done(claim.id)
            channel, message = await destinations.open_thread(self._client, self.outbox, parent, claim)
            await self.outbox.note(claim, channel=channel)
        if claim.post.to:
            await direct_messages.send(self._client, claim.post.to, channel, claim)
            return await self.outbox.done(claim.id)
        if claim.post.revises:
            await self.personas.revise(channel, claim)
            return await self.outbox.done(claim.id)
        if claim.post.persona:
            message = message or await self.personas.send(channel, claim)
        message = message or await destinations.send(self._client, channel, claim)
        if claim.post.board:
            await destinations.pin(self._client, channel, message)
            return await self.outbox.done_as_status_post(claim, claim.post.board, channel, message)
        return await self.outbox.done(claim.id, channel, message)
