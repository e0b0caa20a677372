"""The posts that are still owed to Discord, and the places that they go to.

Only the oldest post in a lane can be claimed, so each thread gets its posts in order. A claim is a
lease: if its holder dies, the post falls due again. Secrets never come here.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import to_jsonable_python
from sqlalchemy import ColumnElement, Insert, Update, delete, func, insert, select, text, true, update
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.connections import fetch, run
from bot.store.models import outbox, places
from bot.store.posts import Post
from rules.tagged import adapter
from rules.value import Value

# Twice the time that Discord allows for a reply. A live sender keeps its posts for as long as it needs.
LEASE = 6
STATUS_POST_LEASE = 30

_WHOSE = {True: "campaign_id = :campaign", False: "true"}
_CLAIM = {
    one: text(f"""WITH chosen AS (
        SELECT id, trouble FROM outbox first
        WHERE {whose} AND due <= now() AND id <> ALL(:held) AND id = (
            SELECT min(id) FROM outbox WHERE campaign_id = first.campaign_id AND lane = first.lane
        ) ORDER BY due LIMIT :limit FOR UPDATE SKIP LOCKED
    ), leased AS (
        UPDATE outbox SET due = now() + interval '{LEASE} seconds', attempts = attempts + 1, trouble = NULL
        FROM chosen WHERE outbox.id = chosen.id
        RETURNING outbox.id, campaign_id, lane, post, made, attempts, chosen.trouble
    ) SELECT leased.*, channel, title
    FROM leased LEFT JOIN places ON (places.campaign_id, key) = (leased.campaign_id, lane)""")
    for one, whose in _WHOSE.items()
}
_HURRY = text("UPDATE outbox SET due = now() WHERE campaign_id = :campaign AND trouble <> '' RETURNING lane")
# If a crash loses one of these writes its work is only checked again, so they needn't wait for the disk.
_ASYNC_COMMIT = "set_config('synchronous_commit', 'off', true) IS NOT NULL"
_CLAIM_STATUS_POSTS = {
    one: text(f"""WITH chosen AS (
        SELECT campaign_id, key, board_checksum FROM places
        WHERE {whose} AND board_wanted > board_shown AND board_message IS NOT NULL AND board_due <= now()
        ORDER BY board_due LIMIT :limit FOR UPDATE SKIP LOCKED
    ) UPDATE places SET board_due = now() + interval '{STATUS_POST_LEASE} seconds', board_checksum = NULL
    FROM chosen WHERE (places.campaign_id, places.key) = (chosen.campaign_id, chosen.key) AND {_ASYNC_COMMIT}
    RETURNING chosen.campaign_id, chosen.key, board_channel, board_message, chosen.board_checksum,
        (SELECT entries FROM campaigns WHERE id = chosen.campaign_id) AS revision""")
    for one, whose in _WHOSE.items()
}
_DONE = text(f"""WITH sent AS (
        DELETE FROM outbox WHERE id = :id AND {_ASYNC_COMMIT}
        RETURNING campaign_id, (post ->> 'entry')::int AS number
    ) INSERT INTO links (campaign_id, number, channel, message)
    SELECT campaign_id, number, :channel, CAST(:message AS bigint) FROM sent
    WHERE number IS NOT NULL AND CAST(:message AS bigint) IS NOT NULL ON CONFLICT DO NOTHING""")
_MARK_SHOWN = text(f"""UPDATE places
    SET board_shown = :entries, board_checksum = :checksum, board_due = now()
    WHERE campaign_id = :campaign AND key = :key AND {_ASYNC_COMMIT}""")
# It waits for no lock, since it spans campaigns. A status post that it passes over is only drawn again.
_MARK_UNCHANGED = text(f"""WITH same AS (
        SELECT campaign_id, key, entries FROM places JOIN unnest(
            CAST(:ids AS bigint[]), CAST(:keys AS text[]), CAST(:entries AS int[]), CAST(:sums AS bigint[])
        ) AS drawn (campaign_id, key, entries, board_checksum) USING (campaign_id, key, board_checksum)
        WHERE entries >= board_wanted FOR NO KEY UPDATE OF places SKIP LOCKED
    ) UPDATE places SET board_shown = greatest(board_shown, entries) FROM same
    WHERE (places.campaign_id, places.key) = (same.campaign_id, same.key) AND {_ASYNC_COMMIT} RETURNING 1""")


class Drawn(NamedTuple):
    """The checksum of a scene's status post, as it should be after so many entries."""

    campaign: int
    key: str
    entries: int
    checksum: int


class Claim(Value):
    """A post, and what is known of its lane.

    `attempts` counts the present one and those that may have reached Discord. `trouble` is why the
    last one failed.
    """

    id: int
    campaign_id: int
    lane: str
    post: Post
    made: datetime
    attempts: int
    trouble: str | None
    channel: int | None
    title: str | None


class StaleStatusPost(Value):
    campaign_id: int
    key: str
    board_channel: int
    board_message: int
    board_checksum: int | None
    # The campaign's latest entry.
    revision: int


class Backlog(Value):
    """The posts that are waiting in one lane."""

    campaign_id: int
    lane: str
    posts: int
    since: datetime
    trouble: str | None


def _in(seconds: float) -> ColumnElement[datetime]:
    return func.now() + timedelta(seconds=seconds)


def _place(campaign: int, key: str) -> Update:
    return update(places).where(places.c.campaign_id == campaign, places.c.key == key)


def _row(id: int) -> Update:
    return update(outbox).where(outbox.c.id == id)


def _new(campaign: int, *posts: Post) -> Insert:
    return insert(outbox).values(
        [{"campaign_id": campaign, "lane": post.lane, "post": to_jsonable_python(post)} for post in posts]
    )


def _claim(row: Any) -> Claim:
    try:
        post = adapter(Post).validate_python(row["post"])
    except ValidationError:
        # Another version of the bot queued a kind of picture that this one can't draw.
        post = adapter(Post).validate_python(row["post"] | {"upload": None})
    return Claim(**dict(row) | {"post": post})


class Outbox:
    """The queue of posts. Each method is one statement, so a crash never leaves one half done."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def claim(self, campaign: int | None, limit: int, held: Collection[int]) -> list[Claim]:
        """Lease the first post of some lanes, of one campaign or of any, but none of those `held`."""
        values = {"campaign": campaign, "limit": limit, "held": list(held)}
        return list(map(_claim, await fetch(self._engine, _CLAIM[campaign is not None], values)))

    async def done(self, id: int, channel: int | None = None, message: int | None = None) -> None:
        await fetch(self._engine, _DONE, {"id": id, "channel": channel, "message": message})

    async def done_as_status_post(self, claim: Claim, key: str, channel: int, message: int) -> None:
        posted = _place(claim.campaign_id, key).values(
            board_channel=channel, board_message=message, board_checksum=claim.post.checksum()
        )
        await run(self._engine, delete(outbox).where(outbox.c.id == claim.id).add_cte(posted.cte()))

    async def release(self, id: int, *, unsent: bool, after: float = 0, trouble: str | None = None) -> None:
        """Requeue a post. An attempt that is known to be `unsent` leaves no copy to look for."""
        attempts = outbox.c.attempts - int(unsent)
        await run(self._engine, _row(id).values(due=_in(after), trouble=trouble, attempts=attempts))

    async def hurry(self, campaign: int) -> set[str]:
        """Let a campaign's stuck posts be tried again at once, and return their lanes."""
        return {row["lane"] for row in await fetch(self._engine, _HURRY, {"campaign": campaign})}

    async def rewrite(self, id: int, post: Post) -> None:
        await run(self._engine, _row(id).values(post=to_jsonable_python(post)))

    async def add(self, campaign: int, *posts: Post) -> None:
        await run(self._engine, _new(campaign, *posts))

    async def move(self, claim: Claim, notice: Post) -> None:
        """Move a claim's whole lane to that of a notice, which follows it."""
        rows = update(outbox).where(outbox.c.campaign_id == claim.campaign_id, outbox.c.lane == claim.lane)
        await run(self._engine, rows.values(lane=notice.lane).add_cte(_new(claim.campaign_id, notice).cte()))

    async def reopen(self, claim: Claim, notice: Post) -> None:
        """Forget a lane's thread, so that its next post opens another."""
        forgotten = _place(claim.campaign_id, claim.lane).values(channel=None)
        await run(self._engine, forgotten.add_cte(_new(claim.campaign_id, notice).cte()))

    async def note(self, claim: Claim, **facts: int | str) -> None:
        """Record the thread or the title of a claim's place."""
        await run(self._engine, _place(claim.campaign_id, claim.lane).values(facts))

    async def is_place(self, channel: int) -> bool:
        """Return whether a campaign has this channel or thread on record."""
        return bool((await run(self._engine, select(places.c.key).where(places.c.channel == channel))).all())

    async def backlog(self, campaign: int | None = None) -> list[Backlog]:
        """Sum up the lanes whose first post has failed, or has waited for over a minute."""
        rows = outbox.c
        trouble, since = func.max(rows.trouble), func.min(rows.made)
        query = (
            select(rows.campaign_id, rows.lane, func.count(), since, trouble)
            .where(true() if campaign is None else rows.campaign_id == campaign)
            .group_by(rows.campaign_id, rows.lane)
            .having(trouble.is_not(None) | (since < _in(-60)))
        )
        return [Backlog(*row) for row in await run(self._engine, query.order_by(since))]

    async def claim_status_posts(self, campaign: int | None, limit: int) -> list[StaleStatusPost]:
        """Lease some status posts that are behind the journal. Each has no checksum until it is shown."""
        query, values = _CLAIM_STATUS_POSTS[campaign is not None], {"campaign": campaign, "limit": limit}
        return [StaleStatusPost(**row) for row in await fetch(self._engine, query, values)]

    async def mark_shown(self, stale: StaleStatusPost, entries: int, checksum: int | None) -> None:
        values = {"campaign": stale.campaign_id, "key": stale.key, "entries": entries, "checksum": checksum}
        await fetch(self._engine, _MARK_SHOWN, values)

    async def mark_unchanged(self, drawn: list[Drawn]) -> int:
        """Count as shown those status posts that look like this already. Return how many they are."""
        values = dict(zip(("ids", "keys", "entries", "sums"), zip(*drawn, strict=True), strict=True))
        return len(await fetch(self._engine, _MARK_UNCHANGED, values))

    async def repost_status(self, stale: StaleStatusPost, post: Post) -> None:
        lost = _place(stale.campaign_id, stale.key).values(board_message=None, board_due=func.now())
        await run(self._engine, lost.add_cte(_new(stale.campaign_id, post).cte()))
