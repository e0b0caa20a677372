"""Where every command, button and form is served."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from typing import Any

import discord

from bot.core.requests import MANY_RECORDS, Action, Request
from bot.core.systems import OWNERS, require_system
from bot.delivery import refusals, sleeping
from bot.delivery.answer import Answer, Sent
from bot.delivery.followups import follow_up
from bot.delivery.sender import Sender
from bot.delivery.user_limits import UserRateLimiter
from bot.runtime.threads import in_thread, in_thread_if, priority
from bot.store import repeated_rolls
from bot.store.concurrency import Busy, KeyedQueue
from bot.store.context import HOME, Caller, Campaign, CampaignContext
from bot.store.history import History
from bot.store.outages import NO_ANSWER, is_outage
from bot.store.store import Draft, DuplicateRequest, NoCampaign, Store, WriteResult
from bot.ui import drafting, finishing
from bot.ui.errors import UNREACHABLE
from bot.ui.messages import Form, Message, Page, as_message
from bot.ui.options import caller_of
from rules.deadlines import is_paused
from rules.errors import Refusal

log = logging.getLogger(__name__)

BROKEN = "Something went wrong on Hivepost's side. Look at /log before you try again."
AWAY = "Hivepost can't reach its database just now. In a minute, look at /log, then try again if you need to."
CANT_SAVE = "{} Tell the host. When that is fixed, look at /log, then try again if you need to."

DONE = Message("Done.")
ANSWERED = "answered"
# Each is a busy thread, which takes its turns at the interpreter from the event loop.
LONG_PAGES_AT_ONCE = 2
_MANY_EVENTS = 20

Reply = Callable[[Answer], Awaitable[None]]


async def respond(
    interaction: discord.Interaction[Any], request: Request | Awaitable[Request], **options: Any
) -> None:
    """Serve a request, and answer the interaction with what comes of it."""
    await interaction.client.handler.serve(interaction, request, **options)


async def calculate(interaction: discord.Interaction[Any], work: Callable[[], str]) -> None:
    """Answer in private with something that needs no campaign, worked out off the event loop."""
    handler = interaction.client.handler

    async def reply(answer: Answer) -> None:
        async with handler.long_jobs.turn(interaction.user.id):
            text = await in_thread(work)
        await answer.private(0, Message(text))

    await handler.answer(interaction, reply)


@contextmanager
def _already_saved() -> Iterator[None]:
    """Log and swallow an outage of Discord or the database, for a block that follows a saved action."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, UNREACHABLE) and not is_outage(error):
            raise
        log.warning("An action was saved, but telling of it has to wait: %s", type(error).__name__)


async def _say(answer: Answer, said: str | Message) -> None:
    with suppress(*UNREACHABLE):
        await answer.private(0, as_message(said), keep_panel=True)


class InteractionHandler:
    def __init__(self, store: Store, sender: Sender) -> None:
        self._store = store
        self._sender = sender
        self._serving: set[asyncio.Task[Any] | None] = set()
        self.allowance = UserRateLimiter()
        # A user has one long job, such as an export, and one other request under way at a time.
        self.long_jobs = KeyedQueue()
        self.users = KeyedQueue()
        self._channels = KeyedQueue()
        self._servers = KeyedQueue()
        self._forms = refusals.RecentForms()
        self._long_pages = asyncio.Semaphore(LONG_PAGES_AT_ONCE)
        self.outcomes: Counter[str] = Counter()

    async def drain(self) -> None:
        """Wait for the interactions that are being served."""
        if tasks := set(filter(None, self._serving)):
            await asyncio.wait(tasks)

    @asynccontextmanager
    async def answering(self, interaction: discord.Interaction[Any]) -> AsyncIterator[Answer]:
        """Make sure that an interaction is answered, whatever goes wrong inside."""
        answer = Answer(interaction)
        interaction.extras[ANSWERED] = True
        self._serving.add(asyncio.current_task())
        outcome = "served"
        try:
            yield answer
        except DuplicateRequest:
            outcome = "repeated"
            if answer.deferred:
                await _say(answer, "That is done already.")
        except Refusal as refusal:
            outcome = "busy" if isinstance(refusal, Busy) else "refused"
            await _say(answer, refusals.explain(refusal, interaction, self._forms))
        except Exception as error:
            outcome = "failed"
            if not is_outage(error):
                await _say(answer, BROKEN)
                raise
            cause = interaction.client.health.cause_of(error)
            await _say(answer, AWAY if cause == NO_ANSWER else CANT_SAVE.format(cause))
        finally:
            answer.close()
            self.outcomes[outcome] += 1
            self._serving.discard(asyncio.current_task())

    async def answer(self, interaction: discord.Interaction[Any], reply: Reply) -> None:
        """Count an interaction against its user's allowance, and have `reply` answer it."""
        async with self.answering(interaction) as answer:
            self.allowance.spend(interaction.user.id)
            await reply(answer)

    async def serve(
        self,
        interaction: discord.Interaction[Any],
        request: Request | Awaitable[Request],
        *,
        campaign: int | None = None,
        founding: Campaign | None = None,
        outside: Reply | None = None,
    ) -> None:
        """Run a request and answer it. Where there is no campaign, `outside` answers instead."""
        caller = caller_of(interaction, campaign)

        async def reply(answer: Answer) -> None:
            asked = request if isinstance(request, Request) else await request
            try:
                if isinstance(asked, Page):
                    await self._show(caller, asked, answer)
                elif isinstance(asked, Action):
                    await self._perform(caller, asked, answer, founding)
            except NoCampaign:
                if outside is None:
                    raise
                await outside(answer)

        await self.answer(interaction, reply)

    @asynccontextmanager
    async def _turn_to_show(self, caller: Caller, page: Page) -> AsyncIterator[None]:
        if page.long:
            async with self.long_jobs.turn(caller.user), self._servers.turn(caller.guild), self._long_pages:
                yield
        else:
            async with self.users.turn(caller.user):
                with priority():
                    yield

    async def _show(self, caller: Caller, page: Page, answer: Answer) -> None:
        async with self._turn_to_show(caller, page), self._store.read(caller) as (ctx, history):
            require_system(ctx.campaign.system, OWNERS.get(type(page)))
            if isinstance(page, refusals.ReopenForm):
                shown: Message | Form = self._forms.reopen(caller.user, ctx.campaign.id, page)
            else:
                shown = await page.open(ctx, history)
        if isinstance(shown, Form):
            self._forms.note(caller.user, ctx.campaign.id, shown)
            await answer.form(ctx.campaign.id, shown)
        else:
            await answer.private(ctx.campaign.id, shown)

    async def _perform(
        self, caller: Caller, action: Action, answer: Answer, founding: Campaign | None
    ) -> None:
        private: Message | None = None

        def lay_out(ctx: CampaignContext) -> tuple[Message | None, Draft]:
            repeated_rolls.show_earlier(ctx)
            return drafting.private_reply(action, ctx), finishing.finish(ctx, quiet=action.quiet)

        async def work(ctx: CampaignContext, history: History) -> Draft:
            nonlocal private
            if ctx.campaign.ended and not action.after_end:
                raise NoCampaign(f"{ctx.campaign.name} has ended. Its /log can still be read.")
            require_system(ctx.campaign.system, OWNERS.get(type(action)))
            if answer.in_panel:
                ctx.forbid_public_reply()
            await action.perform(ctx, history)
            await follow_up(ctx, history)
            ctx.enrol(caller.user or 0)
            # Drawn before it is saved: if a view fails, nothing has changed.
            large = len(ctx) > MANY_RECORDS or len(ctx.events) > _MANY_EVENTS
            slow = large or answer.in_panel or bool(ctx.recalled)
            private, draft = await in_thread_if(slow, lay_out, ctx)
            if answer.deferred or draft.reply is None:
                return replace(draft, reply=None)
            answer.prepare(draft.reply)
            return draft

        # One reply at a time in each channel, so that each finds its lane empty and can go straight out.
        async with self.users.turn(caller.user), self._channels.turn(caller.channel):
            with priority():
                written = await self._store.write(caller, work, founding=founding, lock=action.needs_lock)
                replied = await self._reply(written, answer)
        await self._send_the_rest(written, answer, private, replied=replied)
        if written.ctx.events and not written.ctx.campaign.ended and is_paused(written.ctx, "asleep"):
            with _already_saved(), suppress(NoCampaign):
                await self._wake(written.ctx)

    async def _wake(self, ctx: CampaignContext) -> None:
        """Wake the campaign in an entry of its own, so that undoing the action leaves the deadlines alone."""
        campaign = ctx.campaign.id
        await self._store.write(Caller(f"wake:{ctx.caller.cause}", campaign=campaign), sleeping.wake)
        await self._sender.send_posts(campaign)
        await self._sender.update_status_posts(campaign)

    async def _send_the_rest(
        self, written: WriteResult, answer: Answer, private: Message | None, *, replied: bool
    ) -> None:
        """Send what follows the reply. Each step is tried even if the one before failed."""
        campaign = written.ctx.campaign.id
        if private == DONE and written.draft.posts:
            private = None
        # A webhook's post doesn't answer a command, so the command gets a reply that is then deleted.
        in_character = any(post.persona and post.lane == written.ctx.lane for post in written.draft.posts)
        temporary_reply = in_character and not (private or replied or answer.in_panel)

        async def answer_in_private() -> None:
            with _already_saved():
                await answer.private(campaign, private or Message("Posting…"))

        async def post() -> None:
            with _already_saved():
                if not replied:
                    await self._sender.outbox.hurry(campaign)
                await self._sender.send_posts(campaign, {each.lane for each in written.draft.posts})

        if private:
            await answer_in_private()
        if temporary_reply:
            await asyncio.gather(answer_in_private(), post())
        elif len(written.draft.posts) > replied:
            await post()
        if not private and not replied:
            receipt = DONE
            with _already_saved():
                receipt = await self._receipt(written)
            with _already_saved():
                if temporary_reply:
                    await answer.amend(None if receipt == DONE else receipt.text)
                elif receipt == DONE and written.draft.posts:
                    await answer.dismiss()
                else:
                    await answer.private(campaign, receipt)
        if written.saved and written.ctx.changed_scenes:
            with _already_saved(), suppress(NoCampaign):
                await self._sender.note_changed(written.saved, written.ctx.changed_scenes)

    async def _reply(self, written: WriteResult, answer: Answer) -> bool:
        if written.leased is None:
            return False
        sent = Sent.PERHAPS
        with self._sender.holding(written.leased), _already_saved():
            sent = await answer.public()
            if sent is Sent.YES:
                await self._sender.outbox.done(written.leased, written.ctx.caller.channel, answer.posted)
            else:
                await self._sender.outbox.release(written.leased, unsent=sent is Sent.NO)
        return sent is Sent.YES

    async def _receipt(self, written: WriteResult) -> Message:
        """Say where the result went."""
        if not written.draft.posts:
            return DONE
        campaign, lane = written.ctx.campaign.id, written.draft.posts[-1].lane
        for waiting in await self._sender.outbox.backlog(campaign):
            if waiting.trouble and waiting.lane in (lane, HOME):
                return Message(f"Done and saved (see /log), but the post is held up. {waiting.trouble}")
        async with self._store.direct.connect() as connection:
            channel = await History(connection, campaign).channel(lane)
        return Message(
            f"Done. See <#{channel}>." if channel and channel != written.ctx.caller.channel else "Done."
        )
