"""Bringing a scene's status post up to date."""

import logging
from dataclasses import replace

import discord

from bot.delivery import payloads
from bot.delivery.destinations import ARCHIVED, MISSING_PERMISSIONS, restore_text
from bot.delivery.send_failures import is_refusal
from bot.store.context import CampaignContext, thread_lane
from bot.store.outbox import Outbox, StaleStatusPost
from bot.store.posts import Post
from bot.store.store import Store
from bot.ui import drafting, rendering, text
from bot.ui.messages import components

log = logging.getLogger(__name__)


class StatusPosts:
    """Edits count against Discord's global limit, so one that would change nothing is not made."""

    def __init__(self, client: discord.Client, store: Store, outbox: Outbox) -> None:
        self._client = client
        self._store = store
        self._outbox = outbox

    async def redraw(self, stale: StaleStatusPost) -> None:
        """Edit a status post. If this raises, the lease runs out and the edit is tried again."""
        ctx = await self._store.look(stale.campaign_id, stale.revision)
        post = _draw(ctx, stale)
        checksum = post.checksum()
        shown = checksum == stale.board_checksum or await self._try_edit(ctx, stale, post)
        await self._outbox.mark_shown(stale, ctx.campaign.entries, checksum if shown else None)

    async def _try_edit(self, ctx: CampaignContext, stale: StaleStatusPost, post: Post) -> bool:
        try:
            await _edit(self._client, stale, post)
        except discord.NotFound:
            marker = text.small(f"status {ctx.campaign.public_entries}")
            await self._outbox.repost_status(stale, replace(post, marker=marker))
            return False
        except discord.HTTPException as error:
            if not is_refusal(error) or error.status == 429:
                raise
            log.info("The status post of %s stays as it is until the next change: %s", stale.key, error)
            return False
        return True


def _draw(ctx: CampaignContext, stale: StaleStatusPost) -> Post:
    status = rendering.status_post_for(ctx, stale.key).message
    return Post(
        stale.key if ctx.campaign.channel else thread_lane(stale.board_channel),
        drafting.fit_status_post(status.text),
        "",
        components(ctx.campaign.id, status.controls),
        stale.key,
        status.upload,
        card=status.card,
    )


async def _edit(
    client: discord.Client, stale: StaleStatusPost, post: Post, *, reopened: bool = False
) -> None:
    message = client.get_partial_messageable(stale.board_channel).get_partial_message(stale.board_message)
    try:
        edited = await message.edit(**payloads.as_edit(await payloads.post_arguments(post)))
        await restore_text(edited, post)
    except discord.HTTPException as error:
        if error.code == ARCHIVED and not reopened:
            await client.http.edit_channel(stale.board_channel, archived=False)
            await _edit(client, stale, post, reopened=True)
        elif error.code == MISSING_PERMISSIONS and payloads.has_files(post):
            await _edit(client, stale, payloads.without_upload(post), reopened=reopened)
        else:
            raise
