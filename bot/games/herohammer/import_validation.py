"""What an imported hero may hold."""

from bot.features.exports.import_validation import validates, within
from bot.store.context import CampaignContext
from rules.herohammer.characteristics import CHARACTERISTICS, SEGMENTS
from rules.herohammer.damage import Damage
from rules.herohammer.heroes import Hero

# Far above any that play gives.
LARGEST = 1000


@validates(Hero)
def _hero(hero: Hero, ctx: CampaignContext) -> dict[str, bool]:
    return {
        "characteristics": all(
            name in CHARACTERISTICS and within(0, LARGEST, value) for name, value in hero.bought
        ),
        "skills": all(each.basis in CHARACTERISTICS for each in hero.skills),
        "SPD": hero["SPD"] <= SEGMENTS,
    }


@validates(Damage)
def _damage(damage: Damage, ctx: CampaignContext) -> dict[str, bool]:
    return {"damage": within(0, LARGEST, damage.dice) and within(-LARGEST, LARGEST, damage.plus)}
