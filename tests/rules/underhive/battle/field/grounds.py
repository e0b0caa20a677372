"""A small field to measure on, whose middle is F6."""

from itertools import product

from rules.underhive.battle.field import squares
from rules.underhive.battle.field.terrain import Terrain
from tests.rules.underhive.battle.maps import field

# Every way from a square to another that is up to four columns and rows off.
NEAR = [step for step in product(range(-4, 5), repeat=2) if step != (0, 0)]


def ground(signs=(), barriers=(), size=11):
    return Terrain(field(signs, size, barriers))


def names(where):
    return " ".join(map(squares.name, where))
