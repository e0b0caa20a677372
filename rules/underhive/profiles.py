"""A fighter's characteristics and effects, worked out from her class, advances, injuries and gear."""

from collections import Counter
from dataclasses import replace
from functools import cached_property, lru_cache
from math import ceil

from rules.underhive.catalogue import WEAPONS, Catalogue, Game, Item, Trait
from rules.underhive.covers import under_cover
from rules.underhive.effects import Effects, Stats, combine
from rules.underhive.gun_gear import base_price
from rules.underhive.records import Fighter, Gang, Injury, Side, roster
from rules.value import Value

USELESS_HAND = 4
# How far a ruling may be from the plain difference: enough to make up for a halved Initiative.
_SLACK = sorted(range(-20, 21), key=abs)


class Profile(Value):
    stats: Stats
    effects: Effects
    skills: tuple[str, ...]
    # Those that no bionic has cancelled.
    injuries: tuple[Injury, ...]

    def arm_wounds(self, side: Side) -> int:
        return sum(each.kind == "arm_wound" and each.side == side for each in self.injuries)

    @cached_property
    def hands(self) -> list[Side]:
        """The hands that still work, the stronger arm first."""
        sides: list[Side] = ["right", "left"]
        lost = {side: sum(each.fingers for each in self.injuries if each.side == side) for side in sides}
        return sorted((side for side in sides if lost[side] < USELESS_HAND), key=self.arm_wounds)

    @property
    def blind(self) -> bool:
        return len({each.side for each in self.injuries if each.kind == "blinded_eye"}) == 2

    def hates(self, foe: int) -> bool:
        return any(each.foe == foe for each in self.injuries)


def trained(fighter: Fighter, catalogue: Catalogue) -> Stats:
    """Return class plus advances, which is all that the maxima apply to."""
    gained = Counter(advance for advance in fighter.advances if advance in Stats._fields)
    return catalogue.roles[fighter.origin].profile.plus(Stats(**gained))


@lru_cache(maxsize=4096)
def profile(fighter: Fighter, catalogue: Catalogue) -> Profile:
    gear = [catalogue.items[key] for key in dict.fromkeys(fighter.kit)]
    skills = _with_mastery(fighter, catalogue)
    injuries = _uncancelled(fighter, catalogue)
    traits: list[Trait] = [
        *(catalogue.roles[role] for role in {fighter.origin, fighter.role}),
        *(catalogue.skills[skill] for skill in skills),
        *(item for item in gear if item.kind not in WEAPONS),
        *_injury_traits(injuries, catalogue),
    ]
    effects = combine(trait.effects for trait in traits)
    base = trained(fighter, catalogue)
    stats = base.plus(*(trait.bonus for trait in traits), Stats(**fighter.rulings)).floored(base)
    initiative = 1 if effects.lobotomised else stats.initiative
    stats = stats._replace(initiative=ceil(initiative / 2) if effects.halves_initiative else initiative)
    return Profile(stats.capped(), effects, skills, injuries)


def _with_mastery(fighter: Fighter, catalogue: Catalogue) -> tuple[str, ...]:
    return fighter.skills + tuple(
        skill
        for category, skill in catalogue.roles[fighter.origin].mastery
        if set(catalogue.categories[category].skills) <= set(fighter.skills)
    )


def _uncancelled(fighter: Fighter, catalogue: Catalogue) -> tuple[Injury, ...]:
    """Return the injuries that no bionic cancels. Losing the same eye twice is one injury."""
    bionics = Counter(catalogue.items[key].mends for key in fighter.kit)
    left: list[Injury] = []
    for at, injury in enumerate(fighter.injuries):
        if injury.kind == "blinded_eye" and injury in fighter.injuries[:at]:
            continue
        bionics[injury.kind] -= 1
        if bionics[injury.kind] < 0:
            left.append(injury)
    return tuple(left)


def _injury_traits(injuries: tuple[Injury, ...], catalogue: Catalogue) -> list[Trait]:
    traits: list[Trait] = []
    for kind, times in Counter(injury.kind for injury in injuries).items():
        wound = catalogue.injuries[kind]
        if wound.from_count == 1:
            traits += [wound] * times
        elif times >= wound.from_count:
            traits.append(wound)
    return traits


def ruling_for(fighter: Fighter, stat: str, value: int, catalogue: Catalogue) -> int | None:
    """Find the ruling that brings a characteristic to `value`, after injuries and gear, if any can."""

    def outcome(ruling: int) -> int:
        return profile(replace(fighter, rulings=fighter.rulings | {stat: ruling}), catalogue).stats.of(stat)

    now = fighter.rulings.get(stat, 0)
    plain = now + value - outcome(now)
    return next((plain + slack for slack in _SLACK if outcome(plain + slack) == value), None)


def weapons(fighter: Fighter, catalogue: Catalogue) -> list[str]:
    return [key for key in fighter.kit if catalogue.items[key].kind in WEAPONS]


def visible_gear(fighter: Fighter, catalogue: Catalogue, *, secrets: bool) -> list[str]:
    """Return her gear, or without `secrets` only her armour, which shows on the model."""
    kinds = ((key, catalogue.items[key].kind) for key in fighter.kit)
    return [key for key, kind in kinds if kind not in WEAPONS and (secrets or kind == "armour")]


def can_use(fighter: Fighter, item: Item, catalogue: Catalogue) -> bool:
    """Return whether her present rank or her original class can use an item."""
    uses = catalogue.roles[fighter.role].uses + catalogue.roles[fighter.origin].uses
    if item.kind not in WEAPONS or item.natural or item.kind in uses or item.key in uses:
        return True
    return item.kind == "special" and profile(fighter, catalogue).effects.special_weapons


def worth(fighter: Fighter, catalogue: Catalogue) -> int:
    """Return her share of the rating: her cost, her kit at base prices, and her XP. One knife is free."""
    kit = sum(base_price(fighter, catalogue.items[key], catalogue) for key in fighter.kit)
    free = catalogue.items["knife"].cost if "knife" in fighter.kit else 0
    return catalogue.roles[fighter.origin].cost + kit - free + fighter.xp


def worth_as_seen(fighter: Fighter, catalogue: Catalogue, *, secrets: bool) -> int:
    """Return her worth. Without `secrets` it omits hidden gear, whose price would reveal it."""
    kit = (*weapons(fighter, catalogue), *visible_gear(fighter, catalogue, secrets=secrets))
    return worth(replace(fighter, kit=kit), catalogue)


def rating(game: Game, gang: Gang) -> int:
    """Return a gang's rating. It is public, so a fighter under cover counts as what she passes for."""
    return sum(worth(under_cover(it, game.catalogue), game.catalogue) for it in roster(game, gang.id))


def is_ganger(fighter: Fighter, catalogue: Catalogue) -> bool:
    """Return whether she does a Ganger's work. Under cover she does, or her gang would notice."""
    return catalogue.roles[fighter.cover or fighter.role].rank == "ganger"


def is_leader(fighter: Fighter, catalogue: Catalogue) -> bool:
    return catalogue.roles[fighter.role].rank == "leader"
