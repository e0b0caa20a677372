"""Coarse maps of lamplight, shadows and gas, which are stretched over the ground."""

import random
from collections.abc import Callable
from itertools import product
from math import inf

from PIL import Image, ImageChops, ImageFilter

from bot.games.underhive.battles.field.art.sketch import noise, seamless_noise
from bot.games.underhive.battles.field.art.themes import Theme
from bot.ui.pictures import image_cache
from rules.underhive.battle.field.layout import LEVELS, TILES, Field, Tile
from rules.underhive.battle.field.terrain import terrain_of

# Pixels to a square.
DETAIL = 5
# Squares between one lamp and the next.
LAMP_SPACING = 8
# The floor and its lamps repeat after this many squares, and so are drawn once for every field.
REPEAT = 16

_cached = image_cache(megabytes=2)


def _plot(field: Field, levels: bytes) -> Image.Image:
    """Return a grey map, from a level for each square in reading order."""
    dots = Image.frombytes("L", (field.width, field.depth), levels)
    return dots.resize((field.width * DETAIL, field.depth * DETAIL), Image.Resampling.NEAREST)


def _plot_tiles(field: Field, level: Callable[[Tile], int]) -> Image.Image:
    levels = bytes.maketrans("".join(TILES).encode(), bytes(map(level, TILES.values())))
    return _plot(field, "".join(field.rows).encode().translate(levels))


def lamplight(theme: Theme, cell: int) -> Image.Image:
    """Return what a repeat of the floor is multiplied by. It is cut from nine, so that its edges meet."""
    side, reach, rng = REPEAT * DETAIL, 13 * DETAIL, random.Random(theme.floor)
    image = Image.new("RGB", (3 * side, 3 * side), theme.gloom)
    corners = list(product((0, side, 2 * side), repeat=2))
    pool = Image.radial_gradient("L").point(lambda level: 300 * max(0, 1 - level / 181) ** 1.3)
    pool = pool.resize((reach, reach))
    for plot in product(range(0, REPEAT, LAMP_SPACING), repeat=2):
        left, top = ((each + rng.randrange(LAMP_SPACING)) * DETAIL - reach // 2 for each in plot)
        colour = rng.choice(theme.lamps)
        for x, y in corners:
            image.paste(colour, (left + x, top + y), pool)
    grime = seamless_noise((side, side), (REPEAT // 2, REPEAT // 2), 1)
    grime = grime.point(lambda level: max(0, level - 150) * 1.2)
    for x, y in corners:
        image.paste(theme.stain, (x, y), grime)
    return image.resize((REPEAT * cell,) * 2, Image.Resampling.BILINEAR, (side, side, 2 * side, 2 * side))


@_cached
def shadows(field: Field) -> Image.Image:
    """Return how deep a shadow lies on the ground. Whatever is higher casts one, to the south-east."""
    heights = _plot_tiles(field, lambda tile: 80 * (LEVELS if tile.kind == "wall" else tile.level))
    cast = heights.crop((-2, -3, heights.width - 2, heights.height - 3))
    shadow = ImageChops.subtract(ImageChops.lighter(cast, heights.filter(ImageFilter.BoxBlur(2))), heights)
    return shadow.point(lambda level: min(175, 2 * level)).filter(ImageFilter.BoxBlur(0.6))


@_cached
def gas(field: Field, metres: int) -> Image.Image:
    """Return how thickly gas lies on each square within so many metres of liquid."""
    near = terrain_of(field).from_liquid
    area = _plot(field, bytes(255 if near.get(at, inf) <= metres else 0 for at in field.tiles))
    wisps = noise(area.size, (field.width, field.depth * 2), 3).point(lambda level: 14 + level * level / 750)
    rim = ImageChops.subtract(area, area.filter(ImageFilter.MinFilter(3)), scale=2.5)
    return ImageChops.add(ImageChops.multiply(area, wisps), rim)
