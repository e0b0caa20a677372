"""Putting one post in its place in Discord, and finding it again after an uncertain attempt."""

from datetime import timedelta

import discord

from bot.delivery import wire
from bot.store.outbox import Claim

# Allows for the difference between the database's clock and Discord's.
_SLACK = timedelta(minutes=5)

Parent = discord.ForumChannel | discord.TextChannel


class Unreadable(Exception):
    """Discord shows no history to a bot that may not read it, so a post can't be looked for."""


async def send(client: discord.Client, channel: int, claim: Claim) -> int:
    """Send a post, unless an earlier attempt got through. Give the message's id."""
    if claim.attempts > 1 and (found := await _find(client, channel, claim)):
        return found
    destination = client.get_partial_messageable(channel)
    sent = await destination.send(nonce=str(claim.id), **await wire.post_arguments(claim.post))
    return sent.id


async def open_thread(client: discord.Client, parent_id: int, claim: Claim) -> int:
    """Open a thread for a post's lane, and give its id. In a forum, the post is its first message."""
    parent = client.get_channel(parent_id) or await client.fetch_channel(parent_id)
    assert isinstance(parent, Parent)
    assert claim.title
    if claim.attempts > 1 and (found := await _find_thread(client, parent, claim)):
        return found
    if isinstance(parent, discord.TextChannel):
        public = discord.ChannelType.public_thread
        return (await parent.create_thread(name=claim.title, type=public, auto_archive_duration=10080)).id
    tags = [tag for tag in parent.available_tags if not tag.moderated] or list(parent.available_tags)
    opened = await parent.create_thread(
        name=claim.title,
        auto_archive_duration=10080,
        applied_tags=tags[:1] if parent.flags.require_tag else [],
        **await wire.post_arguments(claim.post),
    )
    return opened.thread.id


def is_forum(client: discord.Client, channel: int) -> bool:
    return isinstance(client.get_channel(channel), discord.ForumChannel)


async def _find(client: discord.Client, channel_id: int, claim: Claim) -> int | None:
    channel = await client.fetch_channel(channel_id)
    assert isinstance(channel, discord.TextChannel | discord.Thread)
    if not channel.permissions_for(channel.guild.me).read_message_history:
        raise Unreadable
    async for message in channel.history(after=claim.made - _SLACK, limit=None):
        if message.author == client.user and message.content.endswith(f"\n{claim.post.marker}"):
            return message.id
    return None


async def _find_thread(client: discord.Client, parent: Parent, claim: Claim) -> int | None:
    threads = [*await parent.guild.active_threads(), *[each async for each in parent.archived_threads()]]
    for thread in threads:
        ours = thread.parent_id == parent.id and thread.owner_id == parent.guild.me.id
        if (
            ours
            and thread.name == claim.title
            and discord.utils.snowflake_time(thread.id) > claim.made - _SLACK
        ):
            empty = isinstance(parent, discord.TextChannel) and thread.last_message_id is None
            if empty or await _find(client, thread.id, claim):
                return thread.id
    return None
