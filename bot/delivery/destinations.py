"""Putting one post in its place in Discord, and finding it again after an uncertain attempt.

Nothing here uses discord.py's cache, which holds only the servers of this process's shards.
"""

import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Final, TypeVar

import discord

from bot.delivery import payloads
from bot.store.context import DIRECT, THREAD
from bot.store.outbox import Claim, Outbox
from bot.store.posts import Post
from bot.store.titles import letters
from bot.ui.errors import UNREACHABLE

T = TypeVar("T")

# Allows for the difference between the database's clock and Discord's.
_SLACK = timedelta(minutes=5)
# In minutes: the longest that Discord leaves a quiet thread open.
_WEEK: Final = 10080
UNKNOWN_MESSAGE, MISSING_PERMISSIONS, ARCHIVED = 10008, 50013, 50083

Parent = discord.ForumChannel | discord.TextChannel
# A new thread, and the post's message if it is there already, as it is in a forum.
Opened = tuple[int, int | None]


class Unreadable(Exception):
    """Discord shows no history to a bot that may not read it, so a post can't be looked for."""


async def channel_of(client: discord.Client, claim: Claim) -> int | None:
    """Return a lane's channel, unless it is a thread that has yet to be opened."""
    if claim.lane.startswith(DIRECT):
        return (await client.create_dm(discord.Object(claim.lane.removeprefix(DIRECT)))).id
    return int(claim.lane.removeprefix(THREAD)) if claim.lane.startswith(THREAD) else claim.channel


async def send(client: discord.Client, channel: int, claim: Claim) -> int:
    """Send a post, unless an earlier attempt got through. Return the message's id."""
    message = await _find(client, channel, claim) if claim.attempts > 1 else None
    if message is None:
        nonce = hashlib.sha256(f"{channel} {claim.id} {claim.made}".encode()).hexdigest()[:25]
        message = await _post(partial(client.get_partial_messageable(channel).send, nonce=nonce), claim.post)
    await restore_text(message, claim.post)
    return message.id


async def edit(client: discord.Client, channel: int, message: int, post: Post) -> None:
    old = client.get_partial_messageable(channel).get_partial_message(message)
    await restore_text(await old.edit(**payloads.as_edit(await payloads.post_arguments(post))), post)


async def reopening(client: discord.Client, channel: int, change: Callable[[], Awaitable[None]]) -> None:
    """Change a message, bringing its thread back first if that turns out to be archived."""
    try:
        await change()
    except discord.HTTPException as error:
        if error.code != ARCHIVED:
            raise
        await client.http.edit_channel(channel, archived=False)
        await change()


async def restore_text(message: discord.Message, post: Post) -> None:
    """Edit a post's whole text in, if Discord silently dropped its embed for want of Embed Links."""
    if (post.card or post.upload) and not message.embeds:
        plain = await payloads.post_arguments(payloads.without_upload(post), embeds=False)
        if message.content.split() != plain["content"].split():
            kept = [
                each for each in message.attachments if post.upload and each.filename == post.upload.filename
            ]
            await message.edit(
                content=plain["content"], allowed_mentions=plain["allowed_mentions"], attachments=kept
            )


async def pin(client: discord.Client, channel: int, message: int) -> None:
    """Pin a message if Discord allows it. It may not, for want of Pin Messages or of room."""
    with suppress(*UNREACHABLE):
        await client.get_partial_messageable(channel).get_partial_message(message).pin()


async def open_thread(client: discord.Client, outbox: Outbox, parent_id: int, claim: Claim) -> Opened:
    """Open a thread for a post's lane, unless an earlier attempt did."""
    parent = await client.fetch_channel(parent_id)
    assert isinstance(parent, Parent)
    found = await _find_thread(client, outbox, parent, claim) if claim.attempts > 1 else None
    return found or await _create_thread(parent, claim)


async def _create_thread(parent: Parent, claim: Claim) -> Opened:
    assert claim.title
    if isinstance(parent, discord.TextChannel):
        kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
        return (await parent.create_thread(name=claim.title, type=kind, auto_archive_duration=_WEEK)).id, None
    tags = sorted(parent.available_tags, key=lambda tag: tag.moderated)
    create = partial(
        parent.create_thread,
        name=claim.title,
        auto_archive_duration=_WEEK,
        applied_tags=tags[:1] if parent.flags.require_tag else [],
    )
    thread, message = await _post(create, claim.post)
    await restore_text(message, claim.post)
    return thread.id, message.id


async def _post(call: Callable[..., Awaitable[T]], post: Post) -> T:
    """Send a post with `call`. If permission is missing, try without its files, then without its embed."""
    given = await payloads.post_arguments(post)
    while True:
        try:
            return await call(**given)
        except discord.Forbidden as error:
            if error.code != MISSING_PERMISSIONS or not ("files" in given or "embed" in given):
                raise
        given = await payloads.post_arguments(payloads.without_upload(post), embeds="files" in given)


async def _find(client: discord.Client, channel: int, claim: Claim) -> discord.Message | None:
    async for message in since_queued(client, channel, claim):
        if message.author == client.user and payloads.is_copy_of(message, claim.post):
            return message
    return None


async def since_queued(client: discord.Client, channel: int, claim: Claim) -> AsyncIterator[discord.Message]:
    """Yield the messages that could be a post, newest first.

    A thread that is hidden from the bot may hold the post, so it must not be sent elsewhere instead.
    """
    readable = False
    try:
        async for message in client.get_partial_messageable(channel).history(limit=None):
            readable = True
            if message.created_at < claim.made - _SLACK:
                break
            yield message
    except discord.Forbidden:
        raise Unreadable from None
    if not readable:
        await _require_empty(client, channel)


async def _require_empty(client: discord.Client, channel: int) -> None:
    """Raise `Unreadable` if a history only looks empty. Fetching one message tells the two apart."""
    last = getattr(await client.fetch_channel(channel), "last_message_id", None)
    try:
        if last:
            await client.get_partial_messageable(channel).fetch_message(last)
    except discord.NotFound:
        pass
    except discord.Forbidden:
        raise Unreadable from None


async def _find_thread(client: discord.Client, outbox: Outbox, parent: Parent, claim: Claim) -> Opened | None:
    assert client.user
    assert claim.title
    try:
        archived = [each async for each in parent.archived_threads()]
    except discord.Forbidden:
        raise Unreadable from None
    for thread in [*await parent.guild.active_threads(), *archived]:
        ours = thread.parent_id == parent.id and thread.owner_id == client.user.id
        recent = discord.utils.snowflake_time(thread.id) > claim.made - _SLACK
        if ours and recent and letters(thread.name) == letters(claim.title):
            # It opens empty in a text channel, but people may have written in it since.
            if isinstance(parent, discord.TextChannel) and not await outbox.is_place(thread.id):
                return thread.id, None
            if message := await _find(client, thread.id, claim):
                await restore_text(message, claim.post)
                return thread.id, message.id
    return None
