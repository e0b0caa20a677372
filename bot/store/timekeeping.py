"""The clock's queries: which deadlines are due, and whose posts are not getting through."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Integer, Row, exists, func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.connections import run
from bot.store.context import DIRECT, HOME
from bot.store.models import campaigns, deadlines, facts, outbox, places
from rules.deadlines import NEVER, Pause

# A post that has waited this long is held, whatever the reason.
LATE_SECONDS = 60
# An id holds the time at which it was made above this many bits, and Discord shards by that.
TIME_SHIFT = 22

CampaignFilter = ColumnElement[bool]
Rows = Sequence[Row[*tuple[Any, ...]]]

_DEADLINES = select(deadlines.c.campaign_id, deadlines.c.id, deadlines.c.at).join_from(deadlines, campaigns)
# A DM holds up no clock, and to report one could give a whisper away.
IS_POST = ~outbox.c.lane.startswith(DIRECT)
_IS_LATE = outbox.c.made < func.now() - timedelta(seconds=LATE_SECONDS)


def on_shards(ids: Collection[int], count: int) -> CampaignFilter:
    made = campaigns.c.guild.op(">>", return_type=BigInteger)(literal(TIME_SHIFT, Integer))
    return (made % count).in_(ids)


async def due(
    engine: AsyncEngine,
    ours: CampaignFilter,
    now: int,
    *,
    skipped: Collection[int],
    busy: Sequence[Any] = (),
    patience: int = 0,
    limit: int | None = None,
) -> Rows:
    """Return each passed deadline's campaign, id and time. A `busy` campaign's wait `patience` seconds."""
    rows = deadlines.c
    free = rows.campaign_id.not_in(busy) | (rows.at < now - patience)
    query = _DEADLINES.where(rows.at <= now, ours, rows.campaign_id.not_in(skipped), free)
    return (await run(engine, query.order_by(rows.at, rows.id).limit(limit))).all()


async def campaigns_due_before(engine: AsyncEngine, ours: CampaignFilter, time: int) -> list[int]:
    query = _DEADLINES.with_only_columns(deadlines.c.campaign_id).distinct()
    return [id for (id,) in await run(engine, query.where(deadlines.c.at < time, ours))]


async def is_due_before(engine: AsyncEngine, campaign: int, time: int) -> bool:
    return bool(await campaigns_due_before(engine, campaigns.c.id == campaign, time))


async def timed_campaign_at(engine: AsyncEngine, channel: int) -> int | None:
    """Return the campaign that has deadlines and needs this channel as its home."""
    timed = exists().where(deadlines.c.campaign_id == places.c.campaign_id)
    # A home that the bot opened itself is simply opened again, while its forum stands.
    needed = places.c.key.in_((HOME, "channel")), places.c.title.is_(None)
    query = select(places.c.campaign_id).where(places.c.channel == channel, timed, *needed)
    return (await run(engine, query)).scalar()


async def with_late_posts(connection: AsyncConnection) -> set[int]:
    return set(await connection.scalars(select(outbox.c.campaign_id).where(IS_POST, _IS_LATE).distinct()))


async def clocks_by_server(connection: AsyncConnection, ours: CampaignFilter, *, held: bool) -> Rows:
    """Return each server with its campaigns whose clock runs, or is `held` because posts are stuck."""
    own = exists().where(deadlines.c.campaign_id == campaigns.c.id)
    on_hold = exists().where(
        facts.c.campaign_id == campaigns.c.id,
        facts.c.kind == Pause.stored_tag,
        facts.c.state["reason"].as_string() == "unseen",
    )
    wanted = own.where(deadlines.c.at >= NEVER) & on_hold if held else own.where(deadlines.c.at < NEVER)
    query = select(campaigns.c.guild, func.array_agg(campaigns.c.id)).where(ours, wanted)
    return (await connection.execute(query.group_by(campaigns.c.guild))).all()


async def seconds_held(connection: AsyncConnection, campaign: int) -> int | None:
    """Return the age of the oldest post that is late or has failed."""
    held = outbox.c.campaign_id == campaign, IS_POST, _IS_LATE | outbox.c.trouble.is_not(None)
    age = await connection.scalar(
        select(func.extract("epoch", func.now() - func.min(outbox.c.made))).where(*held)
    )
    return None if age is None else int(age)
