"""What an imported sheet may hold."""

from bot.features.exports.import_validation import validates, within
from bot.store.context import CampaignContext
from rules.hellspace.characters import MOST_DICE, Character


@validates(Character)
def _(sheet: Character, ctx: CampaignContext) -> dict[str, bool]:
    return {
        "tags": within(1, MOST_DICE, *(each.dice for each in sheet.tags)),
        "dice": within(0, MOST_DICE, *(each.dice for each in sheet.lines)),
    }
