"""Bringing a scene's status post up to date."""

import logging

import discord

from bot.delivery import wire
from bot.delivery.destinations import MISSING_PERMISSIONS
from bot.delivery.mending import is_refusal
from bot.store.outbox import Outbox, StaleBoard
from bot.store.posts import Post
from bot.store.store import Store
from bot.store.visit import thread_lane
from bot.ui import drafting, telling, text
from bot.ui.messages import components

log = logging.getLogger(__name__)

_ARCHIVED = 50083


async def redraw(client: discord.Client, store: Store, outbox: Outbox, stale: StaleBoard) -> None:
    """If this raises, the lease runs out and the edit is tried again."""
    visit = await store.look(stale.campaign_id)
    campaign, status = visit.campaign, telling.board(visit, stale.key).message
    post = Post(
        stale.key if campaign.channel else thread_lane(stale.board_channel),
        drafting.fit_board(status.text),
        text.small(f"status {campaign.public_entries}"),
        components(campaign.id, status.controls),
        stale.key,
        status.upload,
    )
    try:
        await _edit(client, stale, post)
    except discord.NotFound:
        await outbox.repost_board(stale, post)
    except discord.HTTPException as error:
        if not is_refusal(error) or error.status == 429:
            raise
        log.info("The status post of %s stays as it is until the next change: %s", stale.key, error)
    await outbox.board_shows(stale, campaign.entries)


async def _edit(client: discord.Client, stale: StaleBoard, post: Post, *, woken: bool = False) -> None:
    message = client.get_partial_messageable(stale.board_channel).get_partial_message(stale.board_message)
    try:
        await message.edit(**wire.as_edit(await wire.arguments(post.text, post.components, post.upload)))
    except discord.HTTPException as error:
        if error.code == _ARCHIVED and not woken:
            await client.http.edit_channel(stale.board_channel, archived=False)
            await _edit(client, stale, post, woken=True)
        elif error.code == MISSING_PERMISSIONS and post.upload:
            await _edit(client, stale, wire.without_upload(post), woken=woken)
        else:
            raise
