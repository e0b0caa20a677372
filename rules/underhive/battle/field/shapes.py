"""The squares that blasts and templates cover. Within half a metre of the rim is the edge."""

from typing import Literal

from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain

Zone = Literal["inside", "edge"] | None

EDGE = 0.5
# A template widens from its muzzle to this many metres on each side.
FLARE = 1.5


def by_rim(past_rim: float) -> Zone:
    return "inside" if past_rim < -EDGE else "edge" if past_rim <= EDGE else None


def in_blast(terrain: Terrain, centre: Square, radius: float, square: Square) -> Zone:
    zone = by_rim(terrain.distance(centre, square) - radius)
    return zone if zone and terrain.sees(centre, square) else None


def in_template(terrain: Terrain, muzzle: Square, aim: Square, length: float, square: Square) -> Zone:
    if square == muzzle or aim == muzzle or not terrain.sees(muzzle, square):
        return None
    span = squares.apart(muzzle, aim)
    ux, uy = (aim[0] - muzzle[0]) / span, (aim[1] - muzzle[1]) / span
    dx, dy = square[0] - muzzle[0], square[1] - muzzle[1]
    ahead, aside = dx * ux + dy * uy, abs(dx * uy - dy * ux)
    if ahead <= 0:
        return None
    past_tip = terrain.distance(muzzle, square) - length
    return by_rim(max(past_tip, aside - max(EDGE + 0.01, FLARE * ahead / length)))
