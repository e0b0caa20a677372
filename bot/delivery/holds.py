"""Stopping a campaign's clock while its players can't see the game, and starting it again."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.core.dispatch import case_of
from bot.store.context import DIRECT, HOME, CampaignContext
from bot.store.history import History
from bot.store.models import campaigns, deadlines, facts, outbox, places
from bot.store.outbox import Outbox
from bot.store.posts import Post
from bot.ui import rendering
from bot.ui.text import small, when
from rules.deadlines import NEVER, Deadline, Pause, is_paused, next_due, pause, unpause
from rules.play import HOUR, Event

# Whether the bot is in a server, or None when this process can't tell.
IsIn = Callable[[int], bool | None]

REVIEW_SECONDS = 30
# A post that has waited this long is held, whatever the reason.
_LATE_SECONDS = 60

_IS_POST = ~outbox.c.lane.startswith(DIRECT)
_IS_LATE = outbox.c.made < func.now() - timedelta(seconds=_LATE_SECONDS)
_IS_HELD = _IS_POST & (_IS_LATE | outbox.c.trouble.is_not(None))


class ClockHeld(Event, tag="ClockHeld"):
    pass


class ClockReleased(Event, tag="ClockReleased"):
    """`due` is the next deadline, unless there is none or the clock is also paused for another reason."""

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
    timed = exists().where(deadlines.c.campaign_id == places.c.campaign_id)
    # A home that the bot opened itself is simply opened again, while its forum stands.
    needed = places.c.key.in_((HOME, "channel")), places.c.title.is_(None)
    async with engine.connect() as connection:
        lost = await connection.scalar(
            select(places.c.campaign_id).where(places.c.channel == channel, timed, *needed)
        )
    if lost:
        news = "The place where this campaign was played has been deleted."
        await Outbox(engine).add(lost, Post(HOME, news, small(f"notice {channel}"), []))


async def to_review(connection: AsyncConnection, ours: ColumnElement[bool], is_in: IsIn) -> list[int]:
    """Find the campaigns whose clock is running and should stand still, or the other way round."""
    waiting = select(outbox.c.campaign_id)
    late = set(await connection.scalars(waiting.where(_IS_POST, _IS_LATE).distinct()))
    on_hold = exists().where(
        facts.c.campaign_id == campaigns.c.id,
        facts.c.kind == Pause.stored_tag,
        facts.c.state["reason"].as_string() == "unseen",
    )
    own = exists().where(deadlines.c.campaign_id == campaigns.c.id)
    running, paused = own.where(deadlines.c.at < NEVER), own.where(deadlines.c.at >= NEVER)

    async def servers(*conditions: ColumnElement[bool]) -> Any:
        """One row for each server is quicker to read than one for each campaign."""
        query = select(campaigns.c.guild, func.array_agg(campaigns.c.id)).where(ours, *conditions)
        return await connection.execute(query.group_by(campaigns.c.guild))

    found: list[int] = []
    for guild, ids in await servers(running):
        found += ids if is_in(guild) is False else late.intersection(ids)
    for guild, ids in await servers(paused, on_hold):
        found += [] if is_in(guild) is False else set(ids) - late
    return found


async def review(ctx: CampaignContext, history: History, is_in: IsIn) -> None:
    """Stop or start the campaign's clock, if that is called for."""
    oldest = select(func.extract("epoch", func.now() - func.min(outbox.c.made))).where(
        outbox.c.campaign_id == ctx.campaign.id
    )
    waited = await history.connection.scalar(oldest.where(_IS_HELD))
    unseen = waited is not None or is_in(ctx.campaign.guild) is False
    if unseen and not is_paused(ctx):
        _hold(ctx, REVIEW_SECONDS if waited is None else int(waited) + 1)
    elif not unseen and is_paused(ctx, "unseen"):
        _release(ctx)


def _hold(ctx: CampaignContext, unseen_for: int) -> None:
    """Pause the clock, and give back the time that it took to notice."""
    since = ctx.now - min(unseen_for, _LATE_SECONDS + REVIEW_SECONDS)
    pause(ctx, "unseen", since=min([since, *(each.at for each in ctx.all(Deadline))]))
    with ctx.privately():
        ctx.emit(ClockHeld())


def _release(ctx: CampaignContext) -> None:
    """Restart the clock. After a short hold this is logged, but not posted."""
    long = any(ctx.now - each.since >= HOUR for each in ctx.all(Pause))
    unpause(ctx, "unseen")
    with ctx.among(None if long else ()):
        ctx.emit(ClockReleased(next_due(ctx)))
