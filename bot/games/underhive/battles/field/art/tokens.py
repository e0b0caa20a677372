"""The layer of fighters: a disc in her side's colour, with her portrait or her icon, and her label."""

from collections.abc import Collection, Sequence
from itertools import product
from math import atan2, cos, degrees, radians, sin

from PIL import Image, ImageEnhance

from bot.games.underhive.battles.field.art import icons
from bot.games.underhive.battles.field.art.framing import Frame
from bot.games.underhive.battles.field.art.parts import Token
from bot.games.underhive.battles.field.art.sketch import (
    Point,
    Sketch,
    darker,
    faded,
    lighter,
    mix,
    sprite,
    stamp,
)
from bot.games.underhive.battles.field.art.themes import GOLD, INK, PAPER, RED, WHITE
from bot.ui.pictures import font, open_stored, side_colour
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.edges import Edge
from rules.underhive.battle.field.squares import Square

MOST_DROPS = 3
MIDDLE = 0, 0


def paint(
    image: Image.Image,
    frame: Frame,
    tokens: Sequence[Token],
    seen: Collection[Square],
    doors: Collection[Edge],
) -> list[Point]:
    """Draw the tokens, and return the middle of each square that they or their labels take.

    In a crowd, a token shrinks to its square. Labels go on last, so that no token hides one.
    """
    taken = {it.at for it in tokens}
    shown = sorted((it for it in tokens if frame.shows(it.at)), key=lambda it: (it.state == "up", it.at[1]))
    beyond = (it for it in tokens if not frame.shows(it.at) and it.state != "down")
    # One arrow serves all of a side who are in much the same direction. One who matters more comes last.
    ranked = sorted(beyond, key=lambda it: (it.state == "up", it.at in seen))
    for token in {(it.side, _stretch_of_edge(frame, it.at)): it for it in ranked}.values():
        _point_at(image, frame, token, in_sight=token.at in seen)
    for token in shown:
        crowded = not taken.isdisjoint(squares.around(token.at, squares.SIDEWAYS))
        size = frame.cell + 3 if crowded else frame.token
        stamp(image, _disc(token._replace(at=MIDDLE, tag="", facing=""), size), frame.centre(token.at))
        if token.at in seen:
            stamp(image, _sights(size), frame.centre(token.at))
    for token in shown:
        _paint_label(image, frame, token, taken, doors)
    return [frame.centre(at) for at in taken]


def _stretch_of_edge(frame: Frame, square: Square) -> tuple[int, int]:
    x, y = square[0] - frame.left, square[1] - frame.top
    return min(max(x, 0), frame.columns - 1) // 3, min(max(y, 0), frame.rows - 1) // 3


def _point_at(image: Image.Image, frame: Frame, token: Token, *, in_sight: bool) -> None:
    """Draw an arrow at the edge of the frame, for someone who is beyond it."""
    x, y = frame.centre(token.at)
    edge = frame.inside((x, y), (13, 13))
    angle = round(degrees(atan2(y - edge[1], x - edge[0])) / 45) * 45
    stamp(image, _pointer(token.side, angle, token.state == "up"), edge)
    if in_sight:
        stamp(image, _sights(20), edge)


def _paint_label(
    image: Image.Image, frame: Frame, token: Token, taken: set[Square], doors: Collection[Edge]
) -> None:
    """Put her label on a free square below or above her, which is then taken, or else over her icon.

    It is never put on a door.
    """
    (column, row), (x, y), colour = token.at, frame.centre(token.at), side_colour(token.side)
    for way in (1, -1):
        room = column, row + way
        if (
            room not in taken
            and frame.shows(room)
            and (min(room, token.at), max(room, token.at)) not in doors
        ):
            taken.add(room)
            name = label(token.tag, lighter(colour, 0.55), PAPER, 8 + frame.token // 5)
            stamp(image, name, (x, y + way * frame.token * 0.54))
            return
    ink, background = (
        (lighter(colour, 0.55), PAPER) if token.state in ("down", "stopped") else (PAPER, colour)
    )
    stamp(image, label(token.tag, ink, background, 7 + frame.cell // 4), (x, y + frame.cell * 0.15))


@sprite
def label(words: str, colour: str, background: str, size: int) -> Image.Image:
    half = font(size, "Bold").getlength(words) / size / 2 + 0.22
    sketch = Sketch(size, (-half, -0.5, half, 0.5))
    sketch.box((-half, -0.5, half - 0.04, 0.48), background, 0.25)
    sketch.text((0, -0.05), words, colour, 1)
    return sketch.finish()


@sprite
def _disc(token: Token, size: int) -> Image.Image:
    sketch, colour = Sketch(size, (-0.75, -0.75, 0.75, 0.75)), side_colour(token.side)
    idle = token.state in ("down", "stopped")
    face = darker(colour, 0.72) if idle or token.hidden else colour
    sketch.disc((0.05, 0.08), 0.52, "#00000080")
    if token.state == "up":
        for step in range(6):
            sketch.disc(MIDDLE, 0.74 - step * 0.025, f"{WHITE}{20 + step * 22:02x}")
        sketch.disc(MIDDLE, 0.6, WHITE)
    sketch.disc(MIDDLE, 0.51, PAPER)
    if token.hidden:
        for angle in range(0, 360, 45):
            sketch.arc(MIDDLE, 0.47, colour, 0.09, (angle, angle + 26))
    else:
        sketch.disc(MIDDLE, 0.46, colour if idle or token.portrait else darker(colour, 0.25))
        sketch.arc(MIDDLE, 0.46, colour if idle else lighter(colour, 0.45), 0.06, (160, 340))
    sketch.disc(MIDDLE, 0.37 if token.portrait else 0.4, face)
    if token.portrait:
        photo = open_stored(token.portrait).convert("RGB")
        sketch.photo(ImageEnhance.Brightness(photo).enhance(0.5 if face != colour else 1), MIDDLE, 0.36)
    else:
        ink = PAPER if face == colour else mix(colour, face, 0.5 if token.state == "down" else 0)
        icons.draw(sketch, token.icon, (0, -0.02), 0.31, ink, face)
    _badges(sketch, token)
    return faded(sketch.finish(), 0.85) if token.hidden else sketch.finish()


def _badges(sketch: Sketch, token: Token) -> None:
    if token.state == "down":
        for colour, width, reach in ((PAPER, 0.21, 0.33), (RED, 0.12, 0.3)):
            sketch.line([(-reach, -reach), (reach, reach)], colour, width)
            sketch.line([(-reach, reach), (reach, -reach)], colour, width)
        return
    if token.state == "stopped":
        sketch.disc((-0.37, -0.37), 0.23, PAPER)
        sketch.disc((-0.37, -0.37), 0.19, INK)
        for x in (-0.44, -0.3):
            sketch.line([(x, -0.48), (x, -0.26)], PAPER, 0.08)
    for drop in range(min(token.wounds, MOST_DROPS)):
        angle = radians(-48 + 34 * drop)
        at = 0.5 * cos(angle), 0.5 * sin(angle)
        icons.draw(sketch, "drop", at, 0.23, WHITE, WHITE)
        icons.draw(sketch, "drop", at, 0.17, RED, RED)
    if token.carrying:
        icons.draw(sketch, "gem", (-0.48, 0.12), 0.26, PAPER, PAPER)
        icons.draw(sketch, "gem", (-0.48, 0.12), 0.19, GOLD, GOLD)


@sprite
def _sights(size: int) -> Image.Image:
    sketch = Sketch(size, (-0.8, -0.8, 0.8, 0.8))
    for colour, width in ((PAPER, 0.17), (RED, 0.1)):
        for x, y in product((-0.62, 0.62), repeat=2):
            sketch.line([(x / 2, y), (x, y), (x, y / 2)], colour, width)
    return sketch.finish()


@sprite
def _pointer(side: int, angle: int, is_up: bool) -> Image.Image:
    sketch = Sketch(12, (-1, -1, 1, 1))
    for colour, reach in ((WHITE if is_up else PAPER, 1), (side_colour(side), 0.68)):
        corners = (radians(angle + turn) for turn in (0, 130, -130))
        sketch.shape([(reach * cos(each), reach * sin(each)) for each in corners], colour)
    return sketch.finish()
