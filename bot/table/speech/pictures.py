"""From an uploaded photo to a portrait that is small enough to keep."""

import base64
import io

from PIL import Image, ImageOps

from rules.errors import Refusal

MOST_BYTES = 10 * 2**20
MOST_PIXELS = 50_000_000
SIDE = 256


def shrunk(picture: bytes) -> str:
    """Only the pixels are kept, and not where or when a phone says that they were taken."""
    try:
        image = Image.open(io.BytesIO(picture), formats=("PNG", "JPEG", "WEBP", "GIF"))
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image.thumbnail((SIDE, SIDE))
        saved = io.BytesIO()
        ImageOps.exif_transpose(image).convert("RGBA").save(saved, "WEBP", quality=75)
    except Image.DecompressionBombError:
        raise Refusal(
            f"A picture can have up to {MOST_PIXELS // 10**6} megapixels. Send a smaller one."
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal("That file can't be read as a picture. Send a PNG, JPEG, WebP or GIF.") from None
    return base64.b64encode(saved.getvalue()).decode()
