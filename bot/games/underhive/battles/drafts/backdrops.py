"""From an uploaded map to a picture that is small enough to keep, in a bounded amount of memory."""

import base64
import re
from math import sqrt

from PIL import ExifTags, Image, ImageOps

from bot.features.speech.pictures import opened
from bot.runtime.threads import give_way
from bot.ui.pictures import encoded
from rules.errors import Refusal
from rules.underhive.battle.field import playable

# The most bytes of a stored picture. Each unsent post of a battle holds a copy.
MOST_KEPT = 120 * 2**10
PIXELS_PER_SQUARE, MOST_PIXELS = 40, 1_200_000
# Less than a portrait gets, since a Universal VTT file is held along with the picture that was in it.
DECODER_BYTES = 48_000_000
# How much wider than deep, or deeper than wide, a square of the picture may be.
MOST_STRETCH = 1.15

_SIZE = re.compile(r"(?<!\d)(\d{1,3})\s*(?:x|×|\*|by|,|\s)\s*(\d{1,3})(?!\d)", re.IGNORECASE)
_SIZE_IN_A_NAME = re.compile(r"(?<!\d)(\d{1,2}) ?[x×] ?(\d{1,2})(?!\d)", re.IGNORECASE)
# The rows of the upload that are scaled at a time.
_STRIP = 64
_SIDEWAYS = (5, 6, 7, 8)


def size_given(typed: str, filename: str) -> tuple[int, int]:
    """Return the squares across and down. Maps often have them in their file names."""
    found = _SIZE.fullmatch(typed.strip()) if typed else _SIZE_IN_A_NAME.search(filename)
    if found is None:
        raise Refusal("A picture needs its size in squares, across and then down, such as size:24x30.")
    playable.require_size(width := int(found[1]), depth := int(found[2]))
    return width, depth


def shrink(picture: bytes, width: int, depth: int) -> str:
    """Return a WebP in base 64, for a field of so many squares. Only the pixels are kept."""
    small = _upright(picture, width, depth)
    while len(saved := encoded(small, "WEBP", quality=60, method=2)) > MOST_KEPT:
        share = 0.95 * sqrt(MOST_KEPT / len(saved))
        small = small.resize((round(small.width * share), round(small.height * share)))
    return base64.b64encode(saved).decode()


def is_kept(backdrop: str) -> bool:
    """Return whether this is a picture that `shrink` could have made."""
    try:
        data = base64.b64decode(backdrop, validate=True)
        with opened(data) as image:
            small = len(data) <= MOST_KEPT and image.width * image.height <= 1.1 * MOST_PIXELS
            return small and image.format == "WEBP" and image.load() is not None
    except (ValueError, Refusal):
        return False


def _upright(picture: bytes, width: int, depth: int) -> Image.Image:
    """Return a small copy, so that the full-size one is freed before anything is encoded."""
    scale = min(PIXELS_PER_SQUARE, sqrt(MOST_PIXELS / (width * depth)))
    size = round(width * scale), round(depth * scale)
    with opened(picture, DECODER_BYTES) as image:
        exif = image.getexif()
        turned = exif.get(ExifTags.Base.Orientation) in _SIDEWAYS
        _require_shape(image.size[::-1] if turned else image.size, width, depth)
        small = _scaled(image, size[::-1] if turned else size)
        small.getexif()[ExifTags.Base.Orientation] = exif.get(ExifTags.Base.Orientation, 1)
        return ImageOps.exif_transpose(small)


def _require_shape(pixels: tuple[int, ...], width: int, depth: int) -> None:
    stretch = pixels[0] * depth / (pixels[1] * width)
    if max(stretch, 1 / stretch) > MOST_STRETCH:
        raise Refusal(
            f"That picture is {pixels[0]} by {pixels[1]} pixels, which is not the shape of {width} by "
            f"{depth} squares. At {width} across, it would be {round(width * pixels[1] / pixels[0])} down."
        )


def _scaled(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Return an RGB copy of this size, made in strips, since converting it whole takes a full-size copy."""
    image.draft(None, size)
    small, step = Image.new("RGB", size), image.height / size[1]
    most_rows = max(1, int(_STRIP / step))
    for top in range(0, size[1], most_rows):
        give_way()
        rows = min(most_rows, size[1] - top)
        first = min(int(top * step), image.height - 1)
        strip = image.crop((0, first, image.width, max(first + 1, round((top + rows) * step))))
        strip = strip.convert("RGBA").resize((size[0], rows), Image.Resampling.HAMMING)
        small.paste(strip, (0, top), strip)
    return small
