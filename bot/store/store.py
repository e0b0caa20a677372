"""The one write path, and the read path beside it.

Each process keeps recent campaigns in memory. Nothing that comes of a copy is saved or shown until the
database has confirmed its revision, so any number of processes can share one Postgres.
"""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict

from cachetools import LRUCache
from sqlalchemy import delete, insert, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.core.systems import SYSTEMS
from bot.store import finding, saving
from bot.store.concurrency import ConcurrencyLimiter
from bot.store.connections import Database, OnDemand, run
from bot.store.context import HOME, Caller, Campaign, CampaignContext, Place, thread_lane
from bot.store.finding import Found
from bot.store.history import History
from bot.store.loading import Snapshot, load
from bot.store.models import campaigns, members, places
from bot.store.posts import Post
from rules.errors import Refusal
from rules.state import State
from rules.value import Value

RECORDS_IN_MEMORY = 160_000
_CHANNELS_IN_MEMORY = 50_000

_NOT_HERE = "No campaign is played here. Go to its channel, or start one with /campaign create."


class NoCampaign(Refusal):
    """There is no campaign to play in this place."""


class DuplicateRequest(Exception):
    """This cause has an entry already."""


class Draft(Value):
    """The public posts of one request. `reply` is the post that could answer the interaction."""

    posts: list[Post]
    reply: Post | None = None
    places: tuple[Place, ...] = ()


class WriteResult(Value):
    ctx: CampaignContext
    draft: Draft
    # The campaign as it now stands, if anything was saved.
    saved: Campaign | None = None
    # The outbox row that the handler may send as its reply.
    leased: int | None = None


Work = Callable[[CampaignContext, History], Awaitable[Draft]]


class Store:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine
        # For single statements, which would only waste two round trips on a transaction.
        self.direct = engine.execution_options(isolation_level="AUTOCOMMIT")
        self.now: Callable[[], int] = lambda: int(time.time())
        self._recent: LRUCache[int, Snapshot] = LRUCache(RECORDS_IN_MEMORY, lambda kept: 20 + len(kept[1]))
        # The campaign last found for each channel. It may be stale, so it only picks a queue or is confirmed.
        self._last_found: LRUCache[tuple[int | None, int | None], Found] = LRUCache(_CHANNELS_IN_MEMORY)
        self.limiter = ConcurrencyLimiter()

    @asynccontextmanager
    async def read(self, caller: Caller) -> AsyncIterator[tuple[CampaignContext, History]]:
        """Look at a campaign without waiting for its lock. Changes to the context are thrown away."""
        campaign = self._last_campaign_of(caller) or caller.channel
        async with self.limiter.reading(caller.user, campaign), OnDemand(self.direct) as connection:
            ctx = await self._open_context(self.engine, caller, await self._find(self.engine, caller))
            yield ctx, History(connection, ctx.campaign.id)

    async def look(self, campaign: int, revision: int | None = None) -> CampaignContext:
        """Return a campaign as the bot itself sees it. A `revision` that was just read saves a query."""
        if (kept := self._recent.get(campaign)) and kept[0].entries == revision:
            return self._context(*kept, Caller(campaign=campaign), HOME)
        async with self.read(Caller(campaign=campaign)) as (ctx, _):
            return ctx

    async def write(
        self, caller: Caller, work: Work, *, founding: Campaign | None = None, lock: bool = True
    ) -> WriteResult:
        """Do the work, and save all of it or none.

        Work that writes nothing through its `History` needs no `lock`. It then takes one trip to the
        database instead of four, and is done again, with the lock, if its campaign was out of date.
        """
        queue = caller.guild if founding else await self._campaign_of(caller)
        try:
            async with self.limiter.writing(caller.user, queue):
                if not lock and not founding:
                    with suppress(saving.LockNeeded, NoCampaign):
                        return self._keep(await self._write_from_memory(caller, work))
                return self._keep(await self._write_with_lock(caller, work, founding))
        except IntegrityError as error:
            # Both checks were made already, but could not see a rival that had yet to commit.
            if "journal_campaign_id_cause_uq" in str(error.orig):
                raise DuplicateRequest from error
            if "places_channel_uq" in str(error.orig):
                raise Refusal("A campaign is played there already. Choose another place.") from error
            raise

    async def campaigns_in(self, guild: int, *, user: int | None = None) -> list[Campaign]:
        """Return a server's live campaigns, or those of them that `user` has taken part in."""
        query = (
            select(campaigns).where(campaigns.c.guild == guild, ~campaigns.c.ended).order_by(campaigns.c.id)
        )
        if user is not None:
            query = query.join(members).where(members.c.user == user)
        return [Campaign(**row._asdict()) for row in await run(self.direct, query)]

    async def _write_with_lock(self, caller: Caller, work: Work, founding: Campaign | None) -> WriteResult:
        async with self.engine.begin() as connection:
            if founding:
                ctx = await self._create(connection, caller, founding)
            elif (found := await self._find(connection, caller, lock=True)).seen:
                raise DuplicateRequest
            else:
                ctx = await self._open_context(connection, caller, found)
            return await _save(connection, ctx, await work(ctx, History(connection, ctx.campaign.id)))

    async def _write_from_memory(self, caller: Caller, work: Work) -> WriteResult:
        """Do the work on the copy in memory, and raise `LockNeeded` if that proves to be out of date."""
        found = self._last_found.get((caller.channel, caller.campaign))
        if found is None:
            found = await self._find(self.engine, caller)
        elif kept := self._recent.get(found.id):
            found = found._replace(revision=kept[0].entries)
        ctx = await self._open_context(self.engine, caller, found)
        assumed = Found(found.id, ctx.campaign.entries, found.place)

        async def confirm() -> None:
            if await self._find(self.engine, caller) != assumed:
                raise saving.LockNeeded

        try:
            async with OnDemand(self.direct) as connection:
                draft = await work(ctx, History(connection, found.id))
            written = await _save(self.engine, ctx, draft, assumed)
        except Refusal:
            await confirm()
            raise
        if not ctx.events:
            await confirm()
        return written

    def _keep(self, written: WriteResult) -> WriteResult:
        if written.saved:
            self._recent[written.saved.id] = written.saved, State(written.ctx)
        return written

    def _last_campaign_of(self, caller: Caller) -> int | None:
        found = self._last_found.get((caller.channel, None))
        return caller.campaign or (found.id if found else None)

    async def _campaign_of(self, caller: Caller) -> int:
        if known := self._last_campaign_of(caller):
            return known
        async with self.limiter:
            return (await self._find(self.engine, caller)).id

    async def _find(self, database: Database, caller: Caller, *, lock: bool = False) -> Found:
        if (found := await finding.find(database, caller, lock=lock)) is None:
            raise NoCampaign(_NOT_HERE)
        self._last_found[caller.channel, caller.campaign] = found
        return found

    async def _open_context(self, database: Database, caller: Caller, found: Found) -> CampaignContext:
        kept = self._recent.get(found.id)
        if kept is None or kept[0].entries != found.revision:
            if (kept := await load(database, found.id)) is None:
                raise NoCampaign(_NOT_HERE)
            self._recent[found.id] = kept
        lane = found.place or (thread_lane(caller.channel) if caller.channel else HOME)
        return self._context(*kept, caller, lane)

    async def _create(
        self, connection: AsyncConnection, caller: Caller, campaign: Campaign
    ) -> CampaignContext:
        columns = {name: value for name, value in asdict(campaign).items() if name != "id"}
        id = (
            await connection.execute(insert(campaigns).values(columns).returning(campaigns.c.id))
        ).scalar_one()
        return self._context(Campaign(id, **columns), State(), caller, HOME)

    def _context(self, campaign: Campaign, state: State, caller: Caller, lane: str) -> CampaignContext:
        system = SYSTEMS[campaign.system]
        ctx = CampaignContext(campaign, state, system.catalogue(state), self.now(), caller, lane)
        ctx.after_answer = system.after_answer
        return ctx


async def _save(
    database: Database, ctx: CampaignContext, draft: Draft, assumed: Found | None = None
) -> WriteResult:
    if not ctx.events:
        _require_no_change(ctx)
        return WriteResult(ctx, draft)
    ctx.claim_places(*draft.places)
    if wanted := [place.channel for place in ctx.places if place.channel]:
        if not isinstance(database, AsyncConnection):
            raise saving.LockNeeded
        await _free_ended_places(database, wanted)
    return WriteResult(ctx, draft, *await saving.save(database, ctx, draft.posts, draft.reply, assumed))


def _require_no_change(ctx: CampaignContext) -> None:
    """Raise if a record changed with no event, and so would not be saved. Enrolling a member is exempt."""
    for old, new in ctx.changes():
        enrolled = old is None and new is not None and new == new.unmade()
        if not enrolled:
            raise RuntimeError(f"A {type(new or old).__name__} was changed, but no event was emitted")


async def _free_ended_places(connection: AsyncConnection, channels: list[int]) -> None:
    """Take these channels from any ended campaign, which keeps them for its log until they are wanted."""
    ended = select(campaigns.c.id).where(campaigns.c.id == places.c.campaign_id, campaigns.c.ended)
    await connection.execute(delete(places).where(places.c.channel.in_(channels), ended.exists()))
