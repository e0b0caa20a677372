"""All that is stored about one person, as plain data."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import select

from bot.store.history import History
from bot.store.models import journal, words
from bot.store.store import NoCampaign, Store
from bot.store.visit import Caller, Visit
from bot.table.privacy import erasing
from bot.table.privacy.personal import Person, personal
from bot.threads import in_thread
from rules.state import Record

Data = dict[str, Any]


async def about(store: Store, user: int) -> list[Data]:
    """Give her part in each campaign."""
    found = []
    for campaign in await erasing.campaigns_of(store, user):
        with suppress(NoCampaign):
            async with store.read(Caller(user=user, campaign=campaign)) as (visit, history):
                found.append(await _part_in(visit, history))
    return found


async def _part_in(visit: Visit, history: History) -> Data:
    member = visit.me
    person = await Person.of(visit, history, member)
    return {
        "campaign": visit.campaign.name,
        "server": str(visit.campaign.guild),
        "gm": member.gm,
        "teams": [visit.named(team) for team in member.teams],
        "plays": [visit.named(id) for id in person.plays],
        "details": [_hers(record, left) for record, left in personal(person)],
        "entries": await _entries(visit, history),
    }


def _hers(record: Record, left: Record | None) -> Data:
    return {"kind": type(record).__name__} | _lost(to_jsonable_python(record), to_jsonable_python(left) or {})


def _lost(stored: Data, kept: Data) -> Data:
    """Give only the plain values that would go. What is nested beside them may be another's."""
    return {
        name: value
        for name, value in stored.items()
        if name not in kept or (kept[name] != value and not isinstance(value, dict | list))
    }


async def _entries(visit: Visit, history: History) -> list[Data]:
    """List what she did. Her action can set off another's secret, whose words are not hers to read."""
    hers = journal.c.campaign_id == visit.campaign.id, journal.c.member == visit.me.id
    rows = await history.connection.execute(
        select(journal.c.seq, journal.c.number, journal.c.at).where(*hers).order_by(journal.c.seq)
    )
    audience = journal.c.told.op("->", return_type=journal.c.told.type)(words.c.position)["audience"]
    said = select(words.c.seq, words.c.text, audience).join_from(words, journal).where(*hers)
    texts = await history.connection.execute(said.order_by(words.c.position))
    return await in_thread(_listed, visit, rows, texts)


def _listed(visit: Visit, rows: Iterable[Any], texts: Iterable[Any]) -> list[Data]:
    entries: dict[int, Data] = {
        seq: {"entry": number, "at": datetime.fromtimestamp(at, UTC), "words": []} for seq, number, at in rows
    }
    for seq, text, insiders in texts:
        if seq in entries and visit.sees(insiders):
            entries[seq]["words"].append(text)
    return list(entries.values())
