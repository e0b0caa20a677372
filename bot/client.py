"""The discord.py client: it holds the parts together and hands every interaction to the desk."""

import hashlib
import json
from typing import Any, cast

import discord
from discord import app_commands

from bot import requests
from bot.delivery import wire
from bot.delivery.clock import Clock
from bot.delivery.desk import Desk
from bot.delivery.sender import Sender
from bot.store import memos
from bot.store.store import Store

_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Hivepost(discord.Client):
    def __init__(self, store: Store) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.2,
        )
        self.tree = app_commands.CommandTree(self)
        self.store = store
        self.sender = Sender(self, store)
        self.desk = Desk(store, self.sender)
        self.clock = Clock(store, lambda: self._online)
        self._online = False

    async def setup_hook(self) -> None:
        """Discord limits how often commands are made, so sync them only when they have changed."""
        commands = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()])
        key, digest = f"commands:{self.application_id}", hashlib.sha256(commands.encode()).hexdigest()
        if await memos.recall(self.store.direct, key) != digest:
            await self.tree.sync()
            await memos.remember(self.store.engine, key, digest)

    async def drain(self) -> None:
        await self.desk.drain()

    async def on_connect(self) -> None:
        self._online = True

    async def on_resumed(self) -> None:
        self._online = True

    async def on_disconnect(self) -> None:
        self._online = False

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in _TAPS:
            data = cast(dict[str, Any], interaction.data)
            async with self.desk.refusing(interaction):
                campaign, request = requests.decode(data["custom_id"], wire.filled_in(data))
                await self.desk.serve(interaction, request, campaign=campaign)
