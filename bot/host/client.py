"""The discord.py client: it holds the parts together and hands every interaction to the handler."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

import discord
from discord import app_commands

from bot.core import requests
from bot.delivery import buckets, holds, payloads, traffic
from bot.delivery.clock import Clock
from bot.delivery.command_sync import CommandSync
from bot.delivery.health import Health
from bot.delivery.interactions import ANSWERED, InteractionHandler
from bot.delivery.sender import Sender
from bot.delivery.server_commands import ServerCommands
from bot.delivery.shards import UNSHARDED, Shards
from bot.features.scenes.watching import SceneWatcher
from bot.store.store import Store
from rules.errors import Refusal

log = logging.getLogger(__name__)

# The bot never joins a voice channel, so it needs no warning about missing voice libraries.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)

OUT_OF_DATE = "That command has changed, so nothing was done. Reload Discord, then type it again."
NOT_UPDATED = "That command has changed, so nothing was done. Discord has yet to take the new one. Try later."


@contextmanager
def _freeing(interaction: discord.Interaction[Any]) -> Iterator[None]:
    """Break the cycle of an interaction and its response afterwards, or both wait for a full collection."""
    try:
        yield
    finally:
        with suppress(AttributeError):
            del interaction._cs_response  # type: ignore[attr-defined]


class Tree(app_commands.CommandTree["Hivepost"]):
    async def _call(self, interaction: discord.Interaction["Hivepost"]) -> None:
        with _freeing(interaction):
            await super()._call(interaction)

    async def on_error(
        self, interaction: discord.Interaction["Hivepost"], error: app_commands.AppCommandError, /
    ) -> None:
        """Answer a command that failed on its way to the handler."""
        cause = error.__cause__ or error
        if stale := isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            retrying = any(map(self.client.commands.is_retrying, (None, interaction.guild_id)))
            cause = Refusal(NOT_UPDATED if retrying else OUT_OF_DATE)
        elif isinstance(error, app_commands.TransformerError) and not isinstance(cause, Refusal):
            cause = Refusal(f"Hivepost can't use {error.value} there. Pick from Discord's list.")
        answerable = interaction.type is discord.InteractionType.application_command
        if answerable and not interaction.extras.get(ANSWERED):
            with suppress(Exception):
                async with self.client.handler.answering(interaction):
                    raise cause
        if stale:
            log.warning("Discord offers a command that this version lacks. The next start sends them again.")
            for scope in {None, interaction.guild_id}:
                await self.client.commands.forget(scope)
        elif not isinstance(cause, Refusal):
            await super().on_error(interaction, error)


class Hivepost(discord.Client):
    def __init__(self, store: Store, layout: Shards = UNSHARDED, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.2,
            http_trace=traffic.tracing(),
            **options,
        )
        buckets.install(self.http)
        self.tree = Tree(self)
        self.commands = CommandSync(self, store.engine)
        self.server_commands = ServerCommands(self.tree, self.commands, store)
        self.store = store
        self.layout = layout
        # The shards that Discord is talking to just now.
        self.online: set[int] = set()
        self.sender = Sender(self, store)
        self.handler = InteractionHandler(store, self.sender)
        self.clock = Clock(store, layout, self.online, self.is_in)
        self.scenes = SceneWatcher(store)
        self.health = Health(store, layout, self.online, self.clock, self.sender)

    async def login(self, token: str) -> None:
        """Log in, waiting out any rate limit. A process that stopped would be restarted, and prolong it."""
        while True:
            try:
                return await super().login(token)
            except discord.RateLimited as limit:
                log.warning("Discord allows no login for %.0f seconds. Waiting.", limit.retry_after)
                # Each login opens a session of its own, and closing one closes its connector.
                await self.http.close()
                self.http.connector = discord.utils.MISSING
                await asyncio.sleep(limit.retry_after)

    async def setup_hook(self) -> None:
        await self.scenes.load()
        await self.server_commands.send_all()

    async def __aexit__(self, *exception: Any) -> None:
        self.server_commands.close()
        self.commands.close()
        await super().__aexit__(*exception)

    def is_in(self, guild: int) -> bool | None:
        """Say whether the bot is in a server, or None if that server's shard isn't connected here."""
        known = self.is_ready() and self.layout.of(guild) in self.online
        return self.get_guild(guild) is not None if known else None

    async def drain(self) -> None:
        await self.handler.drain()

    async def on_connect(self) -> None:
        self._set_online(None, online=True)

    async def on_resumed(self) -> None:
        self._set_online(None, online=True)

    async def on_disconnect(self) -> None:
        self._set_online(None, online=False)

    def _set_online(self, shard: int | None, *, online: bool) -> None:
        """Note whether a shard is online."""
        # A sharded client gets each event twice, and only the one with a shard's number counts.
        if shard is not None or self.layout == UNSHARDED:
            (self.online.add if online else self.online.discard)(shard or 0)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.server_commands.offer(guild.id, afresh=True)

    async def on_message(self, message: discord.Message) -> None:
        if message.author == self.user:
            self.scenes.note_own_post(message)
        elif campaign := await self.scenes.note_message(message):
            await self.sender.update_status_posts(campaign)

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        if edit.message.author == self.user:
            self.scenes.note_own_post(edit.message)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await holds.note_deleted(self.store.direct, channel.id)

    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await holds.note_deleted(self.store.direct, deleted.thread_id)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in _TAPS:
            with _freeing(interaction):
                await self._serve_tap(interaction)

    async def _serve_tap(self, interaction: discord.Interaction[Any]) -> None:
        data = cast(dict[str, Any], interaction.data)
        try:
            campaign, request = requests.decode(payloads.request_id(data), payloads.filled_in(data))
        except Refusal:
            async with self.handler.answering(interaction):
                raise
        else:
            await self.handler.serve(interaction, request, campaign=campaign)


class ShardedHivepost(Hivepost, discord.AutoShardedClient):
    def __init__(self, store: Store, layout: Shards) -> None:
        super().__init__(store, layout, shard_ids=layout.ids, shard_count=layout.count)

    async def drain(self) -> None:
        for shard in self.shards.values():
            await shard.disconnect()
        await super().drain()

    async def on_shard_connect(self, shard: int) -> None:
        self._set_online(shard, online=True)

    async def on_shard_resumed(self, shard: int) -> None:
        self._set_online(shard, online=True)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._set_online(shard, online=False)


def client_for(store: Store, layout: Shards) -> Hivepost:
    return Hivepost(store) if layout == UNSHARDED else ShardedHivepost(store, layout)
