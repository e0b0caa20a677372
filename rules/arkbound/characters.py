"""An Arkbound character: four stats, some kit, and how badly she is hurt."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, get_args

from rules.arkbound.equipment import FISTS, KIT, Cover, Kit
from rules.errors import Refusal
from rules.party import sheets
from rules.party.sheets import Game, Sheet
from rules.references import SafeText, between, one_of

Stat = Literal["precision", "toughness", "guile", "brawn"]
Health = Literal["unhurt", "wounded", "incapacitated", "killed"]

STATS: tuple[Stat, ...] = get_args(Stat)
HEALTH: tuple[Health, ...] = get_args(Health)
INCAPACITIES: dict[Health, str] = {"incapacitated": "incapacitated", "killed": "dead"}
POINTS, BEST = 10, 4


Percent = Annotated[int, between(1, 99)]


class Character(Sheet, tag="ArkSheet"):
    precision: Percent
    toughness: Percent
    guile: Percent
    brawn: Percent
    kit: tuple[Annotated[SafeText, one_of(KIT)], ...] = ()
    health: Health = "unhurt"
    cover: Cover = "none"

    @property
    def incapacity(self) -> str:
        return INCAPACITIES.get(self.health, "")

    @property
    def carried(self) -> list[Kit]:
        return [KIT[name] for name in self.kit]

    @property
    def weapons(self) -> list[Kit]:
        """Return her weapons: guns before melee weapons, the hardest hitting first, and fists last."""
        carried = (each for each in self.carried if each.bonus is not None)
        return [*sorted(carried, key=lambda each: (each.melee, -(each.bonus or 0), -each.pierces)), FISTS]

    @property
    def armour(self) -> int:
        return max((each.armour for each in self.carried), default=0)

    def score(self, stat: Stat, complications: int = 0) -> int:
        """Return what she adds to 2D6. A wound is one more Complication."""
        mods = sum(each.precision for each in self.carried) if stat == "precision" else 0
        return int(getattr(self, stat)) + mods - complications - (1 if self.health == "wounded" else 0)


def share_points(given: Mapping[Stat, int]) -> dict[Stat, int]:
    """Spread the points that are left evenly over the stats that were not given."""
    stats = {stat: given.get(stat, 1) for stat in STATS}
    rest = [stat for stat in STATS if stat not in given]
    for stat in rest * (BEST - 1):
        if sum(stats.values()) < POINTS:
            stats[stat] += 1
    return stats


def create(
    game: Game, name: str, player: int | None, given: Mapping[Stat, int], kit: Sequence[Kit]
) -> Character:
    """Add a character. Only a player's is held to the limits on points and starting kit."""
    stats = share_points(given)
    if player is not None:
        if sum(stats.values()) > POINTS or max(stats.values()) > BEST:
            raise Refusal(
                f"Share {POINTS} points among Precision, Toughness, Guile and Brawn, 1 to {BEST} in each."
            )
        if spare := POINTS - sum(stats.values()):
            raise Refusal(
                f"That leaves {spare} of the {POINTS} points unspent. Add them, or leave a stat out."
            )
        require_starter(*kit)
    scores = stats["precision"], stats["toughness"], stats["guile"], stats["brawn"]
    carried = tuple(dict.fromkeys(each.name for each in kit))
    return sheets.enter(game, Character(game.new_id(), sheets.new_name(game, name), player, *scores, carried))


def require_starter(*kit: Kit) -> None:
    if rare := next((each for each in kit if not each.starter), None):
        starters = ", ".join(each.name for each in KIT.values() if each.starter)
        raise Refusal(f"Only the GM can hand out {rare.name}. You may take: {starters}.")


def equip(game: Game, sheet: Character, kit: Kit) -> None:
    sheets.write(game, sheet, f"gains {kit.name}", kit=tuple(dict.fromkeys((*sheet.kit, kit.name))))


def drop(game: Game, sheet: Character, kit: Kit) -> None:
    sheets.write(game, sheet, f"drops {kit.name}", kit=tuple(each for each in sheet.kit if each != kit.name))
