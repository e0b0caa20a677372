"""What a game's bots do after any request or deadline, in the same transaction."""

from bot.core.systems import SYSTEMS
from bot.runtime.threads import in_thread
from bot.store.context import CampaignContext
from rules.audience import Member


async def follow_up(ctx: CampaignContext) -> None:
    played = ctx.events and ctx.undoes is None and not ctx.campaign.ended
    if played and any(member.bot for member in ctx.all(Member)):
        await in_thread(SYSTEMS[ctx.campaign.system].play_bots, ctx)
