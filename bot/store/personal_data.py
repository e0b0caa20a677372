"""Finding and deleting what is stored about a person, a campaign or a server."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from sqlalchemy import ColumnElement, Text, cast, delete, func, select, update
from sqlalchemy.dialects.postgresql import JSONB, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import erasures
from bot.store.context import direct_lane
from bot.store.models import campaigns, departures, journal, members, outbox, words
from rules.audience import Member

_FOUNDED = select(journal.c.campaign_id, journal.c.cause).where(journal.c.seq == 1)


def _by(campaign: int, member: int) -> ColumnElement[bool]:
    return (journal.c.campaign_id == campaign) & (journal.c.member == member)


async def entries_by(connection: AsyncConnection, campaign: int, member: int) -> Iterable[Any]:
    """Return the `seq`, number and time of each of a member's entries."""
    query = select(journal.c.seq, journal.c.number, journal.c.at).where(_by(campaign, member))
    return await connection.execute(query.order_by(journal.c.seq))


async def words_by(connection: AsyncConnection, campaign: int, member: int) -> Iterable[Any]:
    """Return the `seq`, position and text of all a member's free text."""
    query = select(*words.c["seq", "position", "text"]).join_from(words, journal).where(_by(campaign, member))
    return await connection.execute(query.order_by(words.c.seq, words.c.position))


async def events_with_words(connection: AsyncConnection, campaign: int, member: int) -> dict[int, bytes]:
    """Return the packed events of each of a member's entries that has free text, by `seq`."""
    worded = journal.c.seq.in_(select(words.c.seq).where(words.c.campaign_id == campaign))
    found = await connection.execute(select(*journal.c["seq", "told"]).where(_by(campaign, member), worded))
    return {row.seq: row.told for row in found}


async def erase_text(connection: AsyncConnection, campaign: int, member: Member, stand_in: str) -> None:
    """Delete her words and waiting DMs, and put `stand_in` for her mentions in other waiting posts."""
    hers = select(journal.c.seq).where(_by(campaign, member.id))
    await connection.execute(delete(words).where(words.c.campaign_id == campaign, words.c.seq.in_(hers)))
    unnamed = func.regexp_replace(cast(outbox.c.post, Text), f"<@!?{member.user}>", stand_in, "g")
    waiting = outbox.c.campaign_id == campaign
    to_her = (outbox.c.post["to"].as_string() == str(member.user)) | (
        outbox.c.lane == direct_lane(member.user)
    )
    await connection.execute(delete(outbox).where(waiting, to_her))
    await connection.execute(update(outbox).where(waiting).values(post=cast(unnamed, JSONB)))


async def campaigns_of(connection: AsyncConnection, user: int) -> list[int]:
    query = select(members.c.campaign_id).where(members.c.user == user).order_by(members.c.campaign_id)
    return list(await connection.scalars(query))


async def users(connection: AsyncConnection) -> list[int]:
    return list(await connection.scalars(select(members.c.user).distinct()))


async def delete_campaign(connection: AsyncConnection, id: int, now: int) -> None:
    await delete_campaigns(connection, campaigns.c.id == id, now)


async def delete_campaigns(connection: AsyncConnection, which: ColumnElement[bool], now: int) -> None:
    chosen = _FOUNDED.where(journal.c.campaign_id.in_(select(campaigns.c.id).where(which)))
    founded = await connection.execute(chosen)
    await erasures.note(connection, *((erasures.campaign_key(id, cause), now) for id, cause in founded))
    await connection.execute(delete(campaigns).where(which))


async def delete_erased(connection: AsyncConnection, keys: Collection[str]) -> int:
    """Delete the campaigns that have these erasure keys, and count them."""
    founded = await connection.execute(_FOUNDED)
    gone = [id for id, cause in founded if erasures.campaign_key(id, cause) in keys]
    await connection.execute(delete(campaigns).where(campaigns.c.id.in_(gone)))
    return len(gone)


async def purge_departed(
    connection: AsyncConnection, is_in: Callable[[int], bool | None], now: int, grace: int
) -> None:
    """Note the servers that the bot has left, and delete their campaigns after `grace` seconds."""
    guilds: list[int] = list(await connection.scalars(select(campaigns.c.guild).distinct()))
    present = {guild: is_in(guild) for guild in guilds}
    left = [guild for guild in guilds if present[guild] is False]
    for guild in left:
        await connection.execute(insert(departures).values(guild=guild, at=now).on_conflict_do_nothing())
    for guild, since in await connection.execute(select(departures.c.guild, departures.c.at)):
        expired = guild in left and now - since >= grace
        if expired:
            await delete_campaigns(connection, campaigns.c.guild == guild, now)
        if expired or present.get(guild, True):
            await connection.execute(delete(departures).where(departures.c.guild == guild))
