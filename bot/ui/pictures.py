"""What every picture shares. Shapes are drawn at twice their size, and shrunk to smooth their edges."""

import io
from functools import cache, lru_cache
from importlib.resources import files

from anyascii import anyascii
from PIL import Image, ImageFont

SCALE = 2

# Okabe and Ito's set, which colour-blind readers can tell apart.
COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7", "#ffffff")


def side_colour(place: int) -> str:
    """Return the colour of a battle's side, by its place in `Battle.sides`, as "#rrggbb"."""
    return COLOURS[place % len(COLOURS)]


@cache
def font(size: int, weight: str = "Semibold") -> ImageFont.FreeTypeFont:
    """Pillow's own font lacks accents. This one has Latin, Greek and Cyrillic."""
    return ImageFont.truetype(
        str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"), size
    )


def legible(text: str) -> str:
    """Spell out in Latin letters whatever the font would draw as a box."""
    return text if text.isascii() else "".join(map(_drawable, text))


@lru_cache(maxsize=4096)
def _drawable(sign: str) -> str:
    drawn, box = (bytes(font(24).getmask(each)) for each in (sign, "\uffff"))
    return anyascii(sign) if drawn == box else sign


def png(image: Image.Image) -> bytes:
    """Shrink an RGB image that was drawn at SCALE, and save it with a palette."""
    saved = io.BytesIO()
    image.reduce(SCALE).quantize(method=Image.Quantize.FASTOCTREE).save(saved, "PNG", compress_level=3)
    return saved.getvalue()
