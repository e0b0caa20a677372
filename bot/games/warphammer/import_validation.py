"""What an imported sheet may hold."""

from bot.features.exports.import_validation import validates
from bot.store.context import CampaignContext
from rules.warphammer.characters import ABILITIES, Unit


@validates(Unit)
def _sheet(sheet: Unit, ctx: CampaignContext) -> dict[str, bool]:
    return {"scores": len(sheet.scores) == len(sheet.full) in (0, len(ABILITIES))}
