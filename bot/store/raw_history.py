"""A campaign's journal and undo patches in bulk, with their JSON left to be read off the event loop."""

from typing import Any

from sqlalchemy import Text, cast, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.context import HOME, Campaign
from bot.store.models import journal, patches, places, words

Row = dict[str, Any]

# The event loop is held up while each batch is fetched.
_ENTRIES_AT_ONCE = 1000
_COLUMNS = ("seq", "number", "cause", "member", "at", "draws", "undoes", "told")


async def entries(
    connection: AsyncConnection, campaign: Campaign
) -> tuple[list[Row], dict[tuple[int, int], str]]:
    """Return the entries up to `campaign.entries`, and their free text by `seq` and position."""
    query = select(*journal.c[_COLUMNS]).where(
        journal.c.campaign_id == campaign.id, journal.c.seq <= campaign.entries
    )
    texts = select(words.c.seq, words.c.position, words.c.text).where(words.c.campaign_id == campaign.id)
    rows: list[Row] = []
    said: dict[tuple[int, int], str] = {}
    for first in range(1, campaign.entries + 1, _ENTRIES_AT_ONCE):
        last = first + _ENTRIES_AT_ONCE - 1
        found = await connection.execute(
            query.where(journal.c.seq.between(first, last)).order_by(journal.c.seq)
        )
        rows += [dict(zip(_COLUMNS, row, strict=True)) for row in found]
        for seq, position, text in await connection.execute(texts.where(words.c.seq.between(first, last))):
            said[seq, position] = text
    return rows, said


async def undo_patches(connection: AsyncConnection, campaign: Campaign, after: int = 0) -> list[Any]:
    """Return the `seq`, `scopes` and `patch` of each entry that can still be undone, oldest first."""
    query = select(patches.c.seq, patches.c.scopes, cast(patches.c.patch, Text).label("patch")).where(
        patches.c.campaign_id == campaign.id, patches.c.seq.between(after + 1, campaign.entries)
    )
    return list(await connection.execute(query.order_by(patches.c.seq)))


async def undoable_in(connection: AsyncConnection, campaign: int, scope: int, scene: str) -> list[int]:
    """Return the entries that can be undone, of those in a scope's history or in a scene."""
    wanted = patches.c.scopes.contains([scope]) | journal.c.scenes.contains([scene])
    query = select(patches.c.seq).join_from(patches, journal).where(patches.c.campaign_id == campaign, wanted)
    return list(await connection.scalars(query))


async def thread_titles(connection: AsyncConnection, campaign: int) -> dict[str, str]:
    query = select(places.c.key, places.c.title).where(
        places.c.campaign_id == campaign, places.c.title.is_not(None), places.c.key != HOME
    )
    return dict((await connection.execute(query.order_by(places.c.key))).all())
