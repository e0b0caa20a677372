"""Bringing a scene's status post up to date.

Edits count against Discord's global limit, so one that would change nothing is not made.
"""

import logging
from dataclasses import replace
from functools import partial

import discord

from bot.delivery import payloads
from bot.delivery.destinations import MISSING_PERMISSIONS, edit, reopening
from bot.delivery.send_failures import is_refusal
from bot.store.context import CampaignContext, thread_lane
from bot.store.outbox import Outbox, StaleStatusPost
from bot.store.posts import Post
from bot.store.store import Store
from bot.ui import drafting, rendering, text
from bot.ui.messages import components

log = logging.getLogger(__name__)


async def redraw(client: discord.Client, store: Store, outbox: Outbox, stale: StaleStatusPost) -> None:
    """Edit a status post. If this raises, the lease runs out and the edit is tried again."""
    ctx = await store.look(stale.campaign_id, stale.revision)
    post = draw(ctx, stale.key)
    checksum: int | None = post.checksum()
    try:
        if checksum != stale.board_checksum:
            await _edit(client, stale, post)
    except discord.HTTPException as error:
        checksum = None
        if isinstance(error, discord.NotFound):
            marker = text.small(f"status {ctx.campaign.public_entries}")
            lane = stale.key if ctx.campaign.channel else thread_lane(stale.board_channel)
            await outbox.repost_status(stale, replace(post, lane=lane, marker=marker))
        elif is_refusal(error):
            log.info("The status post of %s stays as it is until the next change: %s", stale.key, error)
        else:
            raise
    await outbox.mark_shown(stale, ctx.campaign.entries, checksum)


def draw(ctx: CampaignContext, scene: str) -> Post:
    status = rendering.status_post_for(ctx, scene).message
    shown, rows = drafting.fit_status_post(status.text), components(ctx.campaign.id, status.controls)
    return Post(scene, shown, "", rows, scene, status.upload, card=status.card)


async def _edit(client: discord.Client, stale: StaleStatusPost, post: Post) -> None:
    place = client, stale.board_channel
    try:
        await reopening(*place, partial(edit, *place, stale.board_message, post))
    except discord.HTTPException as error:
        if error.code != MISSING_PERMISSIONS or not payloads.has_files(post):
            raise
        await _edit(client, stale, payloads.without_upload(post))
