"""From an uploaded photo to a portrait that is small enough to keep, in a bounded amount of memory."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps, PngImagePlugin
from PIL.JpegImagePlugin import JpegImageFile

from bot.ui.pictures import stored
from rules.errors import Refusal

MOST_BYTES = 10 * 2**20
MOST_PIXELS = 50_000_000
LONGEST_SIDE = 20_000
SIDE = 256

# What the decoder may hold. The file, its notes and the smaller copies bring an upload to under 100 MB.
_DECODER_BYTES = 64_000_000
_BYTES_PER_PIXEL = {"PNG": 4, "GIF": 4, "WEBP": 16}
_ONE_AT_A_TIME = threading.Lock()

# A PNG's notes are compressed, and Pillow would unpack 64 MB of them.
PngImagePlugin.MAX_TEXT_MEMORY = 2 * 2**20


def shrink(picture: bytes) -> str:
    """Return a small copy of a picture, without metadata such as where and when it was taken."""
    with opened(picture) as image:
        return stored(_thumbnail(image), quality=75)


@contextmanager
def opened(picture: bytes, decoder_bytes: int = _DECODER_BYTES) -> Iterator[Image.Image]:
    """Open an upload that is small enough to decode. Any damage that the block finds becomes a refusal."""
    file = io.BytesIO(picture)
    try:
        with _ONE_AT_A_TIME, Image.open(file, formats=("PNG", "JPEG", "WEBP", "GIF")) as image:
            _require_small(image, _most_pixels(image, picture[: file.tell()], decoder_bytes))
            yield image
    except Image.DecompressionBombError:
        raise Refusal(
            f"A picture can have up to {MOST_PIXELS // 10**6} megapixels. Send a smaller one."
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal("That file can't be read as a picture. Send a PNG, JPEG, WebP or GIF.") from None


def _require_small(image: Image.Image, most: int) -> None:
    if image.width * image.height > most:
        raise Refusal(
            f"A {image.format} like that can have up to {most // 10**6} megapixels. Send a smaller one."
        )
    if max(image.size) > LONGEST_SIDE:
        raise Refusal(f"A picture can be up to {LONGEST_SIDE:,} pixels long. Crop it, and send it again.")


def _most_pixels(image: Image.Image, header: bytes, decoder_bytes: int) -> int:
    if not isinstance(image, JpegImageFile):
        # An animated PNG keeps a second canvas, to clear its first frame with.
        canvases = 2 if image.get_format_mimetype() == "image/apng" else 1  # type: ignore[attr-defined]
        return decoder_bytes // (_BYTES_PER_PIXEL[str(image.format)] * canvases)
    # The header ends with that of the first scan, whose length shows whether it has every colour.
    one_scan = header[-8 - 2 * image.layers :].startswith(b"\xff\xda") and "progressive" not in image.info
    if one_scan:
        return MOST_PIXELS
    # Any other JPEG is held whole until its last scan, at two bytes for each sample.
    samples = [max(across * down, 1) for _, across, down, _ in image.layer] or [1]
    return decoder_bytes * max(samples) // (2 * sum(samples))


def _thumbnail(image: Image.Image) -> Image.Image:
    """Return an upright RGBA copy that fits in a square of `SIDE` pixels."""
    # Scale in two steps, since smooth scaling makes a full-size copy of a transparent picture.
    scale = min(4 * SIDE / max(image.size), 1)
    width, height = (max(round(side * scale), 1) for side in image.size)
    image.draft(None, (max(width // 2, 1), max(height // 2, 1)))
    too_large = max(image.size) > 4 * SIDE
    rough = image.resize((width, height), Image.Resampling.NEAREST) if too_large else image
    small = ImageOps.exif_transpose(rough).convert("RGBA")
    small.thumbnail((SIDE, SIDE))
    return small
