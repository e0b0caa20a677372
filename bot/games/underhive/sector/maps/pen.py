"""Smooth shapes and lettering, pasted from a cache. Measures are in pixels of the finished picture."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.runtime.threads import give_way
from bot.ui.pictures import COLOURS, font, image_cache, legible
from rules.underhive.sector.maps.known_map import KnownGang

Point = tuple[float, float]

NIGHT, INK, CHALK, FAINT = "#0f1113", "#08090a", "#f4efe4", "#a9aca8"
ALARM, CAUTION, BRASS = "#ff4533", "#ffcc00", "#ecc98a"
RAILS = ("#e6e6e6", "#e8b878", "#8fc4e8", "#9fd69a", "#e0a0c8", "#b07cf0")
# Shapes are drawn at this many times their size, and shrunk to smooth their edges.
OVERSAMPLE = 3

sprite = image_cache(megabytes=12)


class Box(NamedTuple):
    """A rectangle, by its centre and size."""

    x: float
    y: float
    width: float
    height: float

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def edges(self) -> tuple[int, int, int, int]:
        x, y, width, height = self
        return round(x - width / 2), round(y - height / 2), round(x + width / 2), round(y + height / 2)


def corners(radius: float) -> list[Point]:
    """Return a hex's corners around the origin, clockwise from the left end of its top side."""
    angles = (math.radians(60 * side - 120) for side in range(6))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def colour(gang: KnownGang) -> str:
    return "#2b3038" if gang.force else COLOURS[gang.colour % len(COLOURS)]


def ink_on(gang: KnownGang) -> str:
    return CHALK if gang.force or colour(gang) == COLOURS[4] else INK


class Stencil:
    """A mask to draw on, with the origin at its centre."""

    def __init__(self, width: float, height: float, scale: int = OVERSAMPLE) -> None:
        self._scale = scale
        self._image = Image.new("L", (2 * math.ceil(width / 2) * scale, 2 * math.ceil(height / 2) * scale))
        self._draw = ImageDraw.Draw(self._image)

    def _placed(self, points: Sequence[Point]) -> list[Point]:
        width, height = self._image.size
        return [(x * self._scale + width / 2, y * self._scale + height / 2) for x, y in points]

    def polygon(self, points: Sequence[Point], shade: int = 255) -> None:
        self._draw.polygon(self._placed(points), shade)

    def disc(self, at: Point, radius: float, shade: int = 255) -> None:
        self._draw.circle(self._placed([at])[0], radius * self._scale, shade)

    def line(self, points: Sequence[Point], width: float, shade: int = 255) -> None:
        self._draw.line(self._placed(points), shade, max(1, round(width * self._scale)))
        for point in points:
            self.disc(point, width / 2, shade)

    def mask(self) -> Image.Image:
        return self._image.reduce(self._scale)


@sprite
def _lettering(text: str, size: int, halo: int) -> Image.Image:
    face, text = font(size), legible(text)
    mask = Image.new("L", (math.ceil(face.getlength(text)) + 2 + 2 * halo, size * 3 // 2 + 2 * halo))
    ImageDraw.Draw(mask).text((1 + halo, mask.height // 2), text, 255, face, "lm", stroke_width=halo)
    return mask


@sprite
def _pill(width: int, height: int) -> Image.Image:
    stencil, reach = Stencil(width + 2, height + 2), max(0, width - height) / 2
    stencil.line([(-reach, 0), (reach, 0)], height)
    return stencil.mask()


@sprite
def hexagon(radius: int, shade: int) -> Image.Image:
    stencil = Stencil(2 * radius + 2, 2 * radius + 2)
    stencil.polygon(corners(radius), shade)
    return stencil.mask()


class Pen:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width, height), NIGHT)

    def stamp(self, at: Point, mask: Image.Image, fill: str | Image.Image) -> None:
        """Paint through a mask that is centred on a point."""
        give_way()
        self.image.paste(fill, (round(at[0]) - mask.width // 2, round(at[1]) - mask.height // 2), mask)

    def pill(self, box: Box, fill: str) -> None:
        """Draw a pill with a dark rim. With equal sides it is a disc."""
        rim = max(2, round(box.height / 7))
        self.stamp(box.at, _pill(round(box.width), round(box.height)), INK)
        self.stamp(box.at, _pill(max(1, round(box.width) - rim), max(1, round(box.height) - rim)), fill)

    def text(self, at: Point, text: str, size: float, fill: str) -> None:
        self.stamp(at, _lettering(text, max(1, round(size)), 0), fill)

    def write(self, box: Box, text: str, fill: str, *, halo: bool = False, left: bool = False) -> None:
        """Write one line at the box's height, or smaller if it would otherwise be too wide."""
        size = max(1, int(box.height))
        while size > 1 and (width := _lettering(text, size, 0).width) > box.width:
            size = max(1, min(size - 1, int(size * box.width / width)))
        mask = _lettering(text, size, 0)
        at = (box.x - (box.width - mask.width) / 2, box.y) if left else box.at
        if halo:
            self.stamp(at, _lettering(text, size, max(1, size // 10)), INK)
        self.stamp(at, mask, fill)
