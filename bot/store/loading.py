"""Reading all of a campaign's records into memory."""

from itertools import chain

from sqlalchemy import text

from bot.runtime.threads import in_thread_if
from bot.store import compacting
from bot.store.connections import Database, fetch
from bot.store.context import Campaign
from bot.store.models import RECORD_TABLES
from rules.state import Record, State
from rules.tagged import adapter

Snapshot = tuple[Campaign, State]

# A campaign of more JSON than this is read off the event loop.
_LARGE_BYTES = 100_000
# One statement, so that a reader with no lock still gets one moment's state.
_LOAD = text(
    "SELECT NULL, to_jsonb(campaigns)::text FROM campaigns WHERE id = :id"
    + "".join(
        f" UNION ALL SELECT kind, '[' || string_agg(state::text, ',' ORDER BY id) || ']' FROM {table}"
        " WHERE campaign_id = :id GROUP BY kind"
        for table in RECORD_TABLES
    )
)


async def load(database: Database, id: int) -> Snapshot | None:
    stored: dict[str | None, str] = dict(map(tuple, await fetch(database, _LOAD, {"id": id})))
    large = sum(map(len, stored.values())) > _LARGE_BYTES
    return await in_thread_if(large, _read, stored) if stored else None


def _read(stored: dict[str | None, str]) -> Snapshot:
    campaign = adapter(Campaign).validate_json(stored.pop(None))
    lists = (adapter(list[Record.known[str(kind)]]).validate_json(rows) for kind, rows in stored.items())  # type: ignore[misc]
    return campaign, State.of(map(compacting.for_memory, chain.from_iterable(lists)), campaign.next_id)
