"""Telling what kind of map a file is, and making a field of it."""

import threading
from pathlib import PurePath

from bot.games.underhive.battles.drafts import backdrops, grids, uvtt
from rules import names
from rules.errors import Refusal
from rules.underhive.battle.field import playable
from rules.underhive.battle.field.layout import Field

MOST_BYTES = 10 * 2**20
VTT = (".dd2vtt", ".uvtt", ".df2vtt", ".json")
PICTURES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif")
TEXT = (".txt", ".csv", ".tsv", ".md", "")

# Each import may take most of the memory that is allowed for an upload.
_ONE_AT_A_TIME = threading.Lock()


def read(filename: str, data: bytes, size: str = "") -> tuple[Field, str]:
    """Return a playable field, and its picture if it has one. Only a picture needs a `size`."""
    suffix, picture = PurePath(filename).suffix.lower(), b""
    with _ONE_AT_A_TIME:
        if suffix in VTT or (suffix in TEXT and b'"resolution"' in data):
            field, picture = uvtt.read(data)
        elif suffix in PICTURES:
            width, depth = backdrops.size_given(size, filename)
            if not data:
                raise Refusal("That file is empty. Send the picture again.")
            field, picture = Field(("." * width,) * depth), data
        elif suffix in TEXT:
            field = grids.read(_text(data))
        else:
            raise Refusal(
                f"A {suffix[:20]} file is not a map that can be read. Send a Universal VTT export (.dd2vtt, "
                ".uvtt or .df2vtt), a PNG, JPEG or WebP picture, or a text grid."
            )
        field = playable.with_starts(field)
        playable.require_playable(field)
        return field, backdrops.shrink(picture, field.width, field.depth) if picture else ""


def _text(data: bytes) -> str:
    if len(data) > grids.MOST_BYTES:
        raise Refusal(f"A text grid can be up to {grids.MOST_BYTES // 2**10} KB. Is that file really one?")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. Save it as UTF-8, or paste the grid.") from None


def name_from(filename: str) -> str:
    stem = names.tidy(PurePath(filename).stem.replace("_", " "))[: names.LONGEST]
    return stem if names.fold(stem) else "New field"
