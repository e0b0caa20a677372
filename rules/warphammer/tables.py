"""The starter packages, and the stock monsters and vehicles."""

from functools import cache
from typing import Literal, get_args

from rules.party.data import load
from rules.references import SafeText
from rules.value import Value

God = Literal["Tzeen", "Slaan", "Nurg", "Khor"]

GODS: tuple[God, ...] = get_args(God)
DOMAINS: dict[God, str] = {
    "Tzeen": "change, secrets, ambition",
    "Slaan": "pleasure, excess, aesthetics",
    "Nurg": "disease, submission, nurture",
    "Khor": "blood, warfare, trophies",
}


class Package(Value):
    gear: tuple[str, ...]
    god: God | None = None
    rides: str = ""


class Trick(Value):
    """What a monster may do instead of attacking: bring in an ally, or get its HP back."""

    name: SafeText
    brings: SafeText = ""
    restores: bool = False


class Stock(Value):
    name: str
    hp: int
    gear: tuple[str, ...]
    scores: tuple[int, ...] = ()
    god: God | None = None
    scale: int = 0
    demon: bool = False
    notes: str = ""
    tricks: tuple[Trick, ...] = ()


class Tables(Value):
    packages: dict[int, tuple[Package, Package, Package]]
    stock: tuple[Stock, ...]

    def package(self, highest: int, hp: int) -> Package:
        return self.packages[max(10, highest)][(hp - 1) // 2]

    def named(self, name: str) -> Stock:
        return next(each for each in self.stock if each.name == name)


@cache
def tables() -> Tables:
    return load("rules.warphammer", Tables)
