"""Bringing a scene's status post up to date."""

import logging
from dataclasses import replace

import discord

from bot.delivery import payloads
from bot.delivery.destinations import MISSING_PERMISSIONS, restore_text
from bot.delivery.send_failures import is_refusal
from bot.store.context import thread_lane
from bot.store.outbox import Outbox, StaleStatusPost
from bot.store.posts import Post
from bot.store.store import Store
from bot.ui import drafting, rendering, text
from bot.ui.messages import components

log = logging.getLogger(__name__)

_ARCHIVED = 50083


async def redraw(client: discord.Client, store: Store, outbox: Outbox, stale: StaleStatusPost) -> None:
    """Edit a status post. If this raises, the lease runs out and the edit is tried again."""
    ctx = await store.look(stale.campaign_id)
    campaign, status = ctx.campaign, rendering.status_post_for(ctx, stale.key).message
    post = Post(
        stale.key if campaign.channel else thread_lane(stale.board_channel),
        drafting.fit_status_post(status.text),
        text.small(f"status {campaign.public_entries}"),
        components(campaign.id, status.controls),
        stale.key,
        status.upload,
        card=status.card,
    )
    try:
        await _edit(client, stale, post)
    except discord.NotFound:
        await outbox.repost_status(stale, post)
    except discord.HTTPException as error:
        if not is_refusal(error) or error.status == 429:
            raise
        log.info("The status post of %s stays as it is until the next change: %s", stale.key, error)
    await outbox.mark_shown(stale, campaign.entries)


async def _edit(client: discord.Client, stale: StaleStatusPost, post: Post, *, woken: bool = False) -> None:
    message = client.get_partial_messageable(stale.board_channel).get_partial_message(stale.board_message)
    try:
        unmarked = replace(post, marker="")
        edited = await message.edit(**payloads.as_edit(await payloads.post_arguments(unmarked)))
        await restore_text(edited, unmarked)
    except discord.HTTPException as error:
        if error.code == _ARCHIVED and not woken:
            await client.http.edit_channel(stale.board_channel, archived=False)
            await _edit(client, stale, post, woken=True)
        elif error.code == MISSING_PERMISSIONS and payloads.has_files(post):
            await _edit(client, stale, payloads.without_upload(post), woken=woken)
        else:
            raise
