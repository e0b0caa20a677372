"""Deleting a campaign."""

from bot.requests import Action
from bot.store.history import History
from bot.store.models import campaigns
from bot.store.visit import Visit
from bot.table.privacy import erasing
from rules.errors import Refusal
from rules.names import fold


class DeleteCampaign(Action):
    """It tells no event, since nothing is left to hold one."""

    after_end = True

    typed: str = ""

    async def perform(self, visit: Visit, history: History) -> None:
        visit.require_gm()
        if fold(self.typed) != fold(visit.campaign.name):
            raise Refusal(f"Nothing was deleted. To go ahead, type the name in full: {visit.campaign.name}")
        await erasing.delete_campaigns(history.connection, campaigns.c.id == visit.campaign.id, visit.now)
