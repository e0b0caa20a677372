"""A small game's commands are offered only in the servers that have a campaign of it."""

import asyncio
from collections.abc import Collection
from functools import cached_property
from typing import Any

from discord import app_commands

from bot.core.systems import OWNERS, SYSTEMS
from bot.delivery import installs
from bot.delivery.command_sync import Commands, CommandSync
from bot.store import overview
from bot.store.store import Store

_SERVERS_AT_ONCE = 5


class ServerCommands:
    """Decides where Discord lists each command. The tree holds them all, and serves any of them."""

    def __init__(self, tree: app_commands.CommandTree[Any], sync: CommandSync, store: Store) -> None:
        self._tree = tree
        self._sync = sync
        self._engine = store.direct
        self._finishing: asyncio.Task[None] | None = None

    @cached_property
    def _game_of(self) -> dict[str, str]:
        """Map each small game's top-level commands to that game. The main game is the first installed."""
        found = {}
        for top in self._tree.get_commands():
            leaves = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
            game, *others = {OWNERS.get(each) for each in leaves}
            if game and not others and game != next(iter(SYSTEMS)):
                found[top.name] = game
        return found

    async def send_all(self) -> None:
        """Send each server's commands, then the global ones.

        A game stays global until all its servers have their own copy, so that none of them goes without.
        """
        servers = await overview.games_by_server(self._engine)
        limit = asyncio.Semaphore(_SERVERS_AT_ONCE)

        async def send(guild: int) -> None:
            async with limit:
                await self._send(guild, servers[guild])

        await asyncio.gather(*map(send, servers))
        late = [guild for guild in servers if self._sync.is_retrying(guild)]
        await self._sync.send(self._global({game for guild in late for game in servers[guild]}))
        if late:
            self._finishing = asyncio.create_task(self._finish(late))

    async def offer(self, guild: int, *, afresh: bool = False) -> str | None:
        """Bring one server's commands up to date, and return what went wrong, if anything did.

        `afresh` is for when Discord may have dropped them, as it does when the bot is removed.
        """
        if afresh:
            await self._sync.forget(guild)
        if await self._send(guild, await self._games_in(guild)):
            return await self._sync.trouble(guild)
        return None

    async def hidden_in(self, guild: int | None) -> set[str]:
        """Return the names of the top-level commands that a server is not offered."""
        played = await self._games_in(guild) if guild else ()
        return {name for name, game in self._game_of.items() if game not in played}

    def close(self) -> None:
        if self._finishing:
            self._finishing.cancel()

    async def _games_in(self, guild: int) -> Collection[str]:
        return (await overview.games_by_server(self._engine, guild)).get(guild, ())

    async def _send(self, guild: int, games: Collection[str]) -> bool:
        """Send a server the commands of its small games, and return whether there are any."""
        own = [each for each in self._tree.get_commands() if self._game_of.get(each.name) in games]
        if own:
            await self._sync.send([each.to_dict(self._tree) for each in own], guild)
        return bool(own)

    def _global(self, games: Collection[str] = ()) -> Commands:
        every = installs.global_commands(self._tree)
        return [each for each in every if self._game_of.get(each["name"]) in (None, *games)]

    async def _finish(self, late: list[int]) -> None:
        for guild in late:
            await self._sync.settled(guild)
        await self._sync.send(self._global())
