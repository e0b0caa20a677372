"""What posts in character need from the tables: their entries, their words and their portraits."""

from sqlalchemy import func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.connections import run
from bot.store.models import facts, links, words
from rules.portraits import Portrait


async def find(connection: AsyncConnection, campaign: int, message: int) -> tuple[int, int] | None:
    """Return the number of the entry that a message shows, and its channel."""
    query = select(links).where(links.c.campaign_id == campaign, links.c.message == message)
    row = (await connection.execute(query.order_by(links.c.number.desc()).limit(1))).first()
    return (row.number, row.channel) if row else None


async def add(connection: AsyncConnection, campaign: int, number: int, channel: int, message: int) -> None:
    row = {"campaign_id": campaign, "number": number, "channel": channel, "message": message}
    await connection.execute(insert(links).values(row))


async def rewrite_words(
    connection: AsyncConnection, campaign: int, seq: int, position: int, text: str
) -> None:
    said = words.c.campaign_id == campaign, words.c.seq == seq, words.c.position == position
    await connection.execute(update(words).where(*said).values(text=text))


async def portrait_checksums(engine: AsyncEngine) -> list[str]:
    """Return the MD5 checksum of every portrait in every campaign."""
    query = select(func.md5(facts.c.state["image"].astext)).where(facts.c.kind == Portrait.stored_tag)
    return [checksum for (checksum,) in await run(engine, query)]
