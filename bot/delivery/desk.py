"""Where every command, button and form is served."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.delivery.answer import UNREACHABLE, Answer
from bot.delivery.sender import Sender
from bot.requests import Action, Request
from bot.store import repeats
from bot.store.history import History
from bot.store.store import Draft, NoCampaign, Repeated, Store, Written
from bot.store.visit import Caller, Campaign, Visit
from bot.systems import require_system
from bot.ui import telling
from bot.ui.messages import Form, Message, Page
from bot.ui.text import escape
from rules.errors import Refusal

log = logging.getLogger(__name__)

QUEUE_LIMIT = 300

BUSY = "Hivepost is busy, and nothing changed. Try again in a moment."
BROKEN = "Something went wrong on Hivepost's side. Look at /log before you try again."

Fallback = Callable[[Answer], Awaitable[None]]


def caller_of(interaction: discord.Interaction[Any], campaign: int | None = None) -> Caller:
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    where = interaction.guild_id or 0, interaction.channel_id, parent, campaign
    may = interaction.permissions
    return Caller(str(interaction.id), interaction.user.id, *where, may.manage_threads, may.manage_guild)


async def respond(
    interaction: discord.Interaction[Any], request: Request | Awaitable[Request], **options: Any
) -> None:
    """Serve a request, and answer the interaction with what comes of it."""
    await interaction.client.desk.serve(interaction, request, **options)


async def calculate(interaction: discord.Interaction[Any], work: Callable[[], str]) -> None:
    """Answer in private with something that needs no campaign, worked out off the event loop."""
    desk = interaction.client.desk
    async with desk.answering(interaction) as answer, desk.queued():
        await answer.private(0, Message(await asyncio.to_thread(work)))


class Desk:
    def __init__(self, store: Store, sender: Sender) -> None:
        self._store = store
        self._sender = sender
        self._waiting = 0
        self._serving: set[asyncio.Task[Any] | None] = set()
        # One reply at a time in each channel, so that each finds its lane empty and can go straight out.
        self._turnstiles: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()

    async def drain(self) -> None:
        """Wait for the interactions that are being served."""
        if tasks := set(filter(None, self._serving)):
            await asyncio.wait(tasks)

    @asynccontextmanager
    async def answering(self, interaction: discord.Interaction[Any]) -> AsyncIterator[Answer]:
        """Make sure that an interaction is answered, whatever goes wrong inside."""
        answer = Answer(interaction)
        self._serving.add(asyncio.current_task())
        try:
            yield answer
        except Repeated:
            log.info("Dropped a repeat of interaction %s", interaction.id)
        except Refusal as refusal:
            await answer.private(0, Message(escape(str(refusal))), keep_panel=True)
        except Exception:
            with suppress(*UNREACHABLE):
                await answer.private(0, Message(BROKEN), keep_panel=True)
            raise
        finally:
            answer.close()
            self._serving.discard(asyncio.current_task())

    @asynccontextmanager
    async def refusing(self, interaction: discord.Interaction[Any]) -> AsyncIterator[None]:
        """Answer a refusal that comes up while a request is still being put together."""
        try:
            yield
        except Refusal:
            async with self.answering(interaction):
                raise

    async def serve(
        self,
        interaction: discord.Interaction[Any],
        request: Request | Awaitable[Request],
        *,
        campaign: int | None = None,
        founding: Campaign | None = None,
        outside: Fallback | None = None,
    ) -> None:
        """`outside` answers instead, in a place with no campaign."""
        caller = caller_of(interaction, campaign)
        async with self.answering(interaction) as answer:
            if not isinstance(request, Request):
                request = await request
            try:
                if isinstance(request, Page):
                    await self._show(caller, request, answer)
                elif isinstance(request, Action):
                    await self._perform(caller, request, answer, founding)
            except NoCampaign:
                if outside is None:
                    raise
                await outside(answer)

    @asynccontextmanager
    async def queued(self) -> AsyncIterator[None]:
        if self._waiting >= QUEUE_LIMIT:
            raise Refusal(BUSY)
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1

    async def _show(self, caller: Caller, page: Page, answer: Answer) -> None:
        async with self.queued(), self._store.read(caller) as (visit, history):
            require_system(visit.campaign.system, page)
            shown = await page.open(visit, history)
        if isinstance(shown, Form):
            await answer.form(visit.campaign.id, shown)
        else:
            await answer.private(visit.campaign.id, shown)

    async def _perform(
        self, caller: Caller, action: Action, answer: Answer, founding: Campaign | None
    ) -> None:
        private: Message | None = None

        async def work(visit: Visit, history: History) -> Draft:
            nonlocal private
            if visit.campaign.ended:
                raise NoCampaign(f"{visit.campaign.name} has ended. Its /log can still be read.")
            require_system(visit.campaign.system, action)
            visit.present = not answer.in_panel
            await action.perform(visit, history)
            visit.enrol(caller.user or 0)
            repeats.show_earlier(visit)
            # Drawn inside the transaction: if a view fails, nothing has changed.
            private = telling.private_reply(action, visit)
            return telling.draft(visit, quiet=action.quiet)

        async with self.queued(), self._turnstiles.setdefault(caller.channel, asyncio.Lock()):
            written = await self._store.write(caller, work, founding=founding)
            replied = await self._reply(written, answer)
        visit, posts = written.visit, written.draft.posts
        if private:
            await answer.private(visit.campaign.id, private)
        if len(posts) > replied:
            await self._sender.send_posts(visit.campaign.id)
        if not private and not replied:
            await answer.private(visit.campaign.id, await self._receipt(written))
        if visit.stirred:
            await self._sender.update_boards(visit.campaign.id)

    async def _reply(self, written: Written, answer: Answer) -> bool:
        if written.leased is None or written.draft.reply is None:
            return False
        if replied := await answer.public(written.draft.reply):
            await self._sender.outbox.done(written.leased)
        else:
            await self._sender.outbox.retry(written.leased)
        return replied

    async def _receipt(self, written: Written) -> Message:
        """Say where the result went."""
        lane = written.draft.posts[-1].lane if written.draft.posts else None
        async with self._store.direct.connect() as connection:
            history = History(connection, written.visit.campaign.id)
            channel = await history.channel(lane) if lane else None
            stuck = await history.troubles() if lane else []
        if stuck:
            return Message(f"Done and saved, but the post is held up. {escape(stuck[0])}")
        return Message(
            f"Done. See <#{channel}>." if channel and channel != written.visit.caller.channel else "Done."
        )
