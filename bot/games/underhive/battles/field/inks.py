"""One palette for a whole picture: its first half for what is pasted on, and its second for the ground.

Choosing a palette is most of the cost of a PNG, so each part is given its colours once, as it is drawn.
"""

from functools import cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageColor

from bot.ui.pictures import COLOURS

HALF = 128
PAPER, INK = "#16181c", "#e8e8e8"
RED, GOLD = "#ff4040", "#ffd700"
FUMES = {"smoke": "#d0d0d0", "gas": "#b6e03a", "plasma": "#c58bff"}


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image


@cache
def _inks() -> Image.Image:
    """Each colour in eight shades down to black, which is what lettering needs, and some finer greys."""
    hues = [ImageColor.getrgb(each) for each in (*COLOURS, RED, GOLD, *FUMES.values())]
    shades = [round(part * step / 8) for hue in hues for step in range(8, 0, -1) for part in hue]
    greys = [grey for grey in (0, 16, 44, 76, 108, 140, 172, 232) for _ in range(3)]
    palette = Image.new("P", (1, 1))
    palette.putpalette([*shades, *greys, *ImageColor.getrgb(PAPER), *[0] * 3 * HALF][: 3 * HALF])
    return palette


def shade(side: int) -> int:
    """Return the index of a side's colour, a little darkened."""
    return 8 * (side % len(COLOURS)) + 2


def inked(image: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=_inks(), dither=Image.Dither.NONE)


def sprite(image: Image.Image, *, sheer: bool = False) -> Sprite:
    """A palette can't blend, so a `sheer` sprite covers only every other pixel."""
    mask = image.getchannel("A").convert("1", dither=Image.Dither.NONE)
    if sheer:
        mask = ImageChops.logical_and(mask, Image.new("L", image.size, 110).convert("1"))
    return Sprite(inked(image), mask)


def backdrop(image: Image.Image) -> Image.Image:
    """Return the ground drawn in its own colours, in the second half of the palette."""
    own = image.quantize(HALF, Image.Quantize.FASTOCTREE)
    moved = own.point(lambda index: index + HALF)
    moved.putpalette([*(_inks().getpalette() or ()), *(own.getpalette() or ())[: 3 * HALF]])
    return moved
