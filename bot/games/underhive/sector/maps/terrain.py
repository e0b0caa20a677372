"""The floor of each kind of hex, and the patterns, borders and tracks that are laid on it."""

import math
import random

from PIL import Image, ImageChops, ImageDraw, ImageOps

from bot.games.underhive.sector.maps.pen import Point, Stencil, corners, hexagon, sprite
from rules.underhive.sector.maps.known_map import KnownHex

VARIANTS = 7
# The darkest and lightest colour of each floor.
FLOORS = {
    "waste": ("#0e1113", "#55544c"),
    "neutral": ("#2a241c", "#83725a"),
    "town": ("#3d2810", "#b07f3c"),
    "river": ("#08221f", "#2c8068"),
    "hazard": ("#17130a", "#7a6410"),
}


def floor_of(here: KnownHex) -> str:
    """Choose a floor from public facts alone, so that it never hints at an unscouted territory."""
    if here.hazard:
        return "hazard"
    if here.river:
        return "river"
    return {"blank": "waste", "station": "waste", "town": "town"}.get(here.ground, "neutral")


@sprite
def floor(kind: str, variant: int, radius: int) -> Image.Image:
    """Return stained metal, the size of a hex's mask, with plates, pipes, a grating or rubble."""
    rng, size = random.Random(variant), hexagon(radius, 255).width
    stains, grain = (
        Image.frombytes("L", (cells, cells), rng.randbytes(cells**2)).resize(
            (size, size), Image.Resampling.BICUBIC
        )
        for cells in (5, 26)
    )
    grey = Image.blend(stains, grain, 0.35).point(lambda shade: 60 + shade * 2 // 5)
    _add_details(ImageDraw.Draw(grey), kind, variant, size, rng)
    draw, rim = ImageDraw.Draw(grey), [(x + size / 2, y + size / 2) for x, y in corners(radius - 1)]
    draw.line([rim[5], *rim[:2]], 175, max(2, radius // 16))
    draw.line(rim[2:5], 30, max(2, radius // 12))
    return ImageOps.colorize(grey, *FLOORS[kind])


def _add_details(draw: ImageDraw.ImageDraw, kind: str, variant: int, size: int, rng: random.Random) -> None:
    unit = size / 20
    thin = max(1, round(unit / 4))
    if kind == "hazard":
        for step in range(-20, 20, 6):
            draw.line([(step * unit, size), (step * unit + size, 0)], 255, round(2 * unit))
    elif kind == "river":
        for row in range(3, 19, 3):
            draw.line([(x * unit, (row + math.sin(x + row) / 2) * unit) for x in range(21)], 180, thin)
    elif kind != "waste" or variant < 2:
        for row in range(0, 20, 5):
            draw.line([(0, row * unit), (size, row * unit)], 55, thin)
            for column in range(rng.randrange(7), 20, 7):
                draw.line([(column * unit, row * unit), (column * unit, (row + 5) * unit)], 55, thin)
                draw.circle(((column + 1) * unit, (row + 1) * unit), thin, 170)
    elif variant < 4:
        start, end = (rng.uniform(8, 16) * unit for _ in range(2))
        for drop, width, shade in ((0.5, 2.2, 45), (0, 1.7, 120), (-0.4, 0.4, 170)):
            draw.line([(0, start + drop * unit), (size, end + drop * unit)], shade, math.ceil(width * unit))
    elif variant == 4:
        for column in range(6, 15, 2):
            draw.line([(column * unit, 9 * unit), (column * unit, 15 * unit)], 50, math.ceil(unit * 0.8))
    else:
        for _ in range(12):
            at, width = (rng.uniform(0, size), rng.uniform(0, size)), rng.uniform(0.5, 1.3) * unit
            for drop, shade in ((unit / 2, 45), (0, 145)):
                draw.regular_polygon((at[0], at[1] + drop, width), 5, variant * 20, shade)


@sprite
def tint(radius: int, hatching: int) -> Image.Image:
    """Return the mask that tints a gang's hex. As the eight colours repeat, it is striped and then dotted."""
    whole = hexagon(radius - 1, 72)
    pattern, step = Stencil(*whole.size), radius / 2
    pattern.polygon(corners(2 * radius))
    for across in range(-4, 5):
        if hatching == 1:
            pattern.line([(across * step - radius, radius), (across * step + radius, -radius)], step / 3, 120)
        elif hatching == 2:
            for down in range(-2, 3):
                pattern.disc(((across + down / 2) * step, down * step), step / 3.4, 100)
    return ImageChops.multiply(whole, pattern.mask())


@sprite
def border(radius: int, sides: tuple[int, ...]) -> Image.Image:
    """Return a band inside some of a hex's sides, which are counted clockwise from north."""
    whole = hexagon(radius + 1, 255)
    stencil, points = Stencil(*whole.size, scale=2), corners(radius)
    for width, shade in ((0.55, 45), (0.21, 255)):
        for side in sides:
            stencil.line([points[side], points[(side + 1) % 6]], radius * width, shade)
    return ImageChops.multiply(whole, stencil.mask())


@sprite
def claim(radius: int, whole: bool) -> Image.Image:
    """Return a rim, broken in the middle of each side unless it is whole."""
    stencil, points = Stencil(2 * radius, 2 * radius), corners(radius * 0.9)
    stencil.line([*points, points[0]], radius * 0.08)
    if not whole:
        for (x, y), (next_x, next_y) in zip(points, [*points[1:], points[0]], strict=True):
            stencil.disc(((x + next_x) / 2, (y + next_y) / 2), radius * 0.2, 0)
    return stencil.mask()


@sprite
def track(across: int, down: int, width: float) -> Image.Image:
    stencil = Stencil(abs(across) + width + 2, abs(down) + width + 2, scale=2)
    stencil.line([(-across / 2, -down / 2), (across / 2, down / 2)], width)
    return stencil.mask()


@sprite
def arrow(across: int, down: int, radius: int, rim: float) -> Image.Image:
    """Return a tapering arrow between two hexes' centres. It keeps to one side of what is written there."""
    length = math.hypot(across, down)
    cos, sin = across / length, down / length
    aside = radius * (0.42 if across == 0 else 0)
    tail, tip, head = radius * 0.5 - length / 2, length / 2 - radius * 0.48, radius * 0.38
    half = [(tail, radius * 0.025), (tip - head, radius * 0.075), (tip - head, radius * 0.21)]
    outline = [*half, (tip, 0), *((x, -y) for x, y in reversed(half))]
    points: list[Point] = [(x * cos - (y + aside) * sin, x * sin + (y + aside) * cos) for x, y in outline]
    stencil = Stencil(abs(across) + 1.5 * radius, abs(down) + radius, scale=2)
    stencil.polygon(points)
    if rim:
        stencil.line([*points, points[0]], rim)
    return stencil.mask()
