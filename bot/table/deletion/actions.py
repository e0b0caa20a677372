"""A deletion has two steps, since the post that tells of it can be sent only while the campaign is there."""

from bot.store.history import History
from bot.store.models import campaigns
from bot.store.store import Draft, Store
from bot.store.visit import HOME, Caller, Campaign, Visit
from bot.table.privacy import erasing
from bot.ui import drafting
from rules.errors import Refusal
from rules.names import fold
from rules.play import Event


class CampaignDeleted(Event):
    pass


async def announce(store: Store, caller: Caller, typed: str) -> Campaign:
    """Tell the table, unless the campaign has ended and given up its home."""

    async def work(visit: Visit, history: History) -> Draft:
        visit.require_gm()
        if fold(typed) != fold(visit.campaign.name):
            raise Refusal(f"Nothing was deleted. To go ahead, type the name in full: {visit.campaign.name}")
        visit.lane, visit.present = HOME, False
        visit.tell(CampaignDeleted())
        return drafting.draft(visit, quiet=await history.channel(HOME) is None)

    return (await store.write(caller, work)).visit.campaign


async def delete(store: Store, campaign: Campaign) -> None:
    async with store.engine.begin() as connection:
        await erasing.delete_campaigns(connection, campaigns.c.id == campaign.id, store.now())
