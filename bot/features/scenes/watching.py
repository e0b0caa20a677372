"""Counting ordinary messages in scenes. A message anywhere else costs one set lookup."""

from contextlib import suppress

import discord

from bot.core.requests import UnknownRequest, decode
from bot.features.scenes import pacing
from bot.features.scenes.views import ShowScene
from bot.store import scene_places
from bot.store.context import Caller, CampaignContext
from bot.store.history import History
from bot.store.store import Draft, DuplicateRequest, Store
from bot.ui import finishing
from rules.errors import Refusal

_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


class SceneWatcher:
    """Counts messages in open scenes, whose channels it loads at the start and learns from status posts.

    Those come over the gateway, so it learns of a scene whichever process posted it.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._channels: set[int] = set()

    async def load(self) -> None:
        self._channels |= await scene_places.channels_with_scenes(self._store.direct)

    def note_own_post(self, message: discord.Message) -> None:
        rows = (row for row in message.components if isinstance(row, discord.ActionRow))
        ids = (each.custom_id or "" for row in rows for each in row.children)
        with suppress(UnknownRequest):
            if any(isinstance(decode(id, {})[1], ShowScene) for id in ids if ShowScene.stored_tag in id):
                self._channels.add(message.channel.id)

    async def note_message(self, message: discord.Message) -> int | None:
        """Count a person's message, and return the id of the campaign if that changed it."""
        channel = message.channel
        if channel.id not in self._channels or message.author.bot or message.type not in _SPOKEN:
            return None

        async def work(ctx: CampaignContext, history: History) -> Draft:
            if not pacing.note_message(ctx, message.author.id):
                self._channels.discard(channel.id)
            return finishing.finish(ctx)

        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        with suppress(DuplicateRequest, Refusal):
            caller = Caller(f"message:{message.id}", channel=channel.id, parent=parent)
            ctx = (await self._store.write(caller, work)).ctx
            return ctx.campaign.id if ctx.events else None
        return None
