"""What an imported sheet may hold."""

from bot.features.exports.import_validation import validates, within
from bot.store.context import CampaignContext
from rules.arkbound.characters import STATS, Character
from rules.arkbound.equipment import KIT


@validates(Character)
def _(sheet: Character, ctx: CampaignContext) -> dict[str, bool]:
    stats: dict[str, bool] = {stat: within(1, 99, getattr(sheet, stat)) for stat in STATS}
    return stats | {"kit": KIT.keys() >= set(sheet.kit)}
