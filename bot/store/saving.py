"""Saving a request's records, journal entry, undo patch and posts, in one statement.

One round trip matters more than anything else that a command does, so each table's rows travel
as a JSON array, and the statement is put together from the parts that this entry needs. Every
part joins `allowed`, which has one row with no columns, or none if nothing is to be saved.
"""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json
from sqlalchemy import TextClause, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.runtime import paced_json
from bot.runtime.threads import in_thread, in_thread_if
from bot.store import compacting, finding, patches
from bot.store.connections import Database, fetch
from bot.store.context import Campaign, CampaignContext
from bot.store.models import RECORD_TABLES, metadata, written_columns
from bot.store.outbox import LEASE
from bot.store.posts import Post
from rules.bounds import first_fault
from rules.errors import Refusal
from rules.references import name_of
from rules.state import Record
from rules.tagged import adapter

_MANY_ROWS = 100
_BATCH = 500


class LockNeeded(Exception):
    """Work that was done without the campaign's lock has to be done again, with it."""


def _rows(table: str) -> str:
    return f"jsonb_populate_recordset(NULL::{table}, CAST(:{table} AS text)::jsonb)"


def _insert(table: str) -> str:
    names = (name for name in written_columns(metadata.tables[table]) if name != "campaign_id")
    columns = ", ".join(f'"{name}"' for name in names)
    return f"INSERT INTO {table} (campaign_id, {columns}) SELECT :id, {columns} FROM {_rows(table)}"


def _upsert(table: str, columns: tuple[str, ...]) -> str:
    updates = ", ".join(f'"{name}" = excluded."{name}"' for name in ("state", *columns))
    return f"{_insert(table)}, allowed ON CONFLICT (campaign_id, id) DO UPDATE SET {updates}"


def _delete(table: str, condition: str) -> str:
    return f"DELETE FROM {table} USING allowed WHERE campaign_id = :id AND {condition}"


_COUNTERS = "name, ended, entries, public_entries, next_id, draws, hidden_draws"
_PARTS = {
    "campaigns": f"""UPDATE campaigns SET ({_COUNTERS}) = (SELECT {_COUNTERS} FROM {_rows("campaigns")})
        FROM allowed WHERE id = :id""",
    **{table: f"{_insert(table)}, allowed" for table in ("journal", "words", "patches")},
    **{table: _upsert(table, columns) for table, columns in RECORD_TABLES.items()},
    **{f"gone_{table}": _delete(table, f"id = ANY(:gone_{table})") for table in RECORD_TABLES},
    "barred": _delete("patches", "seq < :barred"),
    "undone": _delete("patches", "seq = :undone"),
    "places": f"""INSERT INTO places (campaign_id, key, channel, title)
        SELECT :id, key, channel, title FROM {_rows("places")}, allowed
        ON CONFLICT (campaign_id, key) DO UPDATE SET channel = excluded.channel, title = excluded.title""",
    "changed_scenes": """UPDATE places SET board_wanted = :seq FROM allowed
        WHERE campaign_id = :id AND key = ANY(:changed_scenes)""",
    # The reply's row starts out leased to its handler, but only when it is first in its lane.
    "outbox": f"""INSERT INTO outbox (campaign_id, lane, post, attempts, due)
        SELECT :id, new.lane, new.post, mine, now() + mine * interval '{LEASE} seconds'
        FROM allowed, {_rows("outbox")} AS new, LATERAL (
            SELECT (new.attempts = 1 AND NOT EXISTS (
                SELECT FROM outbox WHERE campaign_id = :id AND lane = new.lane
            ))::int AS mine
        ) AS lease
        ORDER BY new.id RETURNING id, attempts""",
}


@lru_cache(maxsize=512)
def _statement(allowed: str, parts: tuple[str, ...]) -> TextClause:
    steps = ", ".join(f"save_{part} AS ({_PARTS[part]})" for part in parts)
    leased = "(SELECT id FROM save_outbox WHERE attempts = 1)" if "outbox" in parts else "NULL"
    return text(f"WITH allowed AS MATERIALIZED ({allowed}), {steps} SELECT {leased} FROM allowed")


async def save(
    database: Database,
    ctx: CampaignContext,
    posts: list[Post],
    reply: Post | None,
    assumed: finding.Found | None = None,
) -> tuple[Campaign, int | None]:
    """Return the campaign as it now stands, and the outbox row that the handler may send as its reply.

    A caller who doesn't hold the campaign's lock says what she has `assumed`.
    """
    large = len(ctx.events) + len(ctx.before) > _MANY_ROWS
    campaign, values = await in_thread_if(large, _values, ctx, posts, reply)
    statement = _statement(finding.unchanged(ctx.caller) if assumed else "SELECT", tuple(sorted(values)))
    values |= {"id": campaign.id, "seq": campaign.entries}
    if assumed:
        values |= vars(ctx.caller) | assumed._asdict()
    if not (saved := await fetch(database, statement, values)):
        raise LockNeeded
    return campaign, saved[0][0]


def _values(ctx: CampaignContext, posts: list[Post], reply: Post | None) -> tuple[Campaign, dict[str, Any]]:
    """Return the campaign as it now stands, and the value for each part of the statement that is needed."""
    member = None if ctx.caller.user is None else ctx.me.id
    campaign = _counted(ctx)
    key = {"seq": campaign.entries}
    changes = ctx.changes()
    rows: dict[str, list[Any]] = {
        "campaigns": [campaign],
        "journal": [key | _entry(ctx, campaign, member)],
        "words": [
            key | {"position": at, "text": recorded.words}
            for at, recorded in enumerate(ctx.events)
            if recorded.words
        ],
        "places": list(ctx.places),
        "outbox": [
            {"id": order, "lane": post.lane, "post": post, "attempts": int(post is reply)}
            for order, post in enumerate(posts)
        ],
    }
    values: dict[str, Any] = {}
    for old, new in changes:
        if new:
            _require_in_bounds(new)
            rows.setdefault(new.table, []).append(_row(new))
        elif old:
            values.setdefault(f"gone_{old.table}", []).append(old.id)
    if patch := patches.patch_for(ctx, campaign.entries, changes):
        rows["patches"] = [key | {"scopes": patch.scopes, "patch": patch.patch}]
    if ctx.undo_barrier or campaign.entries % 50 == 0:
        values["barred"] = campaign.entries - (0 if ctx.undo_barrier else patches.KEPT)
    if ctx.undoes:
        values["undone"] = ctx.undoes
    if ctx.changed_scenes:
        values["changed_scenes"] = list(ctx.changed_scenes)
    return campaign, values | {table: _as_json(found) for table, found in rows.items() if found}


async def insert_rows(connection: AsyncConnection, table: str, campaign: int, rows: list[Any]) -> None:
    """Add any number of rows to a campaign, outside an entry, as an import does."""
    for start in range(0, len(rows), _BATCH):
        batch = await in_thread(_as_json, rows[start : start + _BATCH])
        await connection.execute(text(_insert(table)), {"id": campaign, table: batch})


def _as_json(rows: list[Any]) -> str:
    """Return rows as a JSON array. A row that is bytes is JSON already."""
    parts = [row if isinstance(row, bytes) else paced_json.dumps(row) for row in rows]
    return (b"[%s]" % b",".join(parts)).decode()


def _require_in_bounds(record: Record) -> None:
    """Refuse a record that would not load again, while nothing is yet lost."""
    try:
        adapter(type(record)).validate_json(to_json(record))
    except ValidationError as error:
        about = name_of(record) or f"the {type(record).__name__.lower()}"
        raise Refusal(
            f"That would put {about} past a limit: {first_fault(error)}. Nothing changed."
        ) from error


def _counted(ctx: CampaignContext) -> Campaign:
    campaign = ctx.campaign
    counters = {seal.hidden: dice.counter for seal, dice in ctx.streams.items()}
    public = any(recorded.audience is None for recorded in ctx.events)
    return replace(
        campaign,
        entries=campaign.entries + 1,
        public_entries=campaign.public_entries + 1 if public else campaign.public_entries,
        next_id=ctx.next_id,
        draws=counters.get(False, campaign.draws),
        hidden_draws=counters.get(True, campaign.hidden_draws),
    )


def _entry(ctx: CampaignContext, counted: Campaign, member: int | None) -> dict[str, Any]:
    assert not any(dice.rolls for dice in ctx.streams.values()), "Every die belongs to an event"
    before = ctx.campaign
    starts = {False: before.draws, True: before.hidden_draws}
    return {
        "number": counted.public_entries if counted.public_entries > before.public_entries else None,
        "cause": ctx.caller.cause,
        "member": member,
        "at": ctx.now,
        "draws": {
            seal.id: starts[seal.hidden]
            for seal, dice in ctx.streams.items()
            if dice.counter > starts[seal.hidden]
        },
        "undoes": ctx.undoes,
    } | compacting.journal_columns(ctx.events)


def _row(record: Record) -> dict[str, Any]:
    columns = {name: getattr(record, name) for name in RECORD_TABLES[record.table]}
    return {"id": record.id, "kind": record.stored_tag, "state": record} | columns
