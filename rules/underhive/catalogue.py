"""The game's data. Rules are handed a catalogue, so that house rules need be nothing but data.

The limits on fields keep a house rule from stalling a roll or overflowing a post. They may only ever widen,
since stored house rules have to load.
"""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from annotated_types import Interval, MaxLen, Predicate

from rules.dice import D66, Chart
from rules.play import Play
from rules.references import EntryRef
from rules.tagged import adapter
from rules.underhive.amounts import Rolled
from rules.underhive.effects import Effects, Modifier, SaveModifier, Stat, Stats, UpTo3, UpTo6
from rules.underhive.keys import InjuryKey, ItemKey, LandKey, MarkKey, RoleKey, SkillKey
from rules.value import Value

T = TypeVar("T")
Kind = Literal["melee", "pistol", "basic", "special", "heavy", "grenade", "armour", "gear", "ammo"]
Rank = Literal["juve", "ganger", "heavy", "leader"]
CategoryKey = Annotated[str, EntryRef("categories")]
EntryName = Annotated[str, MaxLen(40)]
Description = Annotated[str, MaxLen(200)]
Price = Annotated[int, Interval(ge=0, le=10_000)]
Percent = Annotated[int, Interval(ge=-90, le=200)]
UpTo12 = Annotated[tuple[T, ...], MaxLen(12)]
Bonus = Annotated[Stats, Predicate(lambda stats: max(map(abs, stats)) <= 3)]
Characteristics = Annotated[Stats, Predicate(lambda stats: stats == stats.capped())]

WEAPONS: tuple[Kind, ...] = ("melee", "pistol", "basic", "special", "heavy", "grenade")
TWO_HANDED: tuple[Kind, ...] = ("basic", "special", "heavy")


class Data(Value):
    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid"}


class Trait(Data):
    """Anything that a fighter has and that changes what she can do."""

    key: str
    name: EntryName
    text: Description = ""
    bonus: Bonus = field(default=Stats())
    effects: Effects = field(default=Effects())


class Mode(Data):
    """One way to attack. With no Strength it wounds nobody; with `wielded`, Strength adds to the user's."""

    name: Annotated[str, MaxLen(20)] = ""
    short: Annotated[int, Interval(ge=0, le=100)] = 0
    long: Annotated[int, Interval(ge=0, le=100)] = 0
    to_hit: tuple[Modifier, Modifier] = (0, 0)
    strength: Annotated[int, Interval(ge=0, le=10)] = 0
    wielded: bool = False
    damage: Annotated[str, Rolled(1, 20)] = "1"
    save_mod: SaveModifier = 0
    ammo: Annotated[int, Interval(ge=0, le=7)] = 0
    sustained: UpTo3 = 0
    blast: Annotated[float, Interval(ge=0, le=6)] = 0
    template: bool = False
    thrown: bool = False
    # Another item that this mode fires.
    needs: ItemKey = ""
    # A condition for whoever is hit, unless she passes a test of each characteristic in `resist`.
    inflicts: MarkKey = ""
    resist: Annotated[tuple[Stat, ...], MaxLen(3)] = ()
    gas: bool = False
    flash: bool = False
    high_impact: bool = False
    toxic: bool = False
    ignites: bool = False
    stuns: bool = False
    ignores_cover: bool = False
    recharges: bool = False
    explodes: bool = False
    move_or_fire: bool = False
    knocks_back: bool = False
    # On a map it leaves a cloud, which may block sight.
    lingers: bool = False
    obscures: bool = False

    @property
    def area(self) -> bool:
        return bool(self.blast or self.template)

    @property
    def can_wound(self) -> bool:
        return bool(self.strength or self.wielded)


class Item(Trait):
    """A piece of kit. A trader adds the `rare` dice to its cost. A weapon's effects count only in hand."""

    kind: Kind = "gear"
    cost: Price = 0
    rare: Annotated[str, Rolled(0, 2000)] = ""
    modes: Annotated[tuple[Mode, ...], MaxLen(6)] = ()
    save: Annotated[int, Interval(ge=2, le=7)] = 7
    # The injury that a bionic cancels.
    mends: InjuryKey = ""
    natural: bool = False
    hands: Annotated[int, Interval(ge=1, le=2)] = 1
    beats_parries: bool = False
    clumsy: bool = False
    loses_ties: bool = False
    takes_silencer: bool = False
    # Gear for one gun costs this share of the gun's price. `cost` is then the worth of one that was found.
    gun_percent: Annotated[int, Interval(ge=0, le=500)] = 0

    @property
    def fitted(self) -> bool:
        """Whether it is part of its owner, as claws and bionics are."""
        return self.natural or bool(self.mends)


class Power(Data):
    """What a power does when its test succeeds. Its range is the mode's long range."""

    on: Literal["foe", "ally", "self"]
    mode: Mode = field(default=Mode())
    cures: UpTo12[MarkKey] = ()
    heals: bool = False
    jams: bool = False


class Skill(Trait):
    """A skill, a mutation or a psychic power. `only` lists the ranks that may learn it."""

    only: UpTo12[Rank] = ()
    power: Power | None = None


class Category(Data):
    key: str
    name: EntryName
    skills: tuple[SkillKey, SkillKey, SkillKey, SkillKey, SkillKey, SkillKey]
    group: Literal["ordinary", "psychic", "minor", "mutation"] = "ordinary"


class Mark(Trait):
    """A condition in battle. `ends` says what gets rid of it in a recovery phase."""

    ends: Literal["battle", "turn", "rally", "toughness", "five_up", "struggle"] = "battle"


class Wound(Trait):
    """A lasting injury. It has its effect from the `from_count`th time, and `classic` replaces it."""

    sided: bool = False
    from_count: Annotated[int, Interval(ge=1, le=6)] = 1
    classic: InjuryKey = ""


class Package(Data):
    name: Annotated[str, MaxLen(60)]
    kit: UpTo12[ItemKey]
    replaces_pistol: bool = False


class Ally(Data):
    role: RoleKey
    price: Price


class Role(Trait):
    """A class, a kind of hireling or a creature."""

    profile: Characteristics = field(default=Stats())
    maxima: Characteristics = field(default=Stats(4, 6, 6, 4, 4, 3, 6, 3, 9))
    cost: Price = 0
    rank: Rank | None = None
    uses: Annotated[tuple[ItemKey, ...], MaxLen(30)] = ()
    kit: UpTo12[ItemKey] = ("knife",)
    skills: UpTo12[SkillKey] = ()
    categories: UpTo12[CategoryKey] = ()
    # Further skills for whoever learns all six of a category.
    mastery: UpTo12[tuple[CategoryKey, SkillKey]] = ()
    xp: Annotated[int, Interval(ge=0, le=400)] = 0
    # As a player's character
    playable: bool = False
    credits: Price = 0
    may_buy: Annotated[tuple[ItemKey, ...], MaxLen(100)] = ()
    free_advances: Annotated[int, Interval(ge=0, le=10)] = 0
    free_categories: UpTo12[CategoryKey] = ()
    rolls_on: CategoryKey = ""
    followers: Annotated[tuple[RoleKey, ...], MaxLen(6)] = ()
    has_base: bool = False
    # The class that she passes for.
    cover: RoleKey = ""
    allies: UpTo12[Ally] = ()
    ally_budget: Price = 0
    pistols: UpTo12[ItemKey] = ()
    packages: UpTo12[Package] = ()
    # As a hireling
    hired_xp: Annotated[str, Rolled(0, 400)] = ""
    most: Annotated[int, Interval(ge=0, le=200)] = 0
    # As a creature
    splits_into: Annotated[tuple[RoleKey, ...], MaxLen(3)] = ()


class House(Data):
    key: str
    name: EntryName
    categories: dict[Rank, UpTo12[CategoryKey]]
    forages: bool = False
    # Ignores treacherous conditions.
    hardy: bool = False


class Land(Data):
    """A kind of territory. `to` is the last D66 result that gives it, or 0 for a landmark."""

    key: str
    name: EntryName
    to: Annotated[int, Interval(ge=0, le=66)]
    income: Annotated[str, Rolled(0, 2000)] = "0"
    text: Description = ""
    on_double: Literal["", "scars", "loses", "sickens"] = ""
    recruits: bool = False
    works_captives: bool = False
    buys_bodies: bool = False
    workshop: bool = False
    pick_any: bool = False
    # Its owner may roll up to `most_dice`. With more than the usual, `spoils_on` alike make it `spoils_to`.
    most_dice: UpTo6 = 0
    spoils_on: UpTo6 = 0
    spoils_to: LandKey = ""
    # A way into battles. Tunnels come up at ground level, and vents above it.
    entrance: bool = False
    overhead: bool = False
    fences_loot: bool = False
    slave_market: bool = False
    ejects: bool = False


class Card(Data):
    """An event for a campaign turn. In `text`, {gang} and {hex} stand for whom and where it falls."""

    key: str
    name: EntryName
    headline: Annotated[str, MaxLen(80)] = ""
    text: Description = ""
    # How likely it is to be drawn. With 0, only the GM can choose it.
    weight: UpTo6 = 2
    from_turn: Annotated[int, Interval(ge=1, le=100)] = 1
    turns: Annotated[int, Interval(ge=1, le=6)] = 1
    falls_on: Literal["everyone", "leader", "underdog"] = "everyone"
    site: Literal["", "open_ground", "neutral_ground", "their_land", "beside_them"] = ""
    # It lands somewhere new in each turn.
    moves: bool = False
    # For as long as it runs. A hardy house ignores these if they are `treacherous`.
    mark: MarkKey = ""
    pins: bool = False
    maglev: Literal["", "stopped", "express"] = ""
    income_percent: Percent = 0
    offers: UpTo6 = 0
    price_percent: Percent = 0
    treacherous: bool = False
    # For each gang that it falls on. The `victims` catch the ailment, or are held for bail.
    gift: Price = 0
    toll: Price = 0
    volunteers: Annotated[tuple[RoleKey, ...], MaxLen(3)] = ()
    victims: UpTo6 = 0
    ailment: InjuryKey = ""
    bail: Price = 0
    # In its hex
    force: Literal["", "arbites", "guilders", "flamingos"] = ""
    uncovers: LandKey = ""
    hex_becomes: Literal["", "hazard", "spreading_hazard", "unowned", "theirs"] = ""
    # Its objective and the prize. Unless it `repeats`, the event ends once that is won.
    goal: Literal["", "hold", "beat", "raid", "rout"] = ""
    credits: Price = 0
    items: Annotated[tuple[ItemKey, ...], MaxLen(3)] = ()
    repeats: bool = False


class Row(Data):
    """A row of a table, up to the result `to`. `rolls` are all the results that the table's dice can give."""

    rolls: ClassVar[tuple[int, ...]] = D66

    to: int


R = TypeVar("R", bound=Row)


def chart(rows: Iterable[R], *, count: int = 1) -> Chart[R]:
    return Chart({row.to: row for row in rows}, count=count)


class RareRow(Row):
    """A row of the rare trade chart. A D6 picks among its items."""

    items: UpTo12[ItemKey]


class InjuryRow(Row):
    result: InjuryKey


class AdvanceRow(Row):
    """A row of the advance table. A D6 picks between its two characteristics; with none, it gives a skill."""

    rolls = tuple(range(2, 13))

    stats: Annotated[tuple[Stat, ...], MaxLen(2)] = ()
    any_skill: bool = False


class DaemonRow(Row):
    rolls = tuple(range(1, 7))

    role: RoleKey
    count: Annotated[str, Rolled(1, 12)] = "1"


class AbsenceRow(Row):
    rolls = tuple(range(1, 13))

    habit: Literal["joyride", "lazy_weekend", "itchy_feet", "old_grind", "motivated", "rumors"]


@dataclass(frozen=True, eq=False)
class Catalogue:
    roles: dict[str, Role]
    houses: dict[str, House]
    items: dict[str, Item]
    skills: dict[str, Skill]
    categories: dict[str, Category]
    marks: dict[str, Mark]
    injuries: dict[str, Wound]
    lands: dict[str, Land]
    events: dict[str, Card]
    rare_trade: tuple[RareRow, ...]
    serious_injuries: tuple[InjuryRow, ...]
    advances: tuple[AdvanceRow, ...]
    daemons: tuple[DaemonRow, ...]
    absence: tuple[AbsenceRow, ...]

    @property
    def usual_house(self) -> str:
        return next(iter(self.houses))


Game = Play[Catalogue]


@cache
def standard() -> Catalogue:
    """Read the data that ships with the game. An entry's key is the name of its TOML table."""
    sections: dict[str, Any] = {}
    for file in sorted(files(__package__).joinpath("data").iterdir(), key=lambda file: file.name):
        for section, entries in tomllib.loads(file.read_text("utf-8")).items():
            if isinstance(entries, list):
                sections[section] = entries
            else:
                sections.setdefault(section, {}).update(
                    {key: {"key": key} | each for key, each in entries.items()}
                )
    catalogue: Catalogue = adapter(Catalogue).validate_python(sections)
    return catalogue
