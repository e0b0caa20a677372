"""What an imported sheet may hold."""

from bot.store.visit import Visit
from bot.table.exports.vetting import vets, within
from rules.arkbound.characters import STATS, ArkSheet
from rules.arkbound.equipment import KIT


@vets(ArkSheet)
def _(sheet: ArkSheet, visit: Visit) -> dict[str, bool]:
    stats: dict[str, bool] = {stat: within(1, 99, getattr(sheet, stat)) for stat in STATS}
    return stats | {"kit": KIT.keys() >= set(sheet.kit)}
