"""Where fields come from: the ready-made ones, a seeded generator, and the water that is cut into either."""

import random
import tomllib
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from math import hypot
from typing import Literal, NamedTuple

from rules.underhive.battle.field import drawings, squares
from rules.underhive.battle.field.layout import Field, box, from_half
from rules.underhive.battle.field.squares import Square

Water = Literal["river", "pond", "lake"]

RIVER_WIDTH = 4
# With more fighters than this, a generated field is larger.
MOST_ON_A_SMALL_FIELD = 40
_PLOT = 6


class ReadyMade(NamedTuple):
    name: str
    text: str
    field: Field


def _read() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads(files(__package__).joinpath("fields.toml").read_text("utf-8"))


@cache
def ready_made() -> dict[str, ReadyMade]:
    return {
        key: ReadyMade(each["name"], each["text"], from_half(tuple(each["north"].split())))
        for key, each in _read()["fields"].items()
    }


@cache
def _pieces() -> list[list[str]]:
    return [each["plan"].split() for each in _read()["pieces"].values()]


@lru_cache(maxsize=32)
def generate(seed: int, fighters: int = 20) -> Field:
    """Set one piece, turned at random, on each plot. Lanes are left between, so no ground is cut off."""
    across, down = (4, 3) if fighters <= MOST_ON_A_SMALL_FIELD else (6, 4)
    chance = random.Random(seed)
    pieces = chance.sample(_pieces() * 2, across * down)
    signs: dict[Square, str] = {}
    for plot, piece in enumerate(pieces):
        for _ in range(chance.randrange(4)):
            piece = ["".join(column) for column in zip(*reversed(piece), strict=True)]
        left = 1 + plot % across * _PLOT + chance.randrange(_PLOT - len(piece[0]))
        top = 1 + plot // across * _PLOT + chance.randrange(_PLOT - len(piece))
        signs |= {(left + x, top + y): sign for y, row in enumerate(piece) for x, sign in enumerate(row)}
    bare = Field(("." * (across * _PLOT + 2),) * (down * _PLOT))
    return from_half(bare.with_signs(signs).rows)


def flood(field: Field, water: Water) -> Field:
    """Cut water across the middle of a field. Its banks are cleared of walls, so the way round stays open."""
    wet = _wet_squares(field, water)
    banks = {at for square in wet for at in squares.around(square) if at in field.tiles}
    signs = {at: "." for at in banks if field.tiles[at].kind != "cover" or field.tiles[at].level}
    signs |= dict.fromkeys(wet, "~")
    for column, deck in _bridges(field, water).items():
        span = [at for at in wet if at[0] == column]
        landings = (column, span[0][1] - 1), (column, span[-1][1] + 1)
        signs |= dict.fromkeys(span, deck) | dict.fromkeys(landings, ".")
    signs |= _jetties(field) if water == "river" else {}
    washed_away = dict.fromkeys(edge for edge in field.barriers if not signs.keys().isdisjoint(edge))
    labels = tuple(each for each in field.labels if each.at not in signs)
    return replace(field.with_signs(signs).with_barriers(washed_away), labels=labels)


def _wet_squares(field: Field, water: Water) -> list[Square]:
    """Return the squares that water covers: a band from side to side for a river, or else an ellipse."""
    x, y = field.middle
    if water == "river":
        return box((0, y - RIVER_WIDTH // 2), (field.width - 1, y + RIVER_WIDTH // 2 - 1))
    wide, deep = (4.5, 3.5) if water == "pond" else (field.width / 2 - 3.5, 5.5)
    return [at for at in field.tiles if hypot((at[0] - x + 0.5) / wide, (at[1] - y + 0.5) / deep) < 1]


def _bridges(field: Field, water: Water) -> dict[int, str]:
    """Return the sign for each bridged column: a railed one in the middle, and a river's bare two."""
    x = field.middle[0]
    railed, bare = {x - 1: "+", x: "+"}, {3: "=", field.width - 4: "="}
    return {"pond": {}, "lake": railed, "river": railed | bare}[water]


def _jetties(field: Field) -> dict[Square, str]:
    """Return the signs of a loading platform on each bank, with one end out over the river."""
    corner = field.width // 4 + 1, field.middle[1] - RIVER_WIDTH // 2 - 3
    north = drawings.read(" H .\n 1 1\n 1 1\n ^ ^", corner).signs
    return north | {field.opposite(at): sign for at, sign in north.items()}
