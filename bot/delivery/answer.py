"""The reply to one interaction, within Discord's three seconds."""

import asyncio
import io
from collections.abc import Awaitable
from dataclasses import replace
from enum import Enum, auto
from typing import Any, TypeVar

import discord

from bot.delivery import payloads
from bot.store.posts import Post
from bot.ui.cards import panel_card, room_for_text
from bot.ui.errors import UNREACHABLE
from bot.ui.messages import MESSAGE_LIMIT, Form, Message, components
from bot.ui.text import split

T = TypeVar("T")

PATIENCE = 1.5
_LAST_CHANCE = 4
# An upload counts towards the three seconds. A larger one than this, in bytes, follows a deferral.
_LARGE_UPLOAD = 512 * 1024
# A smaller one that has not arrived this long after its interaction is given up for a deferral.
_UPLOAD_PATIENCE = 2
_ALREADY_ANSWERED = 40060

# AutoMod, a harmful link, and a message that is invalid or empty.
FILTERED = (200000, 240000, 50035, 50006)


class Sent(Enum):
    YES = auto()
    NO = auto()
    PERHAPS = auto()


def _upload_size(arguments: dict[str, Any]) -> int:
    files: list[discord.File] = arguments.get("files", [])
    return sum(len(file.fp.getvalue()) for file in files if isinstance(file.fp, io.BytesIO))


class Answer:
    """The reply to one interaction. Slow work is deferred in private, since its result may be secret."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[None] | None = None
        self._prepared: asyncio.Task[dict[str, Any]] | None = None
        self._placeholder = False
        # Whether an upload that was given up turned out to have arrived.
        self._arrived = False
        self._began = asyncio.get_running_loop().time()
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

    @property
    def _embeds(self) -> bool:
        return self._interaction.app_permissions.embed_links

    def prepare(self, post: Post) -> None:
        """Get a post ready to be the reply, so that its picture is drawn while its action is being saved."""
        if self._prepared:
            self._prepared.cancel()
        self._prepared = asyncio.create_task(payloads.post_arguments(post, embeds=self._embeds))

    async def public(self) -> Sent:
        """Try to reply with the post that was prepared."""
        assert self._prepared
        try:
            arguments = await self._prepared
        except Exception:
            return Sent.NO  # The sender will meet the same fault, and knows what to do about it.
        if not await self._is_first(upload=_upload_size(arguments)):
            return Sent.NO
        try:
            # discord.py would go on retrying long after the interaction has expired.
            async with asyncio.timeout(_LAST_CHANCE):
                response = await self._in_time(
                    self._interaction.response.send_message(**arguments), arguments
                )
        except UNREACHABLE as error:
            # Even "unknown interaction" may be the answer to a retry of a call that got through.
            filtered = getattr(error, "code", None) in FILTERED
            return Sent.NO if filtered else Sent.PERHAPS
        if response is None:
            return Sent.NO if self._placeholder else Sent.PERHAPS
        self.posted = response.message_id
        return Sent.YES

    async def aloud(self, text: str) -> None:
        """Answer in public, where there is no campaign and so no outbox."""
        for piece in split(text, MESSAGE_LIMIT):
            arguments = await payloads.arguments(piece, [])
            if await self._is_first():
                await self._interaction.response.send_message(**arguments)
                continue
            if self._placeholder:
                await self.private(0, Message("Done."))
            await self._interaction.followup.send(**arguments)

    async def private(self, campaign: int, message: Message, *, keep_panel: bool = False) -> None:
        message = replace(message, card=panel_card(message))
        *early, last = split(message.text, room_for_text(message.card, MESSAGE_LIMIT))
        for text in early:
            await self._send(Message(text, card=message.card), [], keep_panel)
        await self._send(replace(message, text=last), components(campaign, message.controls), keep_panel)

    async def dismiss(self) -> None:
        """Answer with nothing, since the result is in sight. A tapped panel is taken away."""
        tapped = self._interaction.message is not None
        if await self._is_first():
            await self._interaction.response.defer(ephemeral=True, thinking=not tapped)
            if tapped and not self.in_panel:
                return
        elif not self._placeholder:
            return
        await self._interaction.delete_original_response()

    async def amend(self, text: str | None) -> None:
        """Reword the first reply, or with no text delete it."""
        if text is None:
            await self._interaction.delete_original_response()
        else:
            await self._interaction.edit_original_response(content=text)

    async def form(self, campaign: int, form: Form) -> None:
        if await self._is_first():
            await self._interaction.response.send_modal(payloads.modal(campaign, form))
        else:
            await self.private(campaign, Message("That form took too long to open. Try it again."))

    async def _send(self, message: Message, rows: list[dict[str, Any]], keep: bool) -> None:
        interaction, in_place = self._interaction, self.in_panel and not keep
        arguments = await payloads.arguments(
            message.text, rows, message.upload, message.card, embeds=self._embeds
        )
        if await self._is_first(upload=_upload_size(arguments), in_place=in_place):
            reply = (
                interaction.response.edit_message(**payloads.as_edit(arguments))
                if in_place
                else interaction.response.send_message(**arguments, ephemeral=True)
            )
            await self._in_time(reply, arguments, in_place=in_place)
            if self.deferred and not self._arrived:
                await self._send(message, rows, keep)
        elif self._placeholder:
            self._placeholder = False
            await interaction.edit_original_response(**payloads.as_edit(arguments))
        else:
            await interaction.followup.send(**arguments, ephemeral=True)

    async def _in_time(
        self, reply: Awaitable[T], arguments: dict[str, Any], *, in_place: bool = False
    ) -> T | None:
        """Make the first reply. If its upload is too slow, break it off, defer, and return None."""
        if "files" not in arguments:
            return await reply
        try:
            async with asyncio.timeout_at(self._began + _UPLOAD_PATIENCE):
                return await reply
        except TimeoutError:
            await self._defer(in_place=in_place)
            return None

    async def _is_first(self, *, upload: int = 0, in_place: bool = False) -> bool:
        """Whether the next message, with an upload of so many bytes, can be the first reply."""
        self._timer.cancel()
        if upload > _LARGE_UPLOAD and not self.deferred and not self._interaction.response.is_done():
            self._defer(in_place=in_place)
        if self._deferral:
            await self._deferral
            return False
        return not self._interaction.response.is_done()

    def _defer(self, *, in_place: bool = False) -> asyncio.Task[None]:
        """Start to defer the reply. `in_place` makes the tapped panel the placeholder."""

        async def defer() -> None:
            try:
                await self._interaction.response.defer(ephemeral=True, thinking=not in_place)
                self._placeholder = True
            except UNREACHABLE as error:
                self._arrived = getattr(error, "code", None) == _ALREADY_ANSWERED

        self._deferral = asyncio.create_task(defer())
        return self._deferral
