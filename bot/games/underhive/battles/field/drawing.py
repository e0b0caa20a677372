"""Drawing fighters, clouds and objectives over the ground. Each shape is drawn once, and then only pasted."""

import io
from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.games.underhive.battles.field import inks
from bot.games.underhive.battles.field.inks import FUMES, GOLD, INK, PAPER, RED, Sprite
from bot.games.underhive.battles.field.scenery import CELL, MARGIN, centre, ground
from bot.games.underhive.battles.field.words import river_words
from bot.ui.pictures import COLOURS, SCALE, font, legible
from bot.ui.text import clip
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.field.squares import Square

# The height of a line of the key.
LINE = 32

# "up" is that it is her turn. "stopped" is pinned, broken or anything else that costs her one.
TokenState = Literal["", "up", "stopped", "down"]


class Token(NamedTuple):
    at: Square
    tag: str
    side: int
    state: TokenState
    hidden: bool
    facing: str
    carrying: bool


class Fume(NamedTuple):
    at: Square
    radius: float
    kind: str


class Marker(NamedTuple):
    at: Square
    kind: str
    taken: bool


class Trail(NamedTuple):
    side: int
    start: Square
    end: Square


class Key(NamedTuple):
    """The strip under the map: the round, each side's colour, and the river."""

    title: str
    sides: tuple[str, ...]
    river: River | None


def _colour(side: int) -> str:
    return COLOURS[side % len(COLOURS)]


def draw(
    field: Field,
    key: Key,
    tokens: Sequence[Token],
    *,
    fumes: Sequence[Fume],
    markers: Sequence[Marker],
    trails: Sequence[Trail],
) -> bytes:
    floor = ground(field, key.river)
    strip = _strip(key, floor.width)
    image = floor.crop((0, 0, floor.width, floor.height + strip.height))
    pen = ImageDraw.Draw(image)
    for side, start, end in trails:
        pen.line([centre(start), centre(end)], inks.shade(side), 3)
    sprites = [
        *((_fume(each.radius, each.kind), each.at) for each in fumes),
        *((_cone(each.facing, each.side), each.at) for each in tokens if each.facing),
        *((_marker(each.kind, each.taken), each.at) for each in markers),
        *((_token(each.tag, each.side, each.state, each.hidden, each.carrying), each.at) for each in tokens),
    ]
    for (sprite, mask), at in sprites:
        x, y = centre(at)
        image.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2), mask)
    image.paste(strip, (0, floor.height))
    saved = io.BytesIO()
    image.save(saved, "PNG", compress_level=1)
    return saved.getvalue()


def _canvas(radius: float) -> tuple[Image.Image, ImageDraw.ImageDraw, int]:
    middle = round(radius) * SCALE
    image = Image.new("RGBA", (2 * middle, 2 * middle))
    return image, ImageDraw.Draw(image), middle


@lru_cache(maxsize=2048)
def _token(tag: str, side: int, state: TokenState, hidden: bool, carrying: bool) -> Sprite:
    image, pen, middle = _canvas(CELL * 0.8)
    colour, radius, at = _colour(side), CELL * 0.58 * SCALE, (middle, middle)
    hollow = state in ("down", "stopped")
    if state == "up":
        pen.circle(at, radius + 3 * SCALE, "#ffffff")
    if hidden:
        corners = (middle - radius, middle - radius, middle + radius, middle + radius)
        pen.rounded_rectangle(corners, radius=8, fill=PAPER, outline=colour, width=2 * SCALE)
    elif hollow:
        pen.circle(at, radius, fill=PAPER, outline=colour, width=3 * SCALE)
    else:
        pen.circle(at, radius, fill=colour, outline=PAPER, width=SCALE)
    if state == "down":
        pen.line((middle - radius, middle + radius, middle + radius, middle - radius), RED, 4 * SCALE)
    pen.text(
        at, tag, INK if hollow or hidden else "#000000", font((21 if len(tag) < 3 else 16) * SCALE), "mm"
    )
    if carrying:
        pen.regular_polygon((middle + radius * 0.8, middle - radius * 0.8, 8 * SCALE), 4, 45, GOLD, PAPER)
    return inks.sprite(image.reduce(SCALE))


@lru_cache(maxsize=64)
def _cone(facing: str, side: int) -> Sprite:
    image, pen, middle = _canvas(CELL * 3)
    angle = squares.COMPASS[facing] * 30 - 90
    pen.pieslice((0, 0, 2 * middle - 1, 2 * middle - 1), angle - 45, angle + 45, _colour(side))
    return inks.sprite(image.reduce(SCALE), sheer=True)


@lru_cache(maxsize=16)
def _fume(radius: float, kind: str) -> Sprite:
    image, pen, middle = _canvas(CELL * (radius + 0.3))
    pen.circle((middle, middle), middle - 1, FUMES[kind])
    return inks.sprite(image.reduce(SCALE), sheer=True)


@lru_cache(maxsize=16)
def _marker(kind: str, taken: bool) -> Sprite:
    image, pen, middle = _canvas(CELL * 1.4)
    pen.regular_polygon((middle, middle, CELL * 0.65 * SCALE), 4, 45, "#777777" if taken else GOLD, PAPER)
    label = (middle, middle - CELL * 0.95 * SCALE)
    pen.text(label, kind, GOLD, font(20 * SCALE), "mm", stroke_width=2 * SCALE, stroke_fill=PAPER)
    return inks.sprite(image.reduce(SCALE))


@lru_cache(maxsize=64)
def _strip(key: Key, width: int) -> Image.Image:
    title, sides, river = key
    headings = [title, *([river_words(river).capitalize()] if river else [])]
    image = Image.new("RGB", (width, (len(headings) + ceil(len(sides) / 2)) * LINE + 10), PAPER)
    pen = ImageDraw.Draw(image)
    for row, heading in enumerate(headings):
        pen.text((MARGIN, row * LINE + LINE // 2), heading, INK, font(22 if row else 26), "lm")
    for at, name in enumerate(sides):
        x, y = MARGIN + at % 2 * (width // 2), (len(headings) + at // 2) * LINE + LINE // 2
        pen.circle((x + 10, y), 10, _colour(at))
        pen.text((x + 28, y), clip(legible(name), 24), INK, font(26), "lm")
    return inks.inked(image)
