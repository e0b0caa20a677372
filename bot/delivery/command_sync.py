"""Sending Discord the slash commands, for every server or for one, until it has taken them."""

import asyncio
import hashlib
import json
import logging
from typing import Any

import discord
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import system_state
from bot.store.outages import is_outage
from bot.ui.errors import UNREACHABLE

log = logging.getLogger(__name__)

Commands = list[dict[str, Any]]

_DAILY_CREATES = 30034
# In seconds. After a fault of Discord's, each wait is twice the last.
_FIRST_WAIT, _LONGEST_WAIT = 2, 3600


class CommandSync:
    """Sends lists of commands, which replace the old ones once taken. A `guild` of None means global."""

    def __init__(self, client: discord.Client, engine: AsyncEngine) -> None:
        self._client = client
        self._engine = engine
        self._retries: dict[int | None, asyncio.Task[None]] = {}

    async def send(self, commands: Commands, guild: int | None = None) -> None:
        """Try once now, and if that fails go on trying in the background, until a newer list replaces it."""
        wait = await self._attempt(commands, guild, _FIRST_WAIT)
        if earlier := self._retries.pop(guild, None):
            earlier.cancel()
        if wait is not None:
            self._retries[guild] = asyncio.create_task(self._retry(commands, guild, wait))

    def is_retrying(self, guild: int | None = None) -> bool:
        return guild in self._retries and not self._retries[guild].done()

    async def settled(self, guild: int | None = None) -> None:
        """Wait until nothing is being tried again."""
        while self.is_retrying(guild):
            await asyncio.wait([self._retries[guild]])

    async def trouble(self, guild: int | None = None) -> str | None:
        """Return why Discord's commands are out of date, if they are. Any process can ask."""
        return await system_state.get(self._engine, f"{self._state_key(guild)}:trouble") or None

    async def forget(self, guild: int | None = None) -> None:
        """Make the next `send` call Discord, even with an unchanged list."""
        await system_state.put(self._engine, self._state_key(guild), "")

    def close(self) -> None:
        for retry in self._retries.values():
            retry.cancel()

    def _state_key(self, guild: int | None) -> str:
        key = f"{system_state.COMMANDS}{self._client.application_id}"
        return f"{key}:{guild}" if guild else key

    async def _retry(self, commands: Commands, guild: int | None, wait: float | None) -> None:
        while wait is not None:
            await asyncio.sleep(wait)
            try:
                wait = await self._attempt(commands, guild, min(2 * wait, _LONGEST_WAIT))
            except Exception as error:
                if not is_outage(error):
                    log.exception("Sending the commands failed, and will be tried again")

    async def _attempt(self, commands: Commands, guild: int | None, usual_wait: float) -> float | None:
        """Return the seconds until the next attempt, or None if there is to be no other."""
        key, digest = self._state_key(guild), hashlib.sha256(json.dumps(commands).encode()).hexdigest()
        whose = f"The commands of server {guild}" if guild else "The commands"
        # Discord limits how often commands are made, so only a changed list is sent.
        if await system_state.get(self._engine, key) != digest:
            try:
                await self._put(commands, guild)
            except UNREACHABLE as error:
                cause, wait = _diagnose(error, usual_wait, guild)
                trouble = f"{whose} could not be updated: {cause}. Those that Discord has are served."
                if wait is None:
                    log.info("%s", trouble)
                else:
                    log.warning("%s Trying again in %.0f seconds.", trouble, wait)
                await system_state.put(self._engine, f"{key}:trouble", trouble)
                # A call with no answer may have got through.
                await self.forget(guild)
                return wait
            await system_state.put(self._engine, key, digest)
        if await self.trouble(guild):
            await system_state.put(self._engine, f"{key}:trouble", "")
            log.info("%s are up to date again.", whose)
        return None

    async def _put(self, commands: Any, guild: int | None) -> None:
        http, application = self._client.http, self._client.application_id
        assert application
        if guild:
            await http.bulk_upsert_guild_commands(application, guild, commands)
        else:
            await http.bulk_upsert_global_commands(application, commands)


def _diagnose(error: Exception, usual_wait: float, guild: int | None) -> tuple[str, float | None]:
    if guild and isinstance(error, discord.Forbidden | discord.NotFound):
        return "Hivepost has to be added to it again, with its host's invite link", None
    if isinstance(error, discord.RateLimited):
        return "Discord limits how often they change", error.retry_after
    if not isinstance(error, discord.HTTPException) or error.status >= 500:
        return "Discord did not answer", usual_wait
    if error.code == _DAILY_CREATES:
        return "Discord allows only 200 new commands a day", _LONGEST_WAIT
    return f"Discord refused them ({' '.join(error.text.split())[:300]})", _LONGEST_WAIT
