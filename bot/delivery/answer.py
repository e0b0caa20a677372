"""The reply to one interaction, within Discord's three seconds."""

import asyncio
from contextlib import suppress
from enum import Enum, auto
from typing import Any

import aiohttp
import discord

from bot.delivery import wire
from bot.store.posts import Post, Upload
from bot.ui.messages import MESSAGE_LIMIT, Form, Message, components
from bot.ui.text import split

PATIENCE = 1.5
_LAST_CHANCE = 4

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
# AutoMod, a harmful link, and a message that is invalid or empty.
FILTERED = (200000, 240000, 50035, 50006)


class Sent(Enum):
    YES = auto()
    NO = auto()
    PERHAPS = auto()


class Answer:
    """Defers by itself when kept waiting, and always in private: a public deferral can't keep a secret."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[None] | None = None
        self._prepared: asyncio.Task[dict[str, Any]] | None = None
        self._placeholder = False
        # The message that a public reply became.
        self.posted: int | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._defer)
        # A tap on a private panel changes that panel, instead of adding a message.
        self.in_panel = interaction.message is not None and interaction.message.flags.ephemeral

    def close(self) -> None:
        self._timer.cancel()
        if self._prepared:
            self._prepared.cancel()

    @property
    def deferred(self) -> bool:
        return self._deferral is not None

    def prepare(self, post: Post) -> None:
        """Get a post ready to be the reply, so that its picture is drawn while its action is being saved."""
        self._prepared = asyncio.create_task(wire.post_arguments(post))

    async def public(self) -> Sent:
        """Try to reply with the post that was prepared."""
        assert self._prepared
        try:
            arguments = await self._prepared
        except Exception:
            return Sent.NO  # The sender will meet the same fault, and knows what to do about it.
        if not await self._is_first():
            return Sent.NO
        try:
            # discord.py would go on retrying long after the interaction has expired.
            async with asyncio.timeout(_LAST_CHANCE):
                self.posted = (await self._interaction.response.send_message(**arguments)).message_id
        except UNREACHABLE as error:
            # Even "unknown interaction" may be the answer to a retry of a call that got through.
            filtered = getattr(error, "code", None) in FILTERED
            return Sent.NO if filtered else Sent.PERHAPS
        return Sent.YES

    async def aloud(self, text: str) -> None:
        """Answer in public, where there is no campaign and so no outbox."""
        for piece in split(text, MESSAGE_LIMIT):
            arguments = await wire.arguments(piece, [])
            if await self._is_first():
                await self._interaction.response.send_message(**arguments)
                continue
            if self._placeholder:
                await self.private(0, Message("Done."))
            await self._interaction.followup.send(**arguments)

    async def private(self, campaign: int, message: Message, *, keep_panel: bool = False) -> None:
        *early, last = split(message.text, MESSAGE_LIMIT)
        for text in early:
            await self._send(text, [], None, keep_panel)
        await self._send(last, components(campaign, message.controls), message.upload, keep_panel)

    async def form(self, campaign: int, form: Form) -> None:
        if await self._is_first():
            await self._interaction.response.send_modal(wire.modal(campaign, form))
        else:
            await self.private(campaign, Message("That form took too long to open. Try it again."))

    async def _send(self, text: str, rows: list[dict[str, Any]], upload: Upload | None, keep: bool) -> None:
        interaction = self._interaction
        arguments = await wire.arguments(text, rows, upload)
        if await self._is_first():
            if self.in_panel and not keep:
                await interaction.response.edit_message(**wire.as_edit(arguments))
            else:
                await interaction.response.send_message(**arguments, ephemeral=True)
        elif self._placeholder:
            self._placeholder = False
            await interaction.edit_original_response(**wire.as_edit(arguments))
        else:
            await interaction.followup.send(**arguments, ephemeral=True)

    async def _is_first(self) -> bool:
        self._timer.cancel()
        if self._deferral:
            await self._deferral
            return False
        return not self._interaction.response.is_done()

    def _defer(self) -> None:
        async def defer() -> None:
            with suppress(*UNREACHABLE):
                await self._interaction.response.defer(ephemeral=True, thinking=True)
                self._placeholder = True

        self._deferral = asyncio.create_task(defer())
