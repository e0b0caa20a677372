"""What an imported sheet may hold."""

from bot.features.exports.import_validation import exist, validates, within
from bot.store.context import CampaignContext
from rules.warphammer.characters import ABILITIES, Unit
from rules.warphammer.gear import SCALES, Gear

# Far above any that play gives.
LARGEST = 1000


@validates(Unit)
def _sheet(sheet: Unit, ctx: CampaignContext) -> dict[str, bool]:
    shaped = len(sheet.scores) == len(sheet.full) in (0, len(ABILITIES))
    return {
        "scores": shaped and within(0, LARGEST, *sheet.scores, *sheet.full),
        "hp": within(0, LARGEST, sheet.hp, sheet.full_hp),
        "scale": sheet.scale in range(len(SCALES)),
        "rides": exist(ctx, Unit, sheet.rides),
    }


@validates(Gear)
def _gear(gear: Gear, ctx: CampaignContext) -> dict[str, bool]:
    return {"gear": within(0, LARGEST, gear.die, gear.armour, gear.ward) and gear.scale in range(len(SCALES))}
