"""All that is stored about one person, as plain data."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from pydantic_core import to_jsonable_python

from bot.features.privacy import erasing
from bot.features.privacy.personal import Person, personal_records
from bot.runtime.threads import give_way, in_thread
from bot.store import personal_data
from bot.store.context import Caller, CampaignContext
from bot.store.history import History
from bot.store.packing import unpack
from bot.store.store import NoCampaign, Store
from rules.state import Record

Data = dict[str, Any]


async def about(store: Store, user: int) -> list[Data]:
    """Return a user's data in each of her campaigns."""
    found = []
    for campaign in await erasing.campaigns_of(store, user):
        with suppress(NoCampaign):
            async with store.read(Caller(user=user, campaign=campaign)) as (ctx, history):
                found.append(await _in_campaign(ctx, history))
    return found


async def _in_campaign(ctx: CampaignContext, history: History) -> Data:
    member = ctx.me
    person = await Person.of(ctx, history, member)
    return {
        "campaign": ctx.campaign.name,
        "server": str(ctx.campaign.guild),
        "gm": member.gm,
        "teams": [ctx.named(team) for team in member.teams],
        "plays": [ctx.named(id) for id in person.plays],
        "details": [_details(record, left) for record, left in await in_thread(personal_records, person)],
        "entries": await _entries(ctx, history),
    }


def _details(record: Record, left: Record | None) -> Data:
    """Return what erasure would remove. A changed list or dict may hold others' data, so is left out."""
    stored, kept = to_jsonable_python(record), to_jsonable_python(left) or {}
    return {"kind": record.stored_tag} | {
        name: value
        for name, value in stored.items()
        if name not in kept or (kept[name] != value and not isinstance(value, dict | list))
    }


async def _entries(ctx: CampaignContext, history: History) -> list[Data]:
    """List what she did. Her action can set off another's secret, whose words are not hers to read."""
    rows = await personal_data.entries_by(history.connection, ctx.campaign.id, ctx.me.id)
    texts = await personal_data.words_by(history.connection, ctx.campaign.id, ctx.me.id)
    packed = await personal_data.events_with_words(history.connection, ctx.campaign.id, ctx.me.id)
    return await in_thread(_listed, ctx, rows, texts, packed)


def _listed(
    ctx: CampaignContext, rows: Iterable[Any], texts: Iterable[Any], packed: dict[int, bytes]
) -> list[Data]:
    entries: dict[int, Data] = {
        seq: {"entry": number, "at": datetime.fromtimestamp(at, UTC), "words": []} for seq, number, at in rows
    }
    for seq, said in groupby(texts, lambda each: each.seq):
        give_way()
        if seq in entries and seq in packed:
            audiences = [each.get("audience") for each in unpack(packed[seq])]
            entries[seq]["words"] = [each.text for each in said if ctx.sees(audiences[each.position])]
    return list(entries.values())
