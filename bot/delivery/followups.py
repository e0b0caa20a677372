"""What a game does by itself after any request or deadline, in the same transaction."""

from bot.core.systems import SYSTEMS
from bot.runtime.threads import in_thread
from bot.store.context import CampaignContext
from rules import deaths
from rules.audience import Member


async def follow_up(ctx: CampaignContext) -> None:
    if not ctx.events or ctx.undoes is not None or ctx.campaign.ended:
        return
    system = SYSTEMS[ctx.campaign.system]
    await _play_bots(ctx)
    if system.is_idle(ctx):
        await in_thread(system.move_on, ctx)
        await _play_bots(ctx)
    deaths.announce(ctx)


async def _play_bots(ctx: CampaignContext) -> None:
    if any(member.bot for member in ctx.all(Member)):
        await in_thread(SYSTEMS[ctx.campaign.system].play_bots, ctx)
