"""What an imported sheet may hold."""

from bot.store.visit import Visit
from bot.table.exports.vetting import vets, within
from rules.hellspace.characters import MOST_DICE, HellSheet


@vets(HellSheet)
def _(sheet: HellSheet, visit: Visit) -> dict[str, bool]:
    return {
        "tags": within(1, MOST_DICE, *(each.dice for each in sheet.tags)),
        "dice": within(0, MOST_DICE, *(each.dice for each in sheet.lines)),
    }
