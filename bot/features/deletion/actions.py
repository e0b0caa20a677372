"""A deletion has two steps, since the post that announces it can be sent only while the campaign is there."""

from bot.store import personal_data
from bot.store.context import HOME, Caller, Campaign, CampaignContext
from bot.store.history import History
from bot.store.store import Draft, Store
from bot.ui import finishing
from rules.errors import Refusal
from rules.names import fold
from rules.play import Event


class CampaignDeleted(Event, tag="CampaignDeleted"):
    pass


async def announce(store: Store, caller: Caller, typed: str) -> Campaign:
    """Post the news, unless the campaign has ended and given up its home."""

    async def work(ctx: CampaignContext, history: History) -> Draft:
        ctx.require_gm()
        if fold(typed) != fold(ctx.campaign.name):
            raise Refusal(f"Nothing was deleted. To go ahead, type the name in full: {ctx.campaign.name}")
        ctx.post_in(HOME)
        ctx.forbid_public_reply()
        ctx.emit(CampaignDeleted())
        return finishing.finish(ctx, quiet=await history.channel(HOME) is None)

    return (await store.write(caller, work)).ctx.campaign


async def delete(store: Store, campaign: Campaign) -> None:
    async with store.engine.begin() as connection:
        await personal_data.delete_campaign(connection, campaign.id, store.now())
