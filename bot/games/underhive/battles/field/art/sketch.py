"""Drawing small smooth pictures in units of one square."""

import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from PIL import Image, ImageChops, ImageColor, ImageDraw

from bot.ui.pictures import font, image_cache

Point = tuple[float, float]
Box = tuple[float, float, float, float]

OVERSAMPLE = 3


sprite = image_cache(megabytes=18)


@lru_cache(maxsize=1024)
def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def darker(colour: str, share: float) -> str:
    return mix(colour, "#000000", share)


def lighter(colour: str, share: float) -> str:
    return mix(colour, "#ffffff", share)


def noise(size: tuple[int, int], blobs: tuple[int, int], seed: int) -> Image.Image:
    """Return smooth grey noise, with so many blobs across and down. A seed always gives the same."""
    dots = Image.frombytes("L", blobs, random.Random(seed).randbytes(blobs[0] * blobs[1]))
    return dots.resize(size, Image.Resampling.BICUBIC)


def seamless_noise(size: tuple[int, int], blobs: tuple[int, int], seed: int) -> Image.Image:
    """Return noise whose opposite edges meet."""
    (across, down), dots = blobs, noise(blobs, blobs, seed)
    nine = Image.new("L", (3 * across, 3 * down))
    for x, y in product(range(3), repeat=2):
        nine.paste(dots, (x * across, y * down))
    return nine.resize(size, Image.Resampling.BICUBIC, (across, down, 2 * across, 2 * down))


def faded(image: Image.Image, opacity: float) -> Image.Image:
    copy = image.copy()
    copy.putalpha(image.getchannel("A").point(lambda level: level * opacity))
    return copy


def stamp(image: Image.Image, mark: Image.Image, centre: Point) -> None:
    image.paste(mark, (round(centre[0] - mark.width / 2), round(centre[1] - mark.height / 2)), mark)


class Sketch:
    """A transparent canvas on which 1 stands for `unit` pixels. Paint replaces what is under it."""

    def __init__(self, unit: int, box: Box = (0, 0, 1, 1)) -> None:
        left, top, right, bottom = box
        self._scale, self._origin = unit * OVERSAMPLE, (left, top)
        width, height = (round(side * unit) * OVERSAMPLE for side in (right - left, bottom - top))
        self._image = Image.new("RGBA", (width, height))
        self._pen = ImageDraw.Draw(self._image)

    def _pixels(self, *points: Point) -> list[Point]:
        return [((x - self._origin[0]) * self._scale, (y - self._origin[1]) * self._scale) for x, y in points]

    def _width(self, width: float) -> int:
        return max(1, round(width * self._scale))

    def box(self, box: Box, fill: str, radius: float = 0) -> None:
        self._pen.rounded_rectangle(self._pixels(box[:2], box[2:]), round(radius * self._scale), fill)

    def bevel(self, box: Box, fill: str, width: float = 0.04, relief: float = 0.25) -> None:
        """Draw a raised panel, lit from the north-west."""
        left, top, right, bottom = box
        self.box(box, darker(fill, 1.6 * relief))
        self.box((left, top, right - width, bottom - width), lighter(fill, relief / 2))
        self.box((left + width, top + width, right - width, bottom - width), fill)

    def disc(self, at: Point, radius: float, fill: str) -> None:
        self._pen.circle(self._pixels(at)[0], radius * self._scale, fill)

    def arc(self, at: Point, radius: float, colour: str, width: float, angles: Point = (0, 360)) -> None:
        corners = self._pixels((at[0] - radius, at[1] - radius), (at[0] + radius, at[1] + radius))
        self._pen.arc(corners, *angles, colour, self._width(width))

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        self._pen.line(self._pixels(*points), colour, self._width(width), "curve")

    def shape(self, points: Sequence[Point], fill: str) -> None:
        self._pen.polygon(self._pixels(*points), fill)

    def text(self, at: Point, words: str, colour: str, size: float) -> None:
        """Write centred text, in bold so that it survives being shrunk on a phone."""
        self._pen.text(self._pixels(at)[0], words, colour, font(self._width(size), "Bold"), "mm")

    def photo(self, photo: Image.Image, at: Point, radius: float) -> None:
        """Draw a square photo, cut to a circle."""
        side = self._width(2 * radius)
        scaled, mask = photo.resize((side, side), Image.Resampling.BICUBIC), Image.new("L", (side, side))
        ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), 255)
        x, y = self._pixels((at[0] - radius, at[1] - radius))[0]
        self._image.paste(scaled, (round(x), round(y)), mask)

    def finish(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLE)

    def weathered(self, stain: str, seed: int, amount: float = 0.5) -> Image.Image:
        """Finish with patches of `stain` and a fine grain."""
        clean = self.finish()
        image, size = clean.convert("RGB"), clean.size
        fine = noise(size, (size[0] // 3, size[1] // 3), seed)
        patches = Image.blend(noise(size, (5, 5), seed + 1), fine, 0.25)
        image.paste(stain, mask=patches.point(lambda level: max(0, level - 130) * 3 * amount))
        image = ImageChops.multiply(image, fine.point(lambda level: 228 + level // 9).convert("RGB"))
        image.putalpha(clean.getchannel("A"))
        return image
