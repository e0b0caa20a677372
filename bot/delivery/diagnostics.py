"""Finding what keeps a campaign's posts from Discord. /campaign check and `hivepost doctor` both ask."""

import time

import discord
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import overview, timekeeping
from bot.store.context import DIRECT, Campaign
from bot.store.outbox import Backlog, Outbox
from bot.ui.text import count, escape, listing

_EVERYWHERE = ("view_channel", "read_message_history", "embed_links", "attach_files")
_IN_THREADS = ("send_messages_in_threads", "manage_threads")
NO_PERSONAS = (
    "Characters post as cards in #{}. For their own names and pictures, give Hivepost Manage Webhooks."
)
# The clock looks every second, so a deadline that has waited this long has failed.
_OVERDUE = 300


async def faults_of(client: discord.Client, engine: AsyncEngine, campaign: Campaign) -> list[str]:
    """Return each fault as a line of markdown, which says how to fix it."""
    channels = await overview.channels_in_use(engine, campaign.id)
    try:
        faults = await _access_faults(client, campaign, channels)
    except discord.RateLimited as limit:
        faults = [
            f"Discord allows no look at the permissions for {count(round(limit.retry_after), 'second')}."
        ]
    lanes = await Outbox(engine).backlog(campaign.id)
    return [*faults, *(_held_up(each) for each in lanes if not each.lane.startswith(DIRECT))]


async def _access_faults(client: discord.Client, campaign: Campaign, channels: list[int]) -> list[str]:
    try:
        guild = await client.fetch_guild(campaign.guild, with_counts=False)
    except (discord.NotFound, discord.Forbidden):
        return ["Hivepost is no longer in the campaign's server. Invite it again."]
    assert client.user
    me = await guild.fetch_member(client.user.id)
    faults = [await _fault_in(me, channel, opens=channel == campaign.channel) for channel in channels]
    return list(dict.fromkeys(filter(None, faults)))


async def has_failed_deadline(engine: AsyncEngine, campaign: int, now: int) -> bool:
    return await timekeeping.is_due_before(engine, campaign, now - _OVERDUE)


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
    advice = [f"In #{escape(parent.name)}, give Hivepost {listing(missing)}."] if missing else []
    if not may.manage_webhooks:
        advice.append(NO_PERSONAS.format(escape(parent.name)))
    return " ".join(advice) or None


def _title(permission: str) -> str:
    return permission.replace("_", " ").title().replace(" In ", " in ")


def _held_up(lane: Backlog) -> str:
    minutes = count(int(time.time() - lane.since.timestamp()) // 60, "minute")
    return f"{count(lane.posts, 'post')} held up for {minutes}. {lane.trouble or 'Waiting to be sent.'}"
