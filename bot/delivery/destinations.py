"""Putting one post in its place in Discord, and finding it again after an uncertain attempt.

Nothing here uses discord.py's cache, which holds only the servers of this process's shards.
"""

import hashlib
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial
from typing import Final, TypeVar

import discord

from bot.delivery import payloads
from bot.store.context import DIRECT, THREAD
from bot.store.outbox import Claim
from bot.store.posts import Post

T = TypeVar("T")

# Allows for the difference between the database's clock and Discord's.
_SLACK = timedelta(minutes=5)
# In minutes: the longest that Discord leaves a quiet thread open.
_WEEK: Final = 10080
UNKNOWN_MESSAGE, MISSING_PERMISSIONS = 10008, 50013

Parent = discord.ForumChannel | discord.TextChannel


class Unreadable(Exception):
    """Discord shows no history to a bot that may not read it, so a post can't be looked for."""


async def channel_of(client: discord.Client, claim: Claim) -> int | None:
    """Return a lane's channel, unless it is a thread that has yet to be opened."""
    if claim.lane.startswith(DIRECT):
        return (await client.create_dm(discord.Object(claim.lane.removeprefix(DIRECT)))).id
    return int(claim.lane.removeprefix(THREAD)) if claim.lane.startswith(THREAD) else claim.channel


async def send(client: discord.Client, channel: int, claim: Claim) -> int:
    """Send a post, unless an earlier attempt got through. Return the message's id."""
    if claim.attempts > 1 and (found := await _find(client, channel, claim)):
        return found
    nonce = hashlib.sha256(f"{channel} {claim.id} {claim.made}".encode()).hexdigest()[:25]
    return (await _post(partial(client.get_partial_messageable(channel).send, nonce=nonce), claim.post)).id


async def open_thread(client: discord.Client, parent_id: int, claim: Claim) -> tuple[int, int | None]:
    """Open a thread for a post's lane. Return its id and, in a forum, that of its first message."""
    parent = await client.fetch_channel(parent_id)
    assert isinstance(parent, Parent)
    thread = claim.attempts > 1 and await _find_thread(client, parent, claim)
    thread = thread or await _create_thread(parent, claim)
    return thread, thread if isinstance(parent, discord.ForumChannel) else None


async def _create_thread(parent: Parent, claim: Claim) -> int:
    assert claim.title
    if isinstance(parent, discord.TextChannel):
        kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
        return (await parent.create_thread(name=claim.title, type=kind, auto_archive_duration=_WEEK)).id
    tags = sorted(parent.available_tags, key=lambda tag: tag.moderated)
    create = partial(
        parent.create_thread,
        name=claim.title,
        auto_archive_duration=_WEEK,
        applied_tags=tags[:1] if parent.flags.require_tag else [],
    )
    return (await _post(create, claim.post)).thread.id


async def _post(call: Callable[..., Awaitable[T]], post: Post) -> T:
    try:
        return await call(**await payloads.post_arguments(post))
    except discord.Forbidden as error:
        if error.code != MISSING_PERMISSIONS or post.upload is None:
            raise
    # Perhaps only Attach Files is missing, and the words matter more than the picture.
    return await call(**await payloads.post_arguments(payloads.without_upload(post)))


async def _find(client: discord.Client, channel: int, claim: Claim) -> int | None:
    """A thread that is hidden from the bot may hold the post, so it must not be sent elsewhere instead."""
    readable = False
    try:
        async for message in client.get_partial_messageable(channel).history(limit=None):
            readable = True
            if message.created_at < claim.made - _SLACK:
                break
            if message.author == client.user and message.content.rpartition("\n")[2] == claim.post.marker:
                return message.id
    except discord.Forbidden:
        raise Unreadable from None
    if not readable:
        await _require_empty(client, channel)
    return None


async def _require_empty(client: discord.Client, channel: int) -> None:
    """A history that may not be read looks empty, but asking for one message tells the two apart."""
    last = getattr(await client.fetch_channel(channel), "last_message_id", None)
    try:
        if last:
            await client.get_partial_messageable(channel).fetch_message(last)
    except discord.NotFound:
        pass
    except discord.Forbidden:
        raise Unreadable from None


async def _find_thread(client: discord.Client, parent: Parent, claim: Claim) -> int | None:
    assert client.user
    assert claim.title
    try:
        archived = [each async for each in parent.archived_threads()]
    except discord.Forbidden:
        raise Unreadable from None
    for thread in [*await parent.guild.active_threads(), *archived]:
        ours = thread.parent_id == parent.id and thread.owner_id == client.user.id
        recent = discord.utils.snowflake_time(thread.id) > claim.made - _SLACK
        if ours and recent and _letters(thread.name) == _letters(claim.title):
            empty = isinstance(parent, discord.TextChannel) and thread.last_message_id is None
            if empty or await _find(client, thread.id, claim):
                return thread.id
    return None


def _letters(title: str) -> str:
    """Return the part of a title that Discord never alters."""
    return "".join(filter(str.isalnum, title))
