"""The layer between the walls and the tokens: clouds, overwatch, objectives, and where a fighter can go."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import dist

from PIL import Image, ImageChops, ImageDraw

from bot.games.underhive.battles.field.art import icons
from bot.games.underhive.battles.field.art.framing import Frame
from bot.games.underhive.battles.field.art.parts import Fume, Guide, Marker, Token
from bot.games.underhive.battles.field.art.sketch import Sketch, noise, sprite, stamp
from bot.games.underhive.battles.field.art.themes import FUMES, GOLD, PAPER, RED, RUN, WALK, WHITE
from bot.games.underhive.battles.field.art.tokens import label
from bot.ui.pictures import side_colour
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square

# How many squares of a cone of overwatch are drawn.
CONE = 4
MOST_SIGHT_LINES = 5


def paint(
    image: Image.Image,
    frame: Frame,
    fumes: Sequence[Fume],
    markers: Sequence[Marker],
    tokens: Sequence[Token],
) -> None:
    for fume in fumes:
        stamp(image, _cloud(fume.radius, fume.kind, frame.cell), frame.centre(fume.at))
    for token in tokens:
        if token.facing:
            stamp(image, _cone(token.facing, token.side, frame.cell), frame.centre(token.at))
    for marker in markers:
        x, y = frame.centre(marker.at)
        stamp(image, _objective(marker.taken, frame.token), (x, y))
        if not marker.taken:
            stamp(image, label(marker.kind, GOLD, PAPER, 16), (x, y + frame.token * 0.6))


def paint_reach(image: Image.Image, frame: Frame, guide: Guide) -> None:
    pen = ImageDraw.Draw(image, "RGBA")
    walk = {guide.at, *guide.walk}
    for area, colour in ((guide.run, RUN + "2c"), (guide.walk, WALK + "48")):
        for x, y in map(frame.corner, area):
            pen.rectangle((x + 1, y + 1, x + frame.cell - 2, y + frame.cell - 2), colour)
    if guide.run:
        _outline(pen, frame, {*walk, *guide.run}, RUN + "d0")
    if guide.walk:
        _outline(pen, frame, walk, WALK)
    start, mark = frame.centre(guide.at), _dot()
    for end in map(frame.centre, guide.seen[:MOST_SIGHT_LINES]):
        dots = round(dist(start, end) / 13)
        for dot in range(dots):
            along = [a + (b - a) * dot / dots for a, b in zip(start, end, strict=True)]
            stamp(image, mark, (along[0], along[1]))


def paint_numbers(image: Image.Image, frame: Frame, guide: Guide) -> None:
    for number, at in enumerate(guide.numbered, start=1):
        colour = WALK if at in guide.walk else RUN
        stamp(image, _number(number, colour, max(frame.cell, 28)), frame.centre(at))


def _outline(pen: ImageDraw.ImageDraw, frame: Frame, area: Collection[Square], colour: str) -> None:
    """Draw round an area, but not round each friend or crate inside it."""
    beside = Counter(near for at in area for near in squares.around(at, squares.SIDEWAYS))
    area = {*area, *(at for at, sides in beside.items() if sides >= 3)}
    for at in area:
        left, top = frame.corner(at)
        right, bottom = left + frame.cell, top + frame.cell
        corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
        for side, beyond in enumerate(squares.around(at, squares.SIDEWAYS)):
            if beyond not in area:
                pen.line(corners[side : side + 2], colour, 3)


@sprite
def _dot() -> Image.Image:
    sketch = Sketch(8)
    sketch.disc((0.5, 0.5), 0.5, PAPER + "a0")
    sketch.disc((0.5, 0.5), 0.34, RED)
    return sketch.finish()


@sprite
def _number(number: int, colour: str, size: int) -> Image.Image:
    sketch = Sketch(size)
    sketch.box((0.02, 0.02, 0.98, 0.98), PAPER, 0.24)
    sketch.box((0.09, 0.09, 0.91, 0.91), colour, 0.18)
    sketch.text((0.5, 0.47), str(number), PAPER, 0.88)
    return sketch.finish()


def glow(side: int) -> Image.Image:
    """Return a grey square that is white in the middle, and black from the circle inside it outwards."""
    falling = Image.radial_gradient("L").point(lambda level: max(0, 255 - level * 255 / 181))
    return falling.resize((side, side), Image.Resampling.BILINEAR)


@sprite
def _cloud(radius: float, kind: str, cell: int) -> Image.Image:
    side = round(2 * (radius + 0.9) * cell)
    billows = Image.blend(noise((side, side), (7, 7), 4), noise((side, side), (18, 18), 5), 0.35)
    image = Image.new("RGB", (side, side), FUMES[kind])
    image.paste(PAPER, mask=billows.point(lambda level: (255 - level) // 3))
    thickness = ImageChops.multiply(glow(side), billows.point(lambda level: 110 + level // 2))
    image.putalpha(thickness.point(lambda level: min(195, max(0, level - 8) * 5)))
    return image


@sprite
def _cone(facing: str, side: int, cell: int) -> Image.Image:
    width, angle = 2 * CONE * cell, squares.COMPASS[facing] * 30 - 90
    wedge = Image.new("L", (2 * width, 2 * width))
    ImageDraw.Draw(wedge).pieslice((0, 0, 2 * width, 2 * width), angle - 45, angle + 45, 130, 255, 5)
    image = Image.new("RGB", (width, width), side_colour(side))
    image.putalpha(ImageChops.multiply(wedge.reduce(2), glow(width).point(lambda level: 1.6 * level)))
    return image


@sprite
def _objective(taken: bool, size: int) -> Image.Image:
    sketch, colour = Sketch(size, (-0.6, -0.6, 0.6, 0.6)), "#777777" if taken else GOLD
    sketch.disc((0, 0), 0.58, colour + "50")
    for fill, radius in ((PAPER, 0.52), (colour, 0.42), (PAPER if taken else WHITE, 0.16)):
        icons.draw(sketch, "gem", (0, 0), radius, fill, fill)
    return sketch.finish()
