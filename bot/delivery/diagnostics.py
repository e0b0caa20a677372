"""Finding what keeps a campaign's posts from Discord. /campaign check and `hivepost doctor` both ask."""

import time

import discord
from sqlalchemy import exists, or_, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.context import Campaign
from bot.store.models import deadlines, outbox, places
from bot.store.outbox import Backlog, Outbox
from bot.ui.text import count, escape, listing

_EVERYWHERE = ("view_channel", "read_message_history", "embed_links", "attach_files")
_IN_THREADS = ("send_messages_in_threads", "manage_threads")
# The clock looks every second, so a deadline that has waited this long has failed.
_OVERDUE = 300


async def faults_of(client: discord.Client, engine: AsyncEngine, campaign: Campaign) -> list[str]:
    """Return each fault as a line of markdown, which says how to fix it."""
    waiting = exists().where(outbox.c.campaign_id == campaign.id, outbox.c.lane == places.c.key)
    # The threads of past turns and battles matter only while they are owed a post.
    used = or_(places.c.title.is_(None), places.c.key == "home", waiting)
    query = select(places.c.channel).where(places.c.campaign_id == campaign.id, used)
    async with engine.connect() as connection:
        channels = [each for each in await connection.scalars(query.order_by(places.c.key)) if each]
    try:
        faults = await _access_faults(client, campaign, channels)
    except discord.RateLimited as limit:
        faults = [
            f"Discord allows no look at the permissions for {count(round(limit.retry_after), 'second')}."
        ]
    return [*faults, *map(_held_up, await Outbox(engine).backlog(campaign.id))]


async def _access_faults(client: discord.Client, campaign: Campaign, channels: list[int]) -> list[str]:
    try:
        guild = await client.fetch_guild(campaign.guild, with_counts=False)
    except (discord.NotFound, discord.Forbidden):
        return ["Hivepost is no longer in the campaign's server. Invite it again."]
    assert client.user
    me = await guild.fetch_member(client.user.id)
    faults = [await _fault_in(me, channel, opens=channel == campaign.channel) for channel in channels]
    return list(filter(None, faults))


async def has_failed_deadline(engine: AsyncEngine, campaign: int, now: int) -> bool:
    late = exists().where(deadlines.c.campaign_id == campaign, deadlines.c.at < now - _OVERDUE)
    async with engine.connect() as connection:
        return bool(await connection.scalar(select(late)))


async def _fault_in(me: discord.Member, id: int, *, opens: bool) -> str | None:
    try:
        place = parent = await me.guild.fetch_channel(id)
        if isinstance(place, discord.Thread):
            parent = await me.guild.fetch_channel(place.parent_id)
    except discord.NotFound:
        return f"Channel {id} was deleted. If it was the home, run /campaign link with home:True elsewhere."
    except discord.Forbidden:
        return f"Hivepost can't see <#{id}>. Give it View Channel there."
    needed = [*_EVERYWHERE]
    needed += _IN_THREADS if opens or place is not parent else ()
    needed += ["send_messages"] if place is parent else ()
    needed += ["create_public_threads"] if opens and isinstance(place, discord.TextChannel) else ()
    may = parent.permissions_for(me)
    missing = [_title(name) for name in needed if not getattr(may, name)]
    return f"In #{escape(parent.name)}, give Hivepost {listing(missing)}." if missing else None


def _title(permission: str) -> str:
    return permission.replace("_", " ").title().replace(" In ", " in ")


def _held_up(lane: Backlog) -> str:
    minutes = count(int(time.time() - lane.since.timestamp()) // 60, "minute")
    return f"{count(lane.posts, 'post')} held up for {minutes}. {lane.trouble or 'Waiting to be sent.'}"
