"""A campaign that everyone has left falls asleep, and wakes when anyone acts."""

from bot.core.dispatch import case_of
from bot.core.systems import SYSTEMS
from bot.store.context import CampaignContext
from bot.store.history import History
from bot.store.store import Draft
from bot.ui import finishing, rendering
from bot.ui.text import when
from rules import deadlines
from rules.play import Event

SILENT_TURNS = 2


class FellAsleep(Event, tag="FellAsleep"):
    pass


class WokeUp(Event, tag="WokeUp"):
    """The campaign woke. `due` is the next deadline, or None if there is none or it is still paused."""

    due: int | None


@case_of(rendering.render_event)
def show_fell_asleep(event: FellAsleep, view: rendering.RenderContext) -> str:
    return (
        "Nobody has played for two turns, so the campaign is asleep and its clock has stopped. "
        "Any move, order or roll wakes it."
    )


@case_of(rendering.render_event)
def show_woke_up(event: WokeUp, view: rendering.RenderContext) -> str:
    news = "The campaign is awake again."
    return f"{news} The next deadline is {when(event.due)}." if event.due else news


async def sleep_if_abandoned(ctx: CampaignContext, history: History) -> None:
    """Stop the clock if it has just opened a turn, and nobody acted in the two before."""
    opens_turn = SYSTEMS[ctx.campaign.system].opens_turn
    if not (openings := sum(opens_turn(each.event) for each in ctx.events)):
        return
    earlier = await history.since_anyone_acted()
    opened = sum(any(opens_turn(each.event) for each in entry.events) for entry in earlier)
    if opened + openings > SILENT_TURNS:
        deadlines.pause(ctx, "asleep")
        with ctx.within(ctx.new_scenes[-1] if ctx.new_scenes else None):
            ctx.emit(FellAsleep())


async def wake(ctx: CampaignContext, history: History) -> Draft:
    if deadlines.is_paused(ctx, "asleep"):
        deadlines.unpause(ctx, "asleep")
        ctx.emit(WokeUp(deadlines.next_due(ctx)))
    return finishing.finish(ctx)
