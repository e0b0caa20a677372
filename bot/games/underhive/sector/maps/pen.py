"""The marks that a map and its legend are both made of. Measures are in pixels of the finished picture."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.runtime.threads import give_way
from bot.ui.pictures import COLOURS, SCALE, font, legible
from rules.underhive.sector.maps.known_map import KnownGang

Point = tuple[float, float]

NIGHT, UNKNOWN, KNOWN, NEUTRAL, TOWN = "#12151a", "#232932", "#3a4452", "#6b655c", "#a39a89"
INK, CHALK, FAINT, ALARM, WATER, CAUTION = "#0b0d10", "#f2f2f2", "#8793a3", "#ff3b30", "#7fd4e8", "#ffcc00"
RAILS = ("#ffffff", "#ffd9a0", "#b8e3ff", "#c9f2c7", "#f6c6e6", "#d9d0ff")

# The fills that need light lettering: a force's, and the deep blue.
DARK = (INK, COLOURS[4])

_CORNERS = [(math.cos(math.radians(60 * side)), math.sin(math.radians(60 * side))) for side in range(6)]


def corners(at: Point, radius: float) -> list[Point]:
    return [(at[0] + radius * x, at[1] + radius * y) for x, y in _CORNERS]


def between(one: Point, other: Point, share: float) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def colour(banner: KnownGang) -> str:
    return INK if banner.force else COLOURS[banner.colour % len(COLOURS)]


def ink_on(banner: KnownGang) -> str:
    return CHALK if colour(banner) in DARK else INK


@lru_cache(maxsize=4096)
def _lettering(text: str, size: int) -> Image.Image:
    """Rasterising is most of the cost of a map, and the same few words come up on every one."""
    face, text = font(size), legible(text)
    mask = Image.new("L", (math.ceil(face.getlength(text)) + 2, size * 3 // 2))
    ImageDraw.Draw(mask).text((1, size * 3 // 4), text, 255, face, "lm")
    return mask


class Pen:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width * SCALE, height * SCALE), NIGHT)
        self._draw = ImageDraw.Draw(self.image)

    def polygon(self, points: Sequence[Point], fill: str) -> None:
        give_way()
        self._draw.polygon([(x * SCALE, y * SCALE) for x, y in points], fill)

    def line(self, points: Sequence[Point], fill: str, width: float) -> None:
        give_way()
        scaled = [(x * SCALE, y * SCALE) for x, y in points]
        self._draw.line(scaled, fill, max(1, round(width * SCALE)), "curve" if len(points) > 2 else None)

    def box(
        self, at: Point, width: float, height: float, fill: str, rim: str | None = None, round_by: float = 0.5
    ) -> None:
        """A pill, or with equal sides a disc."""
        x, y = at
        edges = [
            round(each * SCALE) for each in (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        ]
        # Pillow fails on corners that meet, so they are kept a little apart.
        corner = max(0, int(min(width, height) * SCALE * round_by) - 2)
        self._draw.rounded_rectangle(edges, corner, fill, rim, max(2, round(height * SCALE / 12)))

    def width(self, text: str, size: float) -> float:
        return _lettering(text, round(size * SCALE)).width / SCALE

    def text(
        self, at: Point, text: str, size: float, fill: str, *, left: bool = False, room: float = 0
    ) -> None:
        """Write around a point, or from it. Text that is wider than `room` is made smaller."""
        if room and (width := self.width(text, size)) > room:
            size *= room / width
        give_way()
        mask = _lettering(text, max(1, round(size * SCALE)))
        corner = (
            round(at[0] * SCALE - (0 if left else mask.width / 2)),
            round(at[1] * SCALE - mask.height / 2),
        )
        self.image.paste(fill, corner, mask)

    def territory(self, at: Point, radius: float, banner: KnownGang) -> None:
        """There are eight colours. The next eight gangs get a dark rim, and the next a white one."""
        own = colour(banner)
        rims: tuple[list[tuple[float, str]], ...] = (
            [],
            [(0.9, INK), (0.78, own)],
            [(0.93, INK), (0.86, CHALK), (0.79, INK), (0.72, own)],
        )
        self.polygon(corners(at, radius), own)
        for share, fill in rims[banner.colour // len(COLOURS) % len(rims)]:
            self.polygon(corners(at, radius * share), fill)

    def hazard(self, at: Point, radius: float) -> None:
        for side, (one, other) in enumerate(self._sides(at, radius)):
            self.polygon([at, one, other], CAUTION if side % 2 else INK)
        self.box(at, radius * 0.7, radius * 0.7, INK, CAUTION)
        self.text(at, "!", radius * 0.6, CAUTION)

    def claim(self, at: Point, radius: float, fill: str, *, held: bool) -> None:
        """A broken rim for a claim that has just begun, and a whole one once it has lasted a turn."""
        for ink, width in ((INK, 0.2), (fill, 0.13)):
            for one, other in self._sides(at, radius * 0.88):
                gap = -0.04 if held else 0.22
                self.line([between(one, other, gap), between(other, one, gap)], ink, radius * width)

    def station(self, at: Point, radius: float) -> None:
        self.box(at, radius * 0.8, radius * 0.8, INK, CHALK)
        self.text(at, "M", radius * 0.52, CHALK)

    def badge(self, at: Point, radius: float, letter: str) -> None:
        x, y, half = *at, radius * 0.36
        self.polygon(
            [
                (x - half, y - half),
                (x + half, y - half),
                (x + half, y + half / 2),
                (x, y + half * 1.3),
                (x - half, y + half / 2),
            ],
            INK,
        )
        self.text(at, letter, radius * 0.52, CHALK)

    def river(self, at: Point, radius: float) -> None:
        wave = [
            (at[0] + radius * step / 20, at[1] + radius * 0.06 * math.sin(step * 1.05))
            for step in range(-6, 7)
        ]
        self.line(wave, INK, radius * 0.14)
        self.line(wave, WATER, radius * 0.07)

    def clash(self, at: Point, radius: float) -> None:
        spikes = ((radius * (0.24 if point % 2 else 0.42), math.pi * point / 8) for point in range(16))
        burst = [
            (at[0] + reach * math.cos(angle), at[1] + reach * math.sin(angle)) for reach, angle in spikes
        ]
        self.line([*burst, burst[0]], CHALK, radius * 0.07)
        self.polygon(burst, ALARM)

    def party(self, at: Point, height: float, banner: KnownGang, text: str) -> None:
        self.box(at, self.width(text, height * 0.8) + height * 0.7, height * 1.14, INK)
        self.box(at, self.width(text, height * 0.8) + height * 0.56, height, colour(banner), CHALK)
        self.text(at, text, height * 0.8, ink_on(banner))

    @staticmethod
    def _sides(at: Point, radius: float) -> list[tuple[Point, Point]]:
        points = corners(at, radius)
        return list(zip(points, [*points[1:], points[0]], strict=True))
