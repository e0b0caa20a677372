"""Stopping a campaign's clock while its players can't see the game, and starting it again."""

from collections.abc import Callable

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.core.dispatch import case_of
from bot.store import timekeeping
from bot.store.context import HOME, CampaignContext
from bot.store.history import History
from bot.store.outbox import Outbox
from bot.store.posts import Post
from bot.ui import rendering
from bot.ui.text import small, when
from rules.deadlines import Deadline, Pause, is_paused, next_due, pause, unpause
from rules.play import HOUR, Event

# Whether the bot is in a server, or None when this process can't tell.
IsIn = Callable[[int], bool | None]

REVIEW_SECONDS = 30


class ClockHeld(Event, tag="ClockHeld"):
    pass


class ClockReleased(Event, tag="ClockReleased"):
    """The clock's hold ended. `due` is the next deadline, or None if there is none or it is still paused."""

    due: int | None


@case_of(rendering.render_event)
def show_clock_held(event: ClockHeld, view: rendering.RenderContext) -> str:
    return "Hivepost's posts were not reaching the table, so the clock stopped."


@case_of(rendering.render_event)
def show_clock_released(event: ClockReleased, view: rendering.RenderContext) -> str:
    news = "Posts are getting through again. The clock stood still while they were held, so no time was lost."
    return f"{news} The next deadline is {when(event.due)}." if event.due else news


async def note_deleted(engine: AsyncEngine, channel: int) -> None:
    """If a campaign with deadlines has lost its home, queue a post there.

    That post is held, which stops the clock and tells the GMs now, instead of at the next deadline.
    """
    if lost := await timekeeping.timed_campaign_at(engine, channel):
        news = "The place where this campaign was played has been deleted."
        await Outbox(engine).add(lost, Post(HOME, news, small(f"notice {channel}"), []))


async def to_review(connection: AsyncConnection, ours: timekeeping.CampaignFilter, is_in: IsIn) -> list[int]:
    """Find the campaigns whose clock is running and should stand still, or the other way round."""
    late = await timekeeping.with_late_posts(connection)
    found: list[int] = []
    for guild, ids in await timekeeping.clocks_by_server(connection, ours, held=False):
        found += ids if is_in(guild) is False else late.intersection(ids)
    for guild, ids in await timekeeping.clocks_by_server(connection, ours, held=True):
        found += [] if is_in(guild) is False else set(ids) - late
    return found


async def review(ctx: CampaignContext, history: History, is_in: IsIn) -> None:
    """Stop or start the campaign's clock, if that is called for."""
    waited = await timekeeping.seconds_held(history.connection, ctx.campaign.id)
    unseen = waited is not None or is_in(ctx.campaign.guild) is False
    if unseen and not is_paused(ctx):
        _hold(ctx, REVIEW_SECONDS if waited is None else waited + 1)
    elif not unseen and is_paused(ctx, "unseen"):
        _release(ctx)


def _hold(ctx: CampaignContext, unseen_for: int) -> None:
    """Pause the clock, and give back the time that it took to notice."""
    since = ctx.now - min(unseen_for, timekeeping.LATE_SECONDS + REVIEW_SECONDS)
    pause(ctx, "unseen", since=min([since, *(each.at for each in ctx.all(Deadline))]))
    with ctx.privately():
        ctx.emit(ClockHeld())


def _release(ctx: CampaignContext) -> None:
    """Restart the clock. After a short hold this is logged, but not posted."""
    long = any(ctx.now - each.since >= HOUR for each in ctx.all(Pause))
    unpause(ctx, "unseen")
    with ctx.among(None if long else ()):
        ctx.emit(ClockReleased(next_due(ctx)))
