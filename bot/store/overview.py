"""Queries across campaigns, for lists, health checks and metrics."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import exists, func, or_, select, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.connections import run
from bot.store.context import HOME, Campaign
from bot.store.models import campaigns, members, outbox, places

_GAUGES = text("""SELECT count(*) AS outbox_posts, count(trouble) AS outbox_stuck_posts,
    coalesce(extract(epoch FROM now() - min(made)), 0)::int AS outbox_oldest_seconds,
    (SELECT count(*) FROM deadlines WHERE at <= extract(epoch FROM now())::bigint) AS deadlines_due
    FROM outbox""")


async def gauges(engine: AsyncEngine) -> dict[str, int]:
    return (await run(engine, _GAUGES)).one()._asdict()


async def setting(connection: AsyncConnection, name: str) -> str:
    return str(await connection.scalar(select(func.current_setting(name))))


async def live_ids(engine: AsyncEngine) -> list[int]:
    return [id for (id,) in await run(engine, select(campaigns.c.id).where(~campaigns.c.ended))]


async def live_campaigns(engine: AsyncEngine, limit: int) -> list[Campaign]:
    """Return up to `limit` live campaigns: first those with waiting posts, then the newest."""
    owed = exists().where(outbox.c.campaign_id == campaigns.c.id)
    query = select(campaigns).where(~campaigns.c.ended).order_by(owed.desc(), campaigns.c.id.desc())
    return [Campaign(**row._asdict()) for row in await run(engine, query.limit(limit))]


async def run_by(engine: AsyncEngine, guild: int | None, user: int) -> Sequence[Any]:
    """Return the id, name and `ended` of each campaign in a server of which the user is a GM."""
    hers = campaigns.c.guild == guild, members.c.user == user, members.c.state["gm"].as_boolean()
    query = select(campaigns.c.id, campaigns.c.name, campaigns.c.ended).join_from(campaigns, members)
    return (await run(engine, query.where(*hers))).all()


async def channels_in_use(engine: AsyncEngine, campaign: int) -> list[int]:
    """Return a campaign's channels. A turn's or a battle's thread counts only while it is owed a post."""
    waiting = exists().where(outbox.c.campaign_id == campaign, outbox.c.lane == places.c.key)
    used = or_(places.c.title.is_(None), places.c.key == HOME, waiting)
    query = select(places.c.channel).where(places.c.campaign_id == campaign, used)
    return [each for (each,) in await run(engine, query.order_by(places.c.key)) if each]


async def games_by_server(engine: AsyncEngine, guild: int | None = None) -> dict[int, list[str]]:
    """Return the games of each server's campaigns, or of one server's. Ended ones count."""
    query = select(campaigns.c.guild, func.array_agg(campaigns.c.system.distinct()))
    if guild is not None:
        query = query.where(campaigns.c.guild == guild)
    return {id: list(games) for id, games in await run(engine, query.group_by(campaigns.c.guild))}
