"""What each kind of place has in place of steel plates, barrels and crates."""

import random
from collections.abc import Callable
from functools import lru_cache
from math import cos, sin, tau

from PIL import Image

from bot.games.underhive.battles.field.art.sketch import Point, Sketch, darker, lighter, sprite
from bot.games.underhive.battles.field.art.themes import HAZARD, INK, PAPER, Theme
from rules.underhive.battle.field import edges, squares
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.squares import Square

MIDDLE = 0.5, 0.5


def _earth(sketch: Sketch, colour: str, rng: random.Random) -> None:
    sketch.box((0, 0, 2, 2), colour)
    for _ in range(14):
        at, shade = (rng.uniform(0.1, 1.9), rng.uniform(0.1, 1.9)), rng.choice((darker, lighter))
        sketch.disc(at, rng.uniform(0.02, 0.07), shade(colour, 0.18))
    for x, y in ((0, 0), (1, 0), (0, 1), (1, 1)):
        sketch.line([(x, y + 1), (x, y), (x + 1, y)], darker(colour, 0.16), 0.03)


def _boards(sketch: Sketch, colour: str, rng: random.Random) -> None:
    sketch.box((0, 0, 2, 2), darker(colour, 0.45))
    for row in range(6):
        joint = row % 2 + 0.02
        for left, right in ((-1, joint - 0.03), (joint, 3)):
            sketch.box((left, row / 3 + 0.03, right, (row + 1) / 3), darker(colour, rng.uniform(0, 0.16)))


def _tiles(sketch: Sketch, colour: str, rng: random.Random) -> None:
    for x, y in ((0, 0), (1, 0), (0, 1), (1, 1)):
        shade = (0.13 if x != y else 0) + rng.random() / 20
        sketch.bevel((x, y, x + 1, y + 1), darker(colour, shade), 0.03, 0.15)


FLOORS = {"earth": _earth, "boards": _boards, "tiles": _tiles}


def floor_plate(kind: str, colour: str, stain: str, number: int, cell: int) -> Image.Image:
    """Return two squares by two of floor."""
    sketch = Sketch(cell, (0, 0, 2, 2))
    FLOORS[kind](sketch, colour, random.Random(number))
    return sketch.weathered(stain, number, 0.25).convert("RGB")


@sprite
def room_floor(theme: Theme, phase: Square, cell: int) -> Image.Image:
    x, y = phase[0] * cell, phase[1] * cell
    return floor_plate(*theme.indoors, theme.stain, 1, cell).crop((x, y, x + cell, y + cell))


@lru_cache(maxsize=16)
def indoors(field: Field) -> frozenset[Square]:
    """Return the squares that thin walls and doors close off from the north and the south of the field."""
    outside = {at for at in field.tiles if at[1] in (0, field.depth - 1)}
    queue = list(outside)
    while queue:
        for near in squares.around(at := queue.pop(), squares.SIDEWAYS):
            if near in field.tiles and near not in outside and edges.between(at, near) not in field.barriers:
                outside.add(near)
                queue.append(near)
    return frozenset(field.tiles.keys() - outside)


@sprite
def track(row: int, cell: int) -> Image.Image:
    """Return a square of a Maglev line. Row 0 is beside the platform, and row 1 has the rail."""
    sketch = Sketch(cell)
    sketch.box((0, 0, 1, 1), "#262b33")
    sketch.box((0.35, 0, 0.65, 1), "#383e48")
    if row == 0:
        sketch.box((0, 0, 1, 0.2), HAZARD)
        sketch.box((0, 0.2, 1, 0.32), PAPER)
    elif row == 1:
        sketch.box((0, 0.15, 1, 0.7), "#69727e")
        sketch.box((0, 0.36, 1, 0.48), "#6fe3ff")
    return sketch.finish()


def _boulder(sketch: Sketch, at: Point, radius: float, colour: str, look: int) -> None:
    rng = random.Random(look)
    corners = [(step * tau / 7 + look, rng.uniform(0.85, 1)) for step in range(7)]
    for fill, scale, lift in ((PAPER, 1.12, 0), (darker(colour, 0.35), 1, 0), (colour, 0.75, radius / 5)):
        reach = radius * scale
        sketch.shape(
            [(at[0] + cos(a) * r * reach, at[1] + sin(a) * r * reach - lift) for a, r in corners], fill
        )


def _rubble(sketch: Sketch, theme: Theme, look: int) -> None:
    for at, radius in (((0.3, 0.32), 0.22), ((0.72, 0.45), 0.2), ((0.42, 0.74), 0.2)):
        _boulder(sketch, at, radius, theme.barrels[look % 2], look)


def _table(sketch: Sketch, theme: Theme, look: int) -> None:
    for at in ((0.14, 0.16), (0.86, 0.84)) if look % 2 else ((0.86, 0.16), (0.14, 0.84)):
        sketch.disc(at, 0.14, PAPER)
        sketch.disc(at, 0.1, theme.pipe)
    sketch.disc(MIDDLE, 0.41, PAPER)
    sketch.disc(MIDDLE, 0.36, theme.barrels[look % 2])
    sketch.disc((0.4, 0.42), 0.07, INK)
    sketch.disc((0.62, 0.6), 0.06, HAZARD)


def _bench(sketch: Sketch, theme: Theme, look: int) -> None:
    sketch.box((0.02, 0.2, 0.98, 0.82), PAPER, 0.14)
    for top in (0.26, 0.44, 0.62):
        sketch.box((0.08, top, 0.92, top + 0.14), theme.barrels[0], 0.06)


def _conveyor(sketch: Sketch, theme: Theme, look: int) -> None:
    sketch.box((0.04, 0, 0.96, 1), PAPER)
    sketch.box((0.09, 0, 0.91, 1), theme.wall)
    sketch.box((0.2, 0, 0.8, 1), darker(theme.wall, 0.75))
    if look % 2:
        sketch.bevel((0.28, 0.26, 0.72, 0.7), theme.barrels[0])
    else:
        sketch.line([(0.32, 0.35), (0.5, 0.6), (0.68, 0.35)], theme.wall, 0.07)


def _block(sketch: Sketch, colour: str) -> None:
    sketch.box((0, 0, 1, 1), PAPER)
    sketch.box((0.04, 0.7, 0.96, 0.95), darker(colour, 0.5))
    sketch.bevel((0.04, 0.04, 0.96, 0.74), colour, 0.05, 0.35)


def _counter(sketch: Sketch, theme: Theme, look: int) -> None:
    _block(sketch, theme.crates[0])
    sketch.line([(0.04, 0.68), (0.96, 0.68)], HAZARD, 0.05)
    for bottle in range(look):
        sketch.disc((0.25 + bottle / 4, 0.3 + bottle % 2 / 8), 0.08, theme.lamps[bottle])


def _machine(sketch: Sketch, theme: Theme, look: int) -> None:
    _block(sketch, theme.crates[0])
    if look % 2:
        sketch.disc((0.5, 0.39), 0.26, PAPER)
        sketch.arc((0.5, 0.39), 0.19, theme.wall, 0.07)
    else:
        for x in (0.2, 0.43, 0.66):
            sketch.box((x, 0.18, x + 0.14, 0.6), "#ff9a3c", 0.04)


def _rock(sketch: Sketch, theme: Theme, look: int) -> None:
    _boulder(sketch, MIDDLE, 0.48, theme.crates[look % 2], look)


PROPS: dict[str, Callable[[Sketch, Theme, int], None]] = {
    "rubble": _rubble,
    "table": _table,
    "bench": _bench,
    "conveyor": _conveyor,
    "counter": _counter,
    "machine": _machine,
    "rock": _rock,
}


@sprite
def prop(kind: str, theme: Theme, look: int, cell: int) -> Image.Image:
    sketch = Sketch(cell)
    PROPS[kind](sketch, theme, look)
    return sketch.weathered(theme.stain, look, 0.2)


@sprite
def rock_wall(theme: Theme, open_sides: tuple[bool, ...], look: int, cell: int) -> Image.Image:
    """Return a square of solid rock, with boulders along the sides that face a passage."""
    sketch = Sketch(cell)
    sketch.box((0, 0, 1, 1), darker(theme.wall, 0.8))
    for (dx, dy), is_open in zip(squares.SIDEWAYS, open_sides, strict=True):
        for number, along in enumerate((0.2, 0.52, 0.82) if is_open else ()):
            at = (0.5 + 0.32 * dx, along) if dx else (along, 0.5 + 0.32 * dy)
            _boulder(sketch, at, 0.24, darker(theme.wall, 0.2 + 0.1 * ((number + look) % 3)), look + number)
    return sketch.finish()
