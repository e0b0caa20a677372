"""The posts that are still owed to Discord, and the places that they go to.

Only the oldest post in a lane can be claimed, so each thread gets its posts in order. A claim is a
lease: if its holder dies, the post falls due again. Secrets never come here.
"""

from datetime import datetime, timedelta
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import ColumnElement, Executable, and_, exists, func, insert, select, text, tuple_, update
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.models import outbox, places
from rules.tagged import Tagged, adapter
from rules.value import Value

# Longer than discord.py's own retries of one call.
LEASE = 60
BATCH = 20

# A lost delete costs only a search for the post's marker, so it needn't wait for the disk.
_DONE = text("DELETE FROM outbox WHERE id = :id RETURNING set_config('synchronous_commit', 'off', true)")


class Upload(Tagged):
    """A picture or other file. It holds all that its reader may see, and is made only as it is sent."""

    @property
    def filename(self) -> str:
        raise NotImplementedError

    @property
    def alt(self) -> str:
        return ""

    @property
    def card(self) -> str:
        """Text to show in an embed, with this picture as its thumbnail."""
        return ""

    def render(self) -> bytes:
        """Make the file. This runs off the event loop."""
        raise NotImplementedError


class Post(Value):
    """One Discord message. `marker` ends its text, and finds it again after an uncertain attempt."""

    lane: str
    text: str
    marker: str
    components: list[dict[str, Any]]
    # The scene whose status post this is.
    board: str | None = None
    upload: Upload | None = None


class Claim(Value):
    """A post, and what is known of its lane. `attempts` counts the present one."""

    id: int
    campaign_id: int
    lane: str
    post: Post
    made: datetime
    attempts: int
    channel: int | None
    title: str | None


class StaleBoard(Value):
    campaign_id: int
    key: str
    board_channel: int
    board_message: int


def _in(seconds: float) -> ColumnElement[datetime]:
    return func.now() + timedelta(seconds=seconds)


def _place(campaign: Any, key: Any) -> ColumnElement[bool]:
    return and_(places.c.campaign_id == campaign, places.c.key == key)


class Outbox:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def claim(self, campaign: int | None) -> list[Claim]:
        """Lease the first post of some lanes, of one campaign or of any."""
        first, older = outbox.alias("first"), outbox.alias("older")
        queued = exists().where(
            older.c.campaign_id == first.c.campaign_id, older.c.lane == first.c.lane, older.c.id < first.c.id
        )
        ready = select(first.c.id).where(first.c.due <= func.now(), ~queued)
        if campaign is not None:
            ready = ready.where(first.c.campaign_id == campaign)
        chosen = ready.order_by(first.c.due).limit(BATCH).with_for_update(skip_locked=True).cte("chosen")
        leased = (
            update(outbox)
            .where(outbox.c.id == chosen.c.id)
            .values(due=_in(LEASE), attempts=outbox.c.attempts + 1)
            .returning(outbox)
            .cte("leased")
        )
        lane = _place(leased.c.campaign_id, leased.c.lane)
        query = select(leased, places.c.channel, places.c.title).outerjoin_from(leased, places, lane)
        return [adapter(Claim).validate_python(row) for row in await self._rows(query)]

    async def done(self, id: int) -> None:
        async with self._engine.connect() as connection:
            await connection.execute(_DONE, {"id": id})

    async def retry(self, id: int, *, after: float = 0, trouble: str | None = None) -> None:
        await self._run(update(outbox).where(outbox.c.id == id).values(due=_in(after), trouble=trouble))

    async def rewrite(self, id: int, post: Post) -> None:
        await self._run(
            update(outbox).where(outbox.c.id == id).values(post=to_jsonable_python(post), due=func.now())
        )

    async def add(self, campaign: int, post: Post) -> None:
        await self._run(
            insert(outbox).values(campaign_id=campaign, lane=post.lane, post=to_jsonable_python(post))
        )

    async def move(self, campaign: int, lane: str, to: str) -> None:
        rows = update(outbox).where(outbox.c.campaign_id == campaign, outbox.c.lane == lane)
        await self._run(rows.values(lane=to, due=func.now()))

    async def note(self, campaign: int, key: str, **facts: int | None) -> None:
        """Record where a place's thread or status post is."""
        await self._run(update(places).where(_place(campaign, key)).values(facts))

    async def claim_boards(self, campaign: int | None) -> list[StaleBoard]:
        """Lease some status posts that are behind the journal."""
        stale = places.alias("stale")
        ready = select(stale.c.campaign_id, stale.c.key).where(
            stale.c.board_wanted > stale.c.board_shown,
            stale.c.board_message.is_not(None),
            stale.c.board_due <= func.now(),
        )
        if campaign is not None:
            ready = ready.where(stale.c.campaign_id == campaign)
        chosen = ready.limit(BATCH).with_for_update(skip_locked=True)
        leased = update(places).where(tuple_(places.c.campaign_id, places.c.key).in_(chosen))
        rows = await self._rows(leased.values(board_due=_in(LEASE)).returning(places))
        return [adapter(StaleBoard).validate_python(row) for row in rows]

    async def board_shows(self, board: StaleBoard, entries: int) -> None:
        here = _place(board.campaign_id, board.key)
        await self._run(update(places).where(here).values(board_shown=entries, board_due=func.now()))

    async def _run(self, statement: Executable) -> None:
        async with self._engine.connect() as connection:
            await connection.execute(statement)

    async def _rows(self, statement: Executable) -> list[dict[str, Any]]:
        async with self._engine.connect() as connection:
            return [row._asdict() for row in await connection.execute(statement)]
