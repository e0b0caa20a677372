"""The layer that fighters stand on: floor plates, liquid, bridges and gantries."""

from itertools import product
from typing import get_args

from PIL import Image, ImageChops

from bot.games.underhive.battles.field.art import furnishings
from bot.games.underhive.battles.field.art.lighting import REPEAT, lamplight
from bot.games.underhive.battles.field.art.sketch import Box, Sketch, darker, lighter, seamless_noise, sprite
from bot.games.underhive.battles.field.art.themes import HAZARD, INK, LIQUIDS, PAPER, Theme
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import Field, Tile
from rules.underhive.battle.field.liquids import Current, River
from rules.underhive.battle.field.locations import TRACK
from rules.underhive.battle.field.squares import Square

# The side of a floor plate, in squares.
PLATE = 2
PLATES = ("plain",) * 9 + ("tread",) * 4 + ("grate", "grate", "drain", "cracked", "cracked", "cables", "vent")
# How much of a square the southern face of a gantry takes.
FACE = 0.28

# North, east, south and west.
Sides = tuple[bool, ...]


def variant(square: Square, choices: int) -> int:
    """Return a number that looks random and depends on the square alone, so an edit changes nothing else."""
    return hash((square[0] * 7919, square[1] * 104729, choices)) // 7 % choices


def floor(theme: Theme, area: list[Square], cell: int) -> Image.Image:
    """Return bare floor for a rectangle of squares, which must lie within one repeat."""
    (left, top), (right, bottom) = ((x % REPEAT, y % REPEAT) for x, y in (area[0], area[-1]))
    return _lit_floor(theme, cell).crop((left * cell, top * cell, (right + 1) * cell, (bottom + 1) * cell))


def furnish(image: Image.Image, field: Field, theme: Theme, area: list[Square], cell: int) -> None:
    """Paint the floors of rooms, and a station's track."""
    rooms = furnishings.indoors(field) if field.edges else frozenset()
    for at in area:
        row = min(at[1], field.depth - 1 - at[1]) - (field.depth // 2 - TRACK)
        if at in rooms:
            image.paste(furnishings.room_floor(theme, (at[0] % 2, at[1] % 2), cell), corner(at, area, cell))
        elif theme.track and row >= 0:
            track = furnishings.track(row, cell)
            image.paste(track.rotate(180) if at[1] >= field.depth // 2 else track, corner(at, area, cell))


def paint(
    image: Image.Image, field: Field, river: River | None, theme: Theme, area: list[Square], cell: int
) -> None:
    """Paint what lies over the floor of `area`, whose first square is the image's corner."""
    for at in area:
        tile = field.tiles[at]
        if tile.wet:
            banks = tuple(not it.wet for it in neighbours(field, at))
            image.paste(_liquid(river, (at[0] % 3, at[1] % 2), banks, cell), corner(at, area, cell))
        if tile.level:
            drops = tuple(it.level < tile.level for it in neighbours(field, at))
            image.paste(_gantry(theme, tile.level, drops, cell), corner(at, area, cell))
        elif tile.kind in ("bridge", "railings"):
            drops = tuple(it.kind == "liquid" for it in neighbours(field, at))
            deck = _bridge(theme, drops, tile.kind == "railings", cell)
            image.paste(deck, corner(at, area, cell), deck)


def corner(square: Square, area: list[Square], cell: int) -> tuple[int, int]:
    return (square[0] - area[0][0]) * cell, (square[1] - area[0][1]) * cell


def neighbours(field: Field, square: Square) -> list[Tile]:
    """Return the tiles to the north, east, south and west. A tile goes on past the field's edge."""
    return [field.tiles.get(at, field.tiles[square]) for at in squares.around(square, squares.SIDEWAYS)]


def rims(sides: Sides, width: float, bottom: float = 1) -> list[Box]:
    """Return a strip along each of these sides of a square."""
    strips = (
        (0, 0, 1, width),
        (1 - width, 0, 1, bottom),
        (0, bottom - width, 1, bottom),
        (0, 0, width, bottom),
    )
    return [strip for strip, wanted in zip(strips, sides, strict=True) if wanted]


@sprite
def _lit_floor(theme: Theme, cell: int) -> Image.Image:
    plates = [_plate(theme, number, cell) for number in range(len(PLATES))]
    image = Image.new("RGB", (REPEAT * cell, REPEAT * cell))
    for x, y in product(range(0, REPEAT, PLATE), repeat=2):
        image.paste(plates[variant((x, y), len(plates))], (x * cell, y * cell))
    return ImageChops.multiply(image, lamplight(theme, cell))


def _plate(theme: Theme, number: int, cell: int) -> Image.Image:
    if theme.ground:
        return furnishings.floor_plate(theme.ground, theme.floor, theme.stain, number, cell)
    sketch, kind = Sketch(cell, (0, 0, PLATE, PLATE)), PLATES[number]
    steel = darker(theme.floor, number % 4 * 0.035)
    dark, light = darker(steel, 0.4), lighter(steel, 0.13)
    sketch.bevel((0, 0, 2, 2), steel, 0.04, 0.24)
    sketch.line([(1, 0), (1, 2)], darker(steel, 0.2), 0.03)
    sketch.line([(0, 1), (2, 1)], darker(steel, 0.2), 0.03)
    if kind == "tread":
        for row, column in product(range(7), repeat=2):
            x, y, lean = 0.25 + column / 4, 0.25 + row / 4, 0.05 if (row + column) % 2 else -0.05
            sketch.line([(x - 0.05, y - lean), (x + 0.05, y + lean)], light, 0.04)
    elif kind == "grate":
        for top in (0.2, 1.12):
            for slot in range(8):
                sketch.box((0.24 + slot * 0.2, top, 0.34 + slot * 0.2, top + 0.68), dark, 0.04)
    elif kind == "drain":
        sketch.arc((1, 1), 0.62, dark, 0.05)
        sketch.arc((1, 1), 0.55, light, 0.04)
        for y, half in ((0.7, 0.26), (0.9, 0.38), (1.1, 0.38), (1.3, 0.26)):
            sketch.line([(1 - half, y), (1 + half, y)], dark, 0.09)
    elif kind == "cracked":
        sketch.line([(0.1, 0.5), (0.5, 0.62), (0.7, 1.1), (1.2, 1.25), (1.45, 1.9)], dark, 0.03)
        sketch.line([(0.7, 1.1), (0.45, 1.4), (0.5, 1.6)], dark, 0.02)
    elif kind == "cables":
        sketch.box((0.06, 0.26, 1.94, 0.78), dark)
        for y, colour in ((0.39, darker(theme.pipe, 0.3)), (0.54, light), (0.67, steel)):
            sketch.line([(0.06, y), (1.94, y)], colour, 0.1)
        for x in (0.45, 1.45):
            sketch.bevel((x, 0.22, x + 0.14, 0.82), steel, 0.02)
    elif kind == "vent":
        for stripe in range(5):
            x = 0.2 + stripe * 0.32
            corners = [(x, 1.78), (x + 0.16, 1.78), (x + 0.34, 1.45), (x + 0.18, 1.45)]
            sketch.shape(corners, darker(HAZARD, 0.4))
    for x, y in product((0.14, 1.85), repeat=2):
        sketch.disc((x + 0.015, y + 0.015), 0.045, dark)
        sketch.disc((x, y), 0.035, light)
    return sketch.weathered(theme.stain, number).convert("RGB")


@sprite
def _swirls(colour: str, cell: int) -> Image.Image:
    """Return three squares by two of liquid, which repeat."""
    waves = seamless_noise((3 * cell, 2 * cell), (6, 8), 5)
    image = Image.new("RGB", waves.size, darker(colour, 0.3))
    image.paste(colour, mask=waves)
    crests = ImageChops.difference(waves, Image.new("L", waves.size, 170))
    image.paste(lighter(colour, 0.4), mask=crests.point(lambda level: max(0, 130 - 9 * level)))
    return image


@sprite
def _liquid(river: River | None, phase: Square, banks: Sides, cell: int) -> Image.Image:
    colour, sketch = LIQUIDS[river.liquid if river else "harmless"], Sketch(cell)
    for strip in rims(banks, 0.16):
        sketch.box(strip, lighter(colour, 0.3) + "90")
    if banks[0]:
        sketch.box((0, 0, 1, 0.26), darker(colour, 0.75))
    for strip in rims(banks, 0.07):
        sketch.box(strip, "#8b877c")
    if river and phase == (1, 1):
        strength, way = get_args(Current).index(river.current), -1 if river.flow == "west" else 1
        for arrow in range(strength):
            tip = 0.5 + way * (0.26 * arrow - 0.13 * strength + 0.24)
            back = tip - way * 0.2
            sketch.line([(back, 0.3), (tip, 0.55), (back, 0.8)], lighter(colour, 0.75), 0.09)
    x, y = phase[0] * cell, phase[1] * cell
    image, marks = _swirls(colour, cell).crop((x, y, x + cell, y + cell)), sketch.finish()
    image.paste(marks, mask=marks)
    return image


@sprite
def _gantry(theme: Theme, level: int, drops: Sides, cell: int) -> Image.Image:
    sketch, steel = Sketch(cell), darker(theme.decks[level - 1], 0.1)
    bottom = 1 - FACE if drops[2] else 1
    sketch.bevel((0, 0, 1, 1), steel, 0.04, 0.2)
    for row, column in product(range(4), repeat=2):
        x, y = 0.13 + column * 0.2, 0.13 + row * 0.2
        sketch.box((x, y, x + 0.12, y + 0.12), darker(steel, 0.42))
    if drops[2]:
        sketch.box((0, bottom, 1, 1), PAPER)
        sketch.line([(0, bottom), (0.25, 1), (0.5, bottom), (0.75, 1), (1, bottom)], darker(steel, 0.4), 0.06)
    for left, top, right, low in rims(drops, 0.13, bottom):
        sketch.box((left, top, right, low), HAZARD)
        for start in (0.125, 0.625):
            if right - left > low - top:
                sketch.box((start, top, start + 0.25, low), PAPER)
            else:
                sketch.box((left, start, right, min(start + 0.25, bottom)), PAPER)
    return sketch.weathered(theme.stain, level, 0.2).convert("RGB")


@sprite
def _bridge(theme: Theme, drops: Sides, railed: bool, cell: int) -> Image.Image:
    sketch = Sketch(cell)
    for plank in range(4):
        sketch.bevel((0, plank / 4, 1, plank / 4 + 0.22), darker(theme.decks[0], plank % 2 * 0.12), 0.025)
    for strip in rims(drops, 0.16 if railed else 0.06):
        sketch.box(strip, PAPER)
    if railed:
        for left, top, right, bottom in rims(drops, 0.1):
            sketch.box((left, top, right, bottom), HAZARD)
            sketch.disc(((left + right) / 2, (top + bottom) / 2), 0.1, INK)
    return sketch.weathered(theme.stain, 3, 0.4)
