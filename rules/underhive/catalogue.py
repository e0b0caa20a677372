"""The game's data. Rules are handed a catalogue, so that house rules need be nothing but data."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar, Literal, TypeVar

from rules.dice import D66, Chart
from rules.play import Play
from rules.tagged import adapter
from rules.underhive.effects import Effects, Stat, Stats
from rules.value import Value

Kind = Literal["melee", "pistol", "basic", "special", "heavy", "grenade", "armour", "gear", "ammo"]
Rank = Literal["juve", "ganger", "heavy", "leader"]

WEAPONS: tuple[Kind, ...] = ("melee", "pistol", "basic", "special", "heavy", "grenade")
TWO_HANDED: tuple[Kind, ...] = ("basic", "special", "heavy")


class Data(Value):
    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid"}


class Trait(Data):
    """Anything that a fighter has and that changes what she can do."""

    key: str
    name: str
    text: str = ""
    bonus: Stats = field(default=Stats())
    effects: Effects = field(default=Effects())


class Mode(Data):
    """One way to attack. With no Strength it wounds nobody; with `wielded`, Strength adds to the user's."""

    name: str = ""
    short: int = 0
    long: int = 0
    to_hit: tuple[int, int] = (0, 0)
    strength: int = 0
    wielded: bool = False
    damage: str = "1"
    save_mod: int = 0
    ammo: int = 0
    sustained: int = 0
    blast: float = 0
    template: bool = False
    thrown: bool = False
    # Another item that this mode fires.
    needs: str = ""
    # A condition for whoever is hit, unless she passes a test of each characteristic in `resist`.
    inflicts: str = ""
    resist: tuple[Stat, ...] = ()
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
    """`rare` is the dice that a trader adds to the cost. A weapon's effects count only in hand."""

    kind: Kind = "gear"
    cost: int = 0
    rare: str = ""
    modes: tuple[Mode, ...] = ()
    save: int = 7
    # The injury that a bionic cancels.
    mends: str = ""
    natural: bool = False
    hands: int = 1
    beats_parries: bool = False
    clumsy: bool = False
    loses_ties: bool = False
    takes_silencer: bool = False
    # Gear for one gun costs this share of the gun's price. `cost` is then the worth of one that was found.
    gun_percent: int = 0

    @property
    def fitted(self) -> bool:
        """Claws and bionics are part of their owner."""
        return self.natural or bool(self.mends)


class Power(Data):
    """What a power does when its test succeeds. Its range is the mode's long range."""

    on: Literal["foe", "ally", "self"]
    mode: Mode = field(default=Mode())
    cures: tuple[str, ...] = ()
    heals: bool = False
    jams: bool = False


class Skill(Trait):
    """A skill, a mutation or a psychic power. `only` lists the ranks that may learn it."""

    only: tuple[Rank, ...] = ()
    power: Power | None = None


class Category(Data):
    key: str
    name: str
    skills: tuple[str, str, str, str, str, str]
    group: Literal["ordinary", "psychic", "minor", "mutation"] = "ordinary"


class Mark(Trait):
    """A condition in battle. `ends` says what gets rid of it in a recovery phase."""

    ends: Literal["battle", "turn", "rally", "toughness", "five_up", "struggle"] = "battle"


class Wound(Trait):
    """A lasting injury. It has its effect from the `from_count`th time, and `classic` replaces it."""

    sided: bool = False
    from_count: int = 1
    classic: str = ""


class Package(Data):
    name: str
    kit: tuple[str, ...]
    replaces_pistol: bool = False


class Ally(Data):
    role: str
    price: int


class Role(Trait):
    """A class, a kind of hireling or a creature."""

    profile: Stats = field(default=Stats())
    maxima: Stats = field(default=Stats(4, 6, 6, 4, 4, 3, 6, 3, 9))
    cost: int = 0
    rank: Rank | None = None
    uses: tuple[str, ...] = ()
    kit: tuple[str, ...] = ("knife",)
    skills: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    # Further skills for whoever learns all six of a category.
    mastery: tuple[tuple[str, str], ...] = ()
    xp: int = 0
    # As a player's character
    playable: bool = False
    credits: int = 0
    may_buy: tuple[str, ...] = ()
    free_advances: int = 0
    free_categories: tuple[str, ...] = ()
    rolls_on: str = ""
    followers: tuple[str, ...] = ()
    has_base: bool = False
    allies: tuple[Ally, ...] = ()
    ally_budget: int = 0
    pistols: tuple[str, ...] = ()
    packages: tuple[Package, ...] = ()
    # As a hireling
    hired_xp: str = ""
    most: int = 0
    # As a creature
    splits_into: tuple[str, ...] = ()


class House(Data):
    key: str
    name: str
    categories: dict[Rank, tuple[str, ...]]
    forages: bool = False
    # Ignores treacherous conditions.
    hardy: bool = False


class Land(Data):
    """A kind of territory. `to` is the last D66 result that gives it, or 0 for a landmark."""

    key: str
    name: str
    to: int
    income: str = "0"
    text: str = ""
    on_double: Literal["", "scars", "loses", "sickens"] = ""
    recruits: bool = False
    works_captives: bool = False
    buys_bodies: bool = False
    workshop: bool = False
    pick_any: bool = False
    # Its owner may roll up to `most_dice`. With more than the usual, `spoils_on` alike make it `spoils_to`.
    most_dice: int = 0
    spoils_on: int = 0
    spoils_to: str = ""
    # A way into battles. Tunnels come up at ground level, and vents above it.
    entrance: bool = False
    overhead: bool = False
    fences_loot: bool = False
    slave_market: bool = False
    ejects: bool = False


class Row(Data):
    """A row of a table, up to the result `to`. `rolls` are all the results that the table's dice can give."""

    rolls: ClassVar[tuple[int, ...]] = D66

    to: int


R = TypeVar("R", bound=Row)


def chart(rows: Iterable[R], *, count: int = 1) -> Chart[R]:
    return Chart({row.to: row for row in rows}, count=count)


class RareRow(Row):
    """A D6 picks among six items."""

    items: tuple[str, ...]


class InjuryRow(Row):
    result: str


class AdvanceRow(Row):
    """A D6 picks between two characteristics. With none, the row gives a skill."""

    rolls = tuple(range(2, 13))

    stats: tuple[Stat, ...] = ()
    any_skill: bool = False


class DaemonRow(Row):
    rolls = tuple(range(1, 7))

    role: str
    count: str = "1"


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
