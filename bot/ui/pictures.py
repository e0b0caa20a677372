"""What every picture shares."""

import base64
import io
import threading
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from tempfile import TemporaryFile
from typing import Any, ParamSpec

from anyascii import anyascii
from cachetools import LRUCache, cached
from PIL import Image, ImageFont

P = ParamSpec("P")

# Okabe and Ito's set, which colour-blind readers can tell apart.
COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7", "#ffffff")
_MANY_PIXELS = 1_000_000


def _bytes_held(image: Image.Image) -> int:
    """Estimate an image's memory: four bytes a coloured pixel, and a constant for the objects round it."""
    return image.width * image.height * (1 if image.mode == "L" else 4) + 1000


def image_cache(megabytes: int) -> Callable[[Callable[P, Image.Image]], Callable[P, Image.Image]]:
    """Return a decorator whose functions share one cache. Callers must not change the images."""
    images: LRUCache[Any, Image.Image] = LRUCache(megabytes * 2**20, _bytes_held)
    lock = threading.Lock()

    def decorate(draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        return cached(images, lambda *args, **named: (draw, *args, *named.items()), lock)(draw)

    return decorate


def side_colour(place: int) -> str:
    """Return the colour of a battle's side, by its place in `Battle.sides`, as "#rrggbb"."""
    return COLOURS[place % len(COLOURS)]


@cache
def font(size: int, weight: str = "Semibold") -> ImageFont.FreeTypeFont:
    """Load Source Sans Pro, which has Latin, Greek and Cyrillic. Pillow's own font lacks accents."""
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


def encoded(image: Image.Image, format: str, **options: Any) -> bytes:
    """Return an image as a file's bytes."""
    # Pillow lets other threads run while it writes only to a real file, so a large picture goes to one.
    with TemporaryFile() if image.width * image.height > _MANY_PIXELS else io.BytesIO() as saved:
        image.save(saved, format, **options)
        saved.seek(0)
        return saved.read()


def stored(image: Image.Image, **options: Any) -> str:
    """Return a picture as records keep it: a WebP in base 64."""
    return base64.b64encode(encoded(image, "WEBP", **options)).decode()


def open_stored(picture: str) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(picture)), formats=("WEBP",))
