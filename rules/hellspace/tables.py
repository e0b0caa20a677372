"""The ideologies with their roles and notables, and the Wild Cards."""

from functools import cache

from rules.party.data import load
from rules.value import Value


class Notable(Value):
    name: str
    tag: str
    moves: tuple[str, ...]
    gear: tuple[str, ...]


class Ideology(Value):
    """An ideology and what it starts with. Each of `roles` is the second part of a Tag, and a Move."""

    name: str
    move: str
    gear: tuple[str, ...]
    options: tuple[str, ...]
    roles: tuple[tuple[str, str], ...]
    notables: tuple[Notable, ...]


class Tables(Value):
    """The game's tables. Each of `wild_cards` is a Move and a piece of gear."""

    ideologies: dict[str, Ideology]
    wild_cards: tuple[tuple[str, str], ...]

    @property
    def notables(self) -> list[Notable]:
        return [each for ideology in self.ideologies.values() for each in ideology.notables]


@cache
def tables() -> Tables:
    return load("rules.hellspace", Tables)
