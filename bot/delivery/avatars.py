"""Addresses for portraits, since a webhook takes its picture only as a URL.

Each portrait becomes an emoji of the bot's application, whose URL never expires. The emoji is named
after the portrait's checksum, so nothing about it is stored.
"""

import asyncio
import hashlib
import logging
import time
from collections.abc import Collection

import discord
from PIL import ImageOps

from bot.runtime.threads import in_thread
from bot.ui.errors import UNREACHABLE
from bot.ui.pictures import encoded, open_stored

log = logging.getLogger(__name__)

# Discord's limits for an application's emoji.
MOST, SIDE = 2000, 128
_PREFIX = "portrait_"
# In seconds: how long posts go without new pictures after Discord has refused one.
_RETRY_SECONDS = 60


def _name(checksum: str) -> str:
    return f"{_PREFIX}{checksum}"[:32]


def _square(portrait: str) -> bytes:
    """Return a portrait as a square PNG, cropped towards the top, where a model's face is."""
    with open_stored(portrait) as image:
        return encoded(ImageOps.fit(image, (SIDE, SIDE), centering=(0.5, 0.2)), "PNG")


class Avatars:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # By name, with the one that was used last at the end.
        self._emojis: dict[str, discord.Emoji] | None = None
        self._changing = asyncio.Lock()
        self._retry_at = 0.0

    async def url(self, portrait: str) -> str | None:
        """Return a portrait's URL, uploading it if need be, or None if Discord won't take it now."""
        name = _name(hashlib.md5(portrait.encode(), usedforsecurity=False).hexdigest())
        if name not in (self._emojis or ()) and time.monotonic() >= self._retry_at:
            try:
                await self._upload(name, portrait)
            except UNREACHABLE as error:
                log.warning("A post goes without its portrait: %s", error)
                self._emojis, self._retry_at = None, time.monotonic() + _RETRY_SECONDS
        if not self._emojis or name not in self._emojis:
            return None
        emoji = self._emojis[name] = self._emojis.pop(name)
        return emoji.url

    async def keep_only(self, checksums: Collection[str]) -> None:
        """Delete Discord's copy of every portrait whose MD5 checksum is not among these."""
        wanted = set(map(_name, checksums))
        async with self._changing:
            emojis = await self._listed()
            for name in [name for name in emojis if name.startswith(_PREFIX) and name not in wanted]:
                await emojis.pop(name).delete()

    async def _listed(self) -> dict[str, discord.Emoji]:
        if self._emojis is None:
            self._emojis = {each.name: each for each in await self._client.fetch_application_emojis()}
        return self._emojis

    async def _upload(self, name: str, portrait: str) -> None:
        async with self._changing:
            emojis = await self._listed()
            if name in emojis:
                return
            if len(emojis) >= MOST and (
                oldest := next((it for it in emojis if it.startswith(_PREFIX)), None)
            ):
                await emojis.pop(oldest).delete()
            picture = await in_thread(_square, portrait)
            emojis[name] = await self._client.create_application_emoji(name=name, image=picture)
