"""What a game does by itself after any request or deadline, in the same transaction."""

from bot.core.systems import SYSTEMS
from bot.runtime.threads import in_thread
from bot.store.context import CampaignContext
from bot.store.history import History
from bot.ui.rendering import looks_back
from rules import deaths
from rules.audience import Member, Viewer


async def follow_up(ctx: CampaignContext, history: History) -> None:
    """Play on, and then read the earlier events that this request's views need."""
    if ctx.events and ctx.undoes is None and not ctx.campaign.ended:
        system = SYSTEMS[ctx.campaign.system]
        await _play_bots(ctx)
        if system.is_idle(ctx):
            await in_thread(system.move_on, ctx)
            await _play_bots(ctx)
        deaths.announce(ctx)
    for each in ctx.events:
        if each.scene and looks_back(each.event, ctx):
            entries = await history.in_scene(Viewer(), each.scene)
            ctx.recalled[each.scene] = [it for entry in entries if not entry.undone for it in entry.events]


async def _play_bots(ctx: CampaignContext) -> None:
    if any(member.bot for member in ctx.all(Member)):
        await in_thread(SYSTEMS[ctx.campaign.system].play_bots, ctx)
