"""Drawing the ground of a battlefield, which changes seldom and so is drawn once."""

from functools import lru_cache
from math import inf
from typing import get_args

from PIL import Image, ImageColor, ImageDraw

from bot.games.underhive.battles.field import inks
from bot.games.underhive.battles.field.inks import INK, PAPER
from bot.ui.pictures import SCALE, font
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import Field, Tile
from rules.underhive.battle.field.liquids import Current, River
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import terrain_of

CELL = 28
MARGIN = 26
# The floor is chequered in blocks of a usual move, which helps the eye along a row.
BLOCK = 4
# The height of the strip that says what the squares are. The last sign stands for gas.
LEGEND = 40
SIGNS = {"#": "wall", "o": "cover 5+", "X": "cover 4+", "H": "ladder", "1": "higher", ".": "gas"}
FLOORS = ("#383c44", "#666d7a", "#959dab")
WALL, CRATE, DECK, RUNG, GAS = "#08090b", "#b3a48a", "#7d6a55", "#f2d16b", "#d7e04a"
LIQUIDS = {
    "harmless": "#2f6f9f",
    "boiling": "#5aa9c4",
    "sewage": "#66701c",
    "chemical": "#2f9e57",
    "boiling_chemical": "#49c29a",
    "burning_sewage": "#a8481c",
}

Box = tuple[float, float, float, float]


def centre(square: Square) -> tuple[int, int]:
    return MARGIN + square[0] * CELL + CELL // 2, MARGIN + square[1] * CELL + CELL // 2


def _box(square: Square, inset: float = 0) -> Box:
    (x, y), half = centre(square), CELL / 2 - inset
    return (x - half) * SCALE, (y - half) * SCALE, (x + half) * SCALE - 1, (y + half) * SCALE - 1


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


@lru_cache(maxsize=16)
def ground(field: Field, river: River | None) -> Image.Image:
    size = (2 * MARGIN + field.width * CELL) * SCALE, (2 * MARGIN + field.depth * CELL + LEGEND) * SCALE
    image = Image.new("RGB", size, PAPER)
    pen = ImageDraw.Draw(image)
    liquid = LIQUIDS[river.liquid if river else "harmless"]
    gas = river.gas if river else 0
    for at, tile in field.tiles.items():
        floor = liquid if tile.wet else FLOORS[tile.level]
        if tile.kind != "liquid" and (at[0] // BLOCK + at[1] // BLOCK) % 2:
            floor = mix(floor, INK, 0.06)
        pen.rectangle(_box(at), mix(floor, PAPER, 0.5))
        pen.rectangle(_box(at, 0.5), floor)
        _furnish(pen, field, at, tile)
        if (
            gas
            and terrain_of(field).from_liquid.get(at, inf) <= gas
            and tile.footing
            and tile.kind != "ladder"
        ):
            _speckle(pen, at)
        if tile.kind == "liquid" and at[0] % 3 == 1 and at[1] % 2:
            _ripple(pen, at, river, mix(liquid, INK, 0.6))
    _rulers(pen, field)
    _legend(image, gas=bool(gas))
    return inks.backdrop(image.reduce(SCALE))


def _legend(image: Image.Image, *, gas: bool) -> None:
    pen, type_size = ImageDraw.Draw(image), font(22 * SCALE)
    x, y = MARGIN * SCALE, image.height - LEGEND * SCALE // 2
    for sign, meaning in SIGNS.items():
        if gas or sign != ".":
            image.paste(_swatch(sign), (x, y - CELL * SCALE // 2))
            pen.text((x + (CELL + 6) * SCALE, y), meaning, INK, type_size, "lm")
            x += (CELL + 26) * SCALE + round(pen.textlength(meaning, type_size))


def _swatch(sign: str) -> Image.Image:
    field, start, end = Field((sign,)), MARGIN * SCALE, (MARGIN + CELL) * SCALE
    image = Image.new("RGB", (end, end), FLOORS[field.tiles[0, 0].level])
    pen = ImageDraw.Draw(image)
    _furnish(pen, field, (0, 0), field.tiles[0, 0])
    if sign == ".":
        _speckle(pen, (0, 0))
    return image.crop((start, start, end, end))


def _speckle(pen: ImageDraw.ImageDraw, at: Square) -> None:
    """Gas is dots, since a tint would pass for the liquid on a phone."""
    x, y = centre(at)
    for shift in (-CELL / 4, CELL / 4):
        pen.circle(((x + shift) * SCALE, (y + shift) * SCALE), 2 * SCALE, GAS)


def _furnish(pen: ImageDraw.ImageDraw, field: Field, at: Square, tile: Tile) -> None:
    if tile.kind == "wall":
        pen.rectangle(_box(at), WALL)
    elif tile.kind == "cover":
        heavy = tile.cover == "heavy"
        pen.rectangle(
            _box(at, 2 if heavy else 5), CRATE if heavy else mix(CRATE, PAPER, 0.8), CRATE, 3 * SCALE
        )
    elif tile.kind == "ladder":
        left, top, right, bottom = _box(at, 6)
        rungs = [(left, y, right, y) for y in (top + 4, (top + bottom) / 2, bottom - 4)]
        for stroke in ((left, top - 8, left, bottom + 8), (right, top - 8, right, bottom + 8), *rungs):
            pen.line(stroke, RUNG, 2 * SCALE)
    elif tile.kind in ("bridge", "railings", "overhang"):
        pen.rectangle(_box(at, 0.5), FLOORS[1] if tile.level else DECK)
    if tile.kind == "railings" or tile.level:
        _rim(pen, field, at, INK if tile.kind == "railings" else mix(FLOORS[tile.level], INK, 0.5))


def _rim(pen: ImageDraw.ImageDraw, field: Field, at: Square, colour: str) -> None:
    """Line the inside of each edge that has a drop beyond it."""
    (left, top, right, bottom), inset = _box(at), 1.5 * SCALE
    north_east_south_west = (
        (left, top + inset, right, top + inset),
        (right - inset, top, right - inset, bottom),
        (left, bottom - inset, right, bottom - inset),
        (left + inset, top, left + inset, bottom),
    )
    for beyond, edge in zip(squares.around(at, squares.SIDEWAYS), north_east_south_west, strict=True):
        if beyond in terrain_of(field).drops(at):
            pen.line(edge, colour, 3 * SCALE)


def _ripple(pen: ImageDraw.ImageDraw, at: Square, river: River | None, colour: str) -> None:
    """An arrowhead for each grade of current, or a wavelet on still water."""
    x, y = (each * SCALE for each in centre(at))
    strength = get_args(Current).index(river.current) if river else 0
    if not strength:
        pen.line([(x - 18, y + 4), (x - 6, y - 4), (x + 6, y + 4), (x + 18, y - 4)], colour, 2 * SCALE)
    way = -1 if river and river.flow == "west" else 1
    for arrow in range(strength):
        tip = x + way * (14 * arrow - 7 * strength + 14)
        pen.line([(tip - way * 12, y - 14), (tip, y), (tip - way * 12, y + 14)], colour, 2 * SCALE)


def _rulers(pen: ImageDraw.ImageDraw, field: Field) -> None:
    labels = {(x, y): squares.column(x) for x in range(field.width) for y in (-1, field.depth)}
    labels |= {(x, y): str(y + 1) for y in range(field.depth) for x in (-1, field.width)}
    for at, label in labels.items():
        x, y = centre(at)
        pen.text((x * SCALE, y * SCALE), label, INK, font(20 * SCALE), "mm")
