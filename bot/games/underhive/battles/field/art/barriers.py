"""The layer of thin walls and doors, and of the labels on a field."""

from collections.abc import Mapping

from PIL import Image

from bot.games.underhive.battles.field.art.framing import Frame
from bot.games.underhive.battles.field.art.sketch import Point, Sketch, darker, faded, lighter, sprite, stamp
from bot.games.underhive.battles.field.art.themes import DOOR, INK, PAPER, THEMES, WALK
from bot.games.underhive.battles.field.art.tokens import label
from bot.ui.pictures import legible
from rules.underhive.battle.field.edges import Barrier, Edge
from rules.underhive.battle.field.layout import Field

# Half the thickness of a wall, in squares.
HALF = 0.09


def paint(image: Image.Image, frame: Frame, field: Field, theme: str) -> None:
    """Paint the walls, then the doors, then the labels."""
    shown = _placed(frame, field.barriers)
    # Outlines go first, so that walls join with no seam.
    for fill, half in ((PAPER, HALF + 0.05), (lighter(THEMES[theme].wall, 0.35), HALF)):
        for kind, upright, middle in shown:
            if kind == "wall":
                stamp(image, _wall(fill, half, upright, frame.cell), middle)
    paint_doors(image, frame, doors_of(field))
    _paint_labels(image, frame, field)


def doors_of(field: Field) -> dict[Edge, Barrier]:
    return {edge: kind for edge, kind in field.barriers.items() if kind != "wall"}


def paint_doors(image: Image.Image, frame: Frame, doors: Mapping[Edge, Barrier]) -> None:
    for kind, upright, middle in _placed(frame, doors):
        stamp(image, _door(kind, upright, frame.cell), middle)


def _placed(frame: Frame, barriers: Mapping[Edge, Barrier]) -> list[tuple[Barrier, bool, Point]]:
    """Return those in the frame, each with whether it is upright, and its middle."""
    shown: list[tuple[Barrier, bool, Point]] = []
    for (a, b), kind in barriers.items():
        if frame.shows(a) or frame.shows(b):
            (x, y), upright = frame.corner(b), a[1] == b[1]
            shown.append((kind, upright, (x, y + frame.cell / 2) if upright else (x + frame.cell / 2, y)))
    return shown


def _paint_labels(image: Image.Image, frame: Frame, field: Field) -> None:
    for each in field.labels:
        if frame.shows(each.at):
            mark = _label(legible(each.text))
            stamp(image, mark, frame.inside(frame.centre(each.at), (mark.width / 2, mark.height / 2)))


@sprite
def _label(words: str) -> Image.Image:
    return faded(label(words, INK, PAPER, 17), 0.8)


@sprite
def _wall(colour: str, half: float, upright: bool, cell: int) -> Image.Image:
    thickness = 2 * round(half * cell)
    size = (thickness, cell + thickness) if upright else (cell + thickness, thickness)
    return Image.new("RGBA", size, colour)


@sprite
def _door(state: Barrier, upright: bool, cell: int) -> Image.Image:
    """Draw a door: a thick orange bar if it is shut, and two green posts if it is open."""
    sketch = Sketch(cell, (-0.5, -0.25, 0.5, 0.25))
    if state == "shut":
        sketch.box((-0.5, -0.22, 0.5, 0.22), PAPER, 0.06)
        sketch.bevel((-0.45, -0.16, 0.45, 0.16), DOOR, 0.04)
        sketch.line([(0, -0.16), (0, 0.16)], darker(DOOR, 0.6), 0.06)
    else:
        sketch.box((-0.5, -0.05, 0.5, 0.05), WALK + "70")
        for left in (-0.5, 0.26):
            sketch.box((left, -0.22, left + 0.24, 0.22), PAPER, 0.05)
            sketch.box((left + 0.04, -0.17, left + 0.2, 0.17), WALK)
    return sketch.finish().transpose(Image.Transpose.ROTATE_90) if upright else sketch.finish()
