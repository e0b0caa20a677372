"""The things that a picture shows on a field. They wait in the outbox, so add fields at the end."""

from typing import Literal, NamedTuple

from rules.underhive.battle.field.squares import Square
from rules.underhive.wounds import Result

# "up" means that it is her turn. "stopped" means pinned, broken or anything else that costs her a turn.
TokenState = Literal["", "up", "stopped", "down"]
Icon = Literal["rifle", "pistol", "heavy", "special", "blade", "leader", "psyker", "beast"]
AttackKind = Literal["shot", "melee", "flame", "power"]


class Token(NamedTuple):
    """A fighter as drawn. `wounds` counts those lost, and Flesh Wounds. `portrait` is in base 64."""

    at: Square
    tag: str
    side: int
    state: TokenState
    hidden: bool
    facing: str
    carrying: bool
    icon: Icon = "rifle"
    wounds: int = 0
    portrait: str = ""


class Fume(NamedTuple):
    """A cloud, or a blast as it goes off."""

    at: Square
    radius: float
    kind: str


class Marker(NamedTuple):
    at: Square
    kind: str
    taken: bool


class Trail(NamedTuple):
    side: int
    start: Square
    end: Square
    thrown: bool = False


class Attack(NamedTuple):
    """An attack to draw, with no `start` if the viewer can't know it and no `result` if aimed at a square."""

    side: int
    start: Square | None
    end: Square
    kind: AttackKind
    result: Result | None


class Guide(NamedTuple):
    """Where the fighter on `at` can go, the foes that she sees, and the squares to number from 1."""

    at: Square
    walk: tuple[Square, ...]
    run: tuple[Square, ...]
    seen: tuple[Square, ...]
    numbered: tuple[Square, ...]
