"""The colours of characters, for their cards."""

from bot.core.dispatch import case_of
from bot.store.context import CampaignContext
from bot.store.posts import Card
from bot.ui.cards import render_identity
from bot.ui.pictures import COLOURS
from rules.party import sheets

GM_COLOUR = "#b3372f"


@case_of(render_identity)
def identify_sheet(sheet: sheets.Sheet, ctx: CampaignContext, scene: str | None) -> Card:
    """Each player's character has a colour of her own, and the GM's share one."""
    if sheet.player is None:
        return Card(GM_COLOUR, sheet.name)
    place = sum(each.player is not None and each.id < sheet.id for each in sheets.everyone(ctx))
    return Card(COLOURS[place % len(COLOURS)], sheet.name)
