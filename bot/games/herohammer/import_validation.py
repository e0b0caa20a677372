"""What an imported hero may hold."""

from bot.features.exports.import_validation import validates
from bot.store.context import CampaignContext
from rules.herohammer.characteristics import SEGMENTS
from rules.herohammer.heroes import Hero


@validates(Hero)
def _hero(hero: Hero, ctx: CampaignContext) -> dict[str, bool]:
    return {"SPD": hero["SPD"] <= SEGMENTS}
