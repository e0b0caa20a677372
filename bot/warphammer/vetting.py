"""What an imported sheet may hold."""

from bot.store.visit import Visit
from bot.table.exports.vetting import exist, vets, within
from rules.warphammer.characters import ABILITIES, WarpSheet
from rules.warphammer.gear import SCALES, Gear

# Far above any that play gives.
LARGEST = 1000


@vets(WarpSheet)
def _sheet(sheet: WarpSheet, visit: Visit) -> dict[str, bool]:
    shaped = len(sheet.scores) == len(sheet.full) in (0, len(ABILITIES))
    return {
        "scores": shaped and within(0, LARGEST, *sheet.scores, *sheet.full),
        "hp": within(0, LARGEST, sheet.hp, sheet.full_hp),
        "scale": sheet.scale in range(len(SCALES)),
        "rides": exist(visit, WarpSheet, sheet.rides),
    }


@vets(Gear)
def _gear(gear: Gear, visit: Visit) -> dict[str, bool]:
    return {"gear": within(0, LARGEST, gear.die, gear.armour, gear.ward) and gear.scale in range(len(SCALES))}
