"""The one write path, and the read path beside it.

Each process keeps recent campaigns in memory. A copy is used only after the database has confirmed
its revision, so any number of processes can share one Postgres.
"""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict
from itertools import chain
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Row, delete, insert, select, text
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.core.systems import SYSTEMS
from bot.runtime.threads import in_thread_if
from bot.store import compacting, saving
from bot.store.concurrency import ConcurrencyLimiter
from bot.store.context import HOME, Caller, Campaign, CampaignContext, Place, thread_lane
from bot.store.history import History
from bot.store.models import RECORD_TABLES, campaigns, members, places
from bot.store.posts import Post
from rules.errors import Refusal
from rules.state import Record, State
from rules.tagged import adapter
from rules.value import Value

RECORDS_IN_MEMORY = 160_000
_CHANNELS_IN_MEMORY = 50_000
# A campaign of more JSON than this is read off the event loop.
_LARGE_BYTES = 100_000

_SEEN = "EXISTS (SELECT FROM journal WHERE campaign_id = c.id AND cause = :cause)"
_BY_PLACE = """SELECT c.id, c.entries, {seen}, CASE WHEN p.channel = :channel THEN p.key END
    FROM places p JOIN campaigns c ON c.id = p.campaign_id
    WHERE p.channel IN (:channel, :parent) ORDER BY p.channel = :channel DESC LIMIT 1"""
# A button in /todo can be pressed far from its campaign, and then counts as pressed at its home.
# Only a member may do that: anyone else in the server might be barred from the campaign's channel.
_BY_ID = """SELECT c.id, c.entries, {seen},
        CASE WHEN p.campaign_id IS DISTINCT FROM c.id THEN 'home' WHEN p.channel = :channel THEN p.key END
    FROM campaigns c LEFT JOIN (
        SELECT * FROM places WHERE channel IN (:channel, :parent) ORDER BY channel = :channel DESC LIMIT 1
    ) p ON true WHERE c.id = :campaign AND c.guild = coalesce(:guild, c.guild) AND (
        p.campaign_id = c.id OR CAST(:user AS bigint) IS NULL
        OR EXISTS (SELECT FROM members m WHERE m.campaign_id = c.id AND m.user = :user)
    )"""
_FIND = {
    (by_id, lock): text(
        query.format(seen=_SEEN if lock else "false") + (" FOR NO KEY UPDATE OF c" if lock else "")
    )
    for by_id, query in ((True, _BY_ID), (False, _BY_PLACE))
    for lock in (True, False)
}
# One statement, so that a reader with no lock still gets one moment's state.
_LOAD = text(
    "SELECT NULL, to_jsonb(campaigns)::text FROM campaigns WHERE id = :id"
    + "".join(
        f" UNION ALL SELECT kind, jsonb_agg(state ORDER BY id)::text FROM {table}"
        " WHERE campaign_id = :id GROUP BY kind"
        for table in RECORD_TABLES
    )
)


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
    leased: int | None


Work = Callable[[CampaignContext, History], Awaitable[Draft]]
Snapshot = tuple[Campaign, State]


class Store:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine
        # For single statements, which would only waste two round trips on a transaction.
        self.direct = engine.execution_options(isolation_level="AUTOCOMMIT")
        self.now: Callable[[], int] = lambda: int(time.time())
        self._recent: LRUCache[int, Snapshot] = LRUCache(RECORDS_IN_MEMORY, lambda kept: 20 + len(kept[1]))
        # The campaign that each channel last led to. It only picks a queue, so a stale one does no harm.
        self._campaign_in: LRUCache[int | None, int] = LRUCache(_CHANNELS_IN_MEMORY)
        self.limiter = ConcurrencyLimiter()

    @asynccontextmanager
    async def read(self, caller: Caller) -> AsyncIterator[tuple[CampaignContext, History]]:
        """Look at a campaign without waiting for its lock. Changes to the context are thrown away."""
        campaign = caller.campaign or self._campaign_in.get(caller.channel, caller.channel)
        async with self.limiter.reading(caller.user, campaign), self.direct.connect() as connection:
            ctx = await self._open_context(connection, caller, lock=False)
            yield ctx, History(connection, ctx.campaign.id)

    async def look(self, campaign: int, revision: int | None = None) -> CampaignContext:
        """Return a campaign as the bot itself sees it. A `revision` that was just read saves a query."""
        if (kept := self._recent.get(campaign)) and kept[0].entries == revision:
            return self._context(*kept, Caller(campaign=campaign), HOME)
        async with self.read(Caller(campaign=campaign)) as (ctx, _):
            return ctx

    async def write(self, caller: Caller, work: Work, *, founding: Campaign | None = None) -> WriteResult:
        """Lock the campaign, do the work, and save all of it or none."""
        queue = caller.guild if founding else await self._campaign_of(caller)
        try:
            async with self.limiter.writing(caller.user, queue), self.engine.begin() as connection:
                if founding:
                    ctx = await self._create(connection, caller, founding)
                else:
                    ctx = await self._open_context(connection, caller, lock=True)
                draft = await work(ctx, History(connection, ctx.campaign.id))
                if not ctx.events:
                    _require_no_change(ctx)
                    return WriteResult(ctx, draft, None)
                ctx.claim_places(*draft.places)
                await _free_ended_places(connection, ctx)
                campaign, leased = await saving.save(connection, ctx, draft.posts, draft.reply)
        except IntegrityError as error:
            # Both checks were made already, but could not see a rival that had yet to commit.
            if "journal_campaign_id_cause_uq" in str(error.orig):
                raise DuplicateRequest from error
            if "places_channel_uq" in str(error.orig):
                raise Refusal("A campaign is played there already. Choose another place.") from error
            raise
        self._recent[campaign.id] = campaign, State(ctx)
        return WriteResult(ctx, draft, leased)

    async def campaigns_in(self, guild: int, *, user: int | None = None) -> list[Campaign]:
        """Return a server's live campaigns, or those of them that `user` has taken part in."""
        query = (
            select(campaigns).where(campaigns.c.guild == guild, ~campaigns.c.ended).order_by(campaigns.c.id)
        )
        if user is not None:
            query = query.join(members).where(members.c.user == user)
        async with self.direct.connect() as connection:
            return [Campaign(**row._asdict()) for row in await connection.execute(query)]

    async def _campaign_of(self, caller: Caller) -> int:
        if known := caller.campaign or self._campaign_in.get(caller.channel):
            return known
        async with self.limiter, self.direct.connect() as connection:
            return int((await self._find(connection, caller, lock=False)).id)

    async def _find(
        self, connection: AsyncConnection, caller: Caller, *, lock: bool
    ) -> Row[*tuple[Any, ...]]:
        row = (await connection.execute(_FIND[caller.campaign is not None, lock], vars(caller))).first()
        if row is None:
            raise NoCampaign(
                "No campaign is played here. Go to its channel, or start one with /campaign create."
            )
        if caller.campaign is None:
            self._campaign_in[caller.channel] = row.id
        return row

    async def _open_context(
        self, connection: AsyncConnection, caller: Caller, *, lock: bool
    ) -> CampaignContext:
        id, revision, seen, place = await self._find(connection, caller, lock=lock)
        if seen:
            raise DuplicateRequest
        kept = self._recent.get(id)
        if kept is None or kept[0].entries != revision:
            kept = self._recent[id] = await _load(connection, id)
        return self._context(
            *kept, caller, place or (thread_lane(caller.channel) if caller.channel else HOME)
        )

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


async def _load(connection: AsyncConnection, id: int) -> Snapshot:
    stored: dict[str | None, str] = dict((await connection.execute(_LOAD, {"id": id})).all())
    return await in_thread_if(sum(map(len, stored.values())) > _LARGE_BYTES, _read_snapshot, stored)


def _read_snapshot(stored: dict[str | None, str]) -> Snapshot:
    campaign = adapter(Campaign).validate_json(stored.pop(None))
    lists = (adapter(list[Record.known[str(kind)]]).validate_json(rows) for kind, rows in stored.items())  # type: ignore[misc]
    return campaign, State.of(map(compacting.for_memory, chain.from_iterable(lists)), campaign.next_id)


def _require_no_change(ctx: CampaignContext) -> None:
    """Only an entry saves records, so a change with no event would be lost. Enrolling the caller may be."""
    for old, new in ctx.changes():
        enrolled = old is None and new is not None and new == new.unmade()
        if not enrolled:
            raise RuntimeError(f"A {type(new or old).__name__} was changed, but no event was emitted")


async def _free_ended_places(connection: AsyncConnection, ctx: CampaignContext) -> None:
    """An ended campaign keeps its places, for its log, until another campaign wants them."""
    if wanted := [place.channel for place in ctx.places if place.channel]:
        ended = select(campaigns.c.id).where(campaigns.c.id == places.c.campaign_id, campaigns.c.ended)
        await connection.execute(delete(places).where(places.c.channel.in_(wanted), ended.exists()))
