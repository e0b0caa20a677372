"""The layer that stands on the ground: walls, cover and ladders. Each shows its top and its southern face."""

from PIL import Image

from bot.games.underhive.battles.field.art import furnishings
from bot.games.underhive.battles.field.art.ground import Sides, corner, neighbours, rims, variant
from bot.games.underhive.battles.field.art.sketch import Sketch, darker, lighter, sprite
from bot.games.underhive.battles.field.art.themes import GOLD, PAPER, Theme
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.squares import Square

# How much of a square the southern face of a wall takes.
FACE = 0.38
SHADOW = "#00000070"
_PIPE_ENDS = ((0.5, 0), (1, 0.31), (0.5, 1), (0, 0.31))


def paint(image: Image.Image, field: Field, theme: Theme, area: list[Square], cell: int) -> None:
    for at in area:
        if piece := _piece(field, theme, at, cell):
            image.paste(piece, corner(at, area, cell), piece)


def _piece(field: Field, theme: Theme, at: Square, cell: int) -> Image.Image | None:
    tile = field.tiles[at]
    if tile.kind == "wall":
        draw = furnishings.rock_wall if theme.rock else _wall
        return draw(theme, tuple(it.kind != "wall" for it in neighbours(field, at)), variant(at, 3), cell)
    if tile.kind == "ladder":
        return _ladder(cell)
    kind = {"partial": theme.partial, "heavy": theme.heavy}.get(tile.cover)
    if kind and not tile.level:
        return furnishings.prop(kind, theme, variant(at, 4), cell)
    if tile.cover == "heavy":
        return _crate(theme, variant(at, 4), cell)
    if tile.cover == "partial":
        return _barrels(theme, variant(at, 4), cell)
    return None


@sprite
def _wall(theme: Theme, open_sides: Sides, look: int, cell: int) -> Image.Image:
    sketch, bottom = Sketch(cell), 1 - FACE if open_sides[2] else 1
    sketch.box((0, 0, 1, 1), darker(theme.wall, 0.55))
    for strip in rims(open_sides, 0.15, bottom):
        sketch.box(strip, theme.wall)
    for strip in rims((open_sides[0], False, False, open_sides[3]), 0.07, bottom):
        sketch.box(strip, lighter(theme.wall, 0.35))
    _pipes(sketch, theme, open_sides, valve=look == 0)
    if open_sides[2]:
        for band in range(4):
            sketch.box((0, bottom + band * FACE / 4, 1, 1), darker(theme.wall, 0.45 + 0.09 * band))
        for x in (0, 0.5):
            sketch.box((x, bottom, x + 0.06, 1), darker(theme.wall, 0.78))
        if look == 1:
            sketch.box((0.14, bottom + 0.1, 0.42, bottom + 0.2), theme.lamps[0], 0.04)
    for strip in rims(open_sides, 0.03):
        sketch.box(strip, PAPER)
    return sketch.weathered(theme.stain, look, 0.25)


def _pipes(sketch: Sketch, theme: Theme, open_sides: Sides, *, valve: bool) -> None:
    """Draw a pipe along the top of a wall, to each wall beside it."""
    hub = 0.5, 0.31
    ends = [end for end, is_open in zip(_PIPE_ENDS, open_sides, strict=True) if not is_open]
    for colour, width in (
        (darker(theme.pipe, 0.45), 0.24),
        (theme.pipe, 0.16),
        (lighter(theme.pipe, 0.35), 0.05),
    ):
        for end in ends:
            sketch.line([hub, end], colour, width)
        sketch.disc(hub, width / 2, colour)
    if valve or len(ends) != 2:
        sketch.disc(hub, 0.17, PAPER)
        sketch.arc(hub, 0.15, lighter(theme.pipe, 0.25), 0.05)
        sketch.disc(hub, 0.05, theme.wall)


@sprite
def _crate(theme: Theme, look: int, cell: int) -> Image.Image:
    """Draw heavy cover, as a crate that fills its square."""
    sketch, colour = Sketch(cell), theme.crates[look % len(theme.crates)]
    sketch.box((0.08, 0.1, 1, 1), SHADOW)
    sketch.box((0.01, 0.01, 0.96, 0.96), PAPER, 0.04)
    sketch.box((0.05, 0.7, 0.92, 0.92), darker(colour, 0.5))
    sketch.bevel((0.05, 0.05, 0.92, 0.72), lighter(colour, 0.15), 0.04, 0.4)
    sketch.box((0.17, 0.16, 0.8, 0.6), darker(colour, 0.25))
    if look < 2:
        sketch.line([(0.17, 0.16), (0.8, 0.6)], lighter(colour, 0.2), 0.09)
        sketch.line([(0.17, 0.6), (0.8, 0.16)], lighter(colour, 0.2), 0.09)
    else:
        for x in (0.25, 0.44, 0.63):
            sketch.box((x, 0.16, x + 0.09, 0.6), lighter(colour, 0.2))
    return sketch.weathered(theme.stain, look, 0.3)


@sprite
def _barrels(theme: Theme, look: int, cell: int) -> Image.Image:
    """Draw partial cover, as two barrels with gaps round them."""
    sketch, radius = Sketch(cell), 0.22
    drums = [(0.27, 0.17), (0.7, 0.37)] if look < 2 else [(0.72, 0.17), (0.29, 0.37)]
    for x, y in drums:
        sketch.disc((x + 0.05, y + 0.38), radius + 0.03, SHADOW)
    for x, y in drums:
        colour, left, right = theme.barrels[look % len(theme.barrels)], x - radius, x + radius
        sketch.box((left - 0.03, y - 0.17, right + 0.03, y + 0.58), PAPER, 0.17)
        sketch.box((left, y - 0.14, right, y + 0.55), darker(colour, 0.3), 0.14)
        sketch.box((left + 0.06, y, x - 0.03, y + 0.5), colour)
        for hoop in (0.24, 0.4):
            sketch.line([(left, y + hoop - 0.04), (x, y + hoop), (right, y + hoop - 0.04)], PAPER, 0.035)
        sketch.box((left, y - 0.14, right, y + 0.14), lighter(colour, 0.5), 0.14)
        sketch.box((left + 0.05, y - 0.09, right - 0.05, y + 0.09), lighter(colour, 0.1), 0.09)
    return sketch.weathered(theme.stain, look, 0.3)


@sprite
def _ladder(cell: int) -> Image.Image:
    sketch = Sketch(cell)
    for colour, width in ((PAPER, 0.17), (GOLD, 0.08)):
        for x in (0.27, 0.73):
            sketch.line([(x, 0.02), (x, 0.98)], colour, width)
        for y in (0.2, 0.5, 0.8):
            sketch.line([(0.27, y), (0.73, y)], colour, width)
    return sketch.finish()
