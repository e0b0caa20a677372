"""Sends what is in the outbox, and keeps status posts up to date. A stuck thread holds up no other."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.delivery import destinations, wire
from bot.delivery.answer import UNREACHABLE
from bot.delivery.loops import forever
from bot.store.outbox import Claim, Outbox, Post, StaleBoard
from bot.store.store import Store
from bot.store.visit import HOME, Caller, Visit
from bot.ui import telling, text
from bot.ui.messages import components

log = logging.getLogger(__name__)

LONGEST_WAIT = 600
BLOCKED = "Discord would not take this post. The game has it all the same: see /log."

_FILTERED = {200000, 200001, 240000, 50035}


class Sender:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store
        self.outbox = Outbox(store.direct)

    async def run(self) -> None:
        await forever(self.run_once, every=1)

    async def run_once(self) -> None:
        await self.send_posts()
        await self.update_boards()

    async def send_posts(self, campaign: int | None = None) -> None:
        while claims := await self.outbox.claim(campaign):
            await asyncio.gather(*map(self._deliver, claims))

    async def update_boards(self, campaign: int | None = None) -> None:
        await asyncio.gather(*map(self._redraw, await self.outbox.claim_boards(campaign)))

    async def _deliver(self, claim: Claim) -> None:
        try:
            await self._send(claim)
        except (discord.NotFound, discord.Forbidden) as error:
            await self._divert(claim, error)
        except destinations.Unreadable:
            await self._park(claim, "Hivepost needs Read Message History, to check for an earlier copy.")
        except UNREACHABLE as error:
            await self._mend(claim, error)
        else:
            await self.outbox.done(claim.id)

    async def _send(self, claim: Claim) -> None:
        channel = (
            int(claim.lane.removeprefix("thread:")) if claim.lane.startswith("thread:") else claim.channel
        )
        message = None
        if channel is None:
            parent = (await self._look(claim.campaign_id)).campaign.channel
            if parent is None or claim.title is None:
                log.warning("Dropped post %s: its campaign has ended and given up that place", claim.id)
                return
            channel = await destinations.open_thread(self._client, parent, claim)
            await self.outbox.note(claim.campaign_id, claim.lane, channel=channel)
            message = channel if destinations.is_forum(self._client, parent) else None
        message = message or await destinations.send(self._client, channel, claim)
        if claim.post.board:
            await self.outbox.note(
                claim.campaign_id, claim.post.board, board_channel=channel, board_message=message
            )

    async def _divert(self, claim: Claim, error: discord.HTTPException) -> None:
        """Find another place for a lane whose thread is gone or closed to the bot, and tell the GM."""
        gone = isinstance(error, discord.NotFound)
        if gone and claim.title and claim.channel:
            await self.outbox.note(claim.campaign_id, claim.lane, channel=None)
            await self.outbox.retry(claim.id)
            await self._warn(claim, claim.lane, "The old thread was deleted, so play goes on in this one.")
        elif claim.lane != HOME:
            await self.outbox.move(claim.campaign_id, claim.lane, HOME)
            why = "is gone" if gone else "is locked, or closed to Hivepost. Check its permissions there"
            await self._warn(claim, HOME, f"The post above was moved here, because its thread {why}.")
        elif gone:
            await self._park(claim, "The campaign's home was deleted. Run /campaign link in a new thread.")
        else:
            await self._park(claim, "Hivepost may not post in the campaign's home. Check its permissions.")

    async def _mend(self, claim: Claim, error: Exception) -> None:
        if getattr(error, "code", None) in _FILTERED and claim.post.text != BLOCKED:
            await self.outbox.rewrite(claim.id, replace(claim.post, text=BLOCKED, upload=None))
        else:
            await self._park(claim, f"Discord is not taking posts just now ({type(error).__name__}).")

    async def _park(self, claim: Claim, trouble: str) -> None:
        log.warning("Post %s of campaign %s is held up: %s", claim.id, claim.campaign_id, trouble)
        await self.outbox.retry(claim.id, after=min(2**claim.attempts, LONGEST_WAIT), trouble=trouble)

    async def _warn(self, claim: Claim, lane: str, notice: str) -> None:
        gms = telling.call(await self._look(claim.campaign_id), None, text.ping)
        await self.outbox.add(
            claim.campaign_id, Post(lane, f"{gms} {notice}", text.small(f"notice {claim.id}"), [])
        )

    async def _redraw(self, stale: StaleBoard) -> None:
        visit = await self._look(stale.campaign_id)
        status = telling.board(visit, stale.key).message
        rows = components(stale.campaign_id, status.controls)
        message = self._client.get_partial_messageable(stale.board_channel).get_partial_message(
            stale.board_message
        )
        arguments = await wire.arguments(telling.fit_board(status.text), rows, status.upload)
        # On any other failure the lease runs out, and the edit is tried again.
        with suppress(*UNREACHABLE):
            try:
                await message.edit(**wire.as_edit(arguments))
            except discord.HTTPException as error:
                if error.status >= 500:
                    raise
                log.info("The status post of %s stays as it is until the next change: %s", stale.key, error)
            await self.outbox.board_shows(stale, visit.campaign.entries)

    async def _look(self, campaign: int) -> Visit:
        async with self._store.read(Caller(campaign=campaign)) as (visit, _):
            return visit
