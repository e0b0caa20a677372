"""Finding the campaign that a request is for, and the place in it from which the request comes."""

from typing import NamedTuple

from sqlalchemy import text

from bot.store.connections import Database, fetch
from bot.store.context import Caller
from bot.store.titles import letters_in_sql

_SEEN = "EXISTS (SELECT FROM journal WHERE campaign_id = c.id AND cause = :cause)"
# People can type in a new thread before the bot has recorded it, so until then it is known by its title.
_PLACE = f"""CASE WHEN p.channel = :channel THEN p.key WHEN CAST(:thread_title AS text) IS NOT NULL THEN (
        SELECT key FROM places WHERE campaign_id = c.id AND channel IS NULL
        AND {letters_in_sql("title")} = {letters_in_sql(":thread_title")}
        ORDER BY title = :thread_title DESC, key LIMIT 1
    ) END"""
_BY_PLACE = f"""SELECT c.id, c.entries, {_PLACE}, {_SEEN}
    FROM places p JOIN campaigns c ON c.id = p.campaign_id
    WHERE p.channel IN (:channel, :parent) ORDER BY p.channel = :channel DESC LIMIT 1"""
# A button in /todo can be pressed far from its campaign, and then counts as pressed at its home.
# Only a member may do that: anyone else in the server might be barred from the campaign's channel.
_BY_ID = f"""SELECT c.id, c.entries,
        CASE WHEN p.campaign_id IS DISTINCT FROM c.id THEN 'home' ELSE {_PLACE} END, {_SEEN}
    FROM campaigns c LEFT JOIN (
        SELECT * FROM places WHERE channel IN (:channel, :parent) ORDER BY channel = :channel DESC LIMIT 1
    ) p ON true WHERE c.id = :campaign AND c.guild = coalesce(:guild, c.guild) AND (
        p.campaign_id = c.id OR CAST(:user AS bigint) IS NULL
        OR EXISTS (SELECT FROM members m WHERE m.campaign_id = c.id AND m.user = :user)
    )"""
_LOCK = " FOR NO KEY UPDATE OF c"
_FIND = {
    (query, lock): text(query + _LOCK if lock else query)
    for query in (_BY_ID, _BY_PLACE)
    for lock in (True, False)
}
_UNCHANGED = {
    query: f"""SELECT FROM ({query}{_LOCK}) AS found (id, revision, place, seen)
        WHERE (id, revision, place, seen) IS NOT DISTINCT FROM (:id, :revision, :place, false)"""
    for query in (_BY_ID, _BY_PLACE)
}


class Found(NamedTuple):
    """A request's campaign and place.

    There is no `place` in a thread that the bot didn't open. `seen` is whether the cause has an entry.
    """

    id: int
    revision: int
    place: str | None
    seen: bool = False


def _query_for(caller: Caller) -> str:
    return _BY_PLACE if caller.campaign is None else _BY_ID


async def find(database: Database, caller: Caller, *, lock: bool) -> Found | None:
    rows = await fetch(database, _FIND[_query_for(caller), lock], vars(caller))
    return Found(*rows[0]) if rows else None


def unchanged(caller: Caller) -> str:
    """Return a query that locks the campaign, and gives an empty row only if it is still as it was found.

    Its parameters are the fields of the `Caller` and of the `Found`.
    """
    return _UNCHANGED[_query_for(caller)]
