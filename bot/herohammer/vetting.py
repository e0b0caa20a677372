"""What an imported hero may hold."""

from bot.store.visit import Visit
from bot.table.exports.vetting import vets, within
from rules.herohammer.characteristics import CHARACTERISTICS, SEGMENTS
from rules.herohammer.damage import Damage
from rules.herohammer.heroes import Hero

# Far above any that play gives.
LARGEST = 1000


@vets(Hero)
def _hero(hero: Hero, visit: Visit) -> dict[str, bool]:
    return {
        "characteristics": all(
            name in CHARACTERISTICS and within(0, LARGEST, value) for name, value in hero.bought
        ),
        "skills": all(each.basis in CHARACTERISTICS for each in hero.skills),
        "SPD": hero["SPD"] <= SEGMENTS,
    }


@vets(Damage)
def _damage(damage: Damage, visit: Visit) -> dict[str, bool]:
    return {"damage": within(0, LARGEST, damage.dice) and within(-LARGEST, LARGEST, damage.plus)}
