"""The overlay of what has just happened: paths, lines of fire, hits and blasts."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, dist, pi, sin

from PIL import Image, ImageDraw, ImageOps

from bot.games.underhive.battles.field.art import icons
from bot.games.underhive.battles.field.art.framing import Frame
from bot.games.underhive.battles.field.art.overlays import glow
from bot.games.underhive.battles.field.art.parts import Attack, Fume, Trail
from bot.games.underhive.battles.field.art.sketch import Point, Sketch, lighter, noise, sprite, stamp
from bot.games.underhive.battles.field.art.themes import FUMES, GOLD, INK, PAPER, RED, WHITE
from bot.games.underhive.battles.field.art.tokens import label
from bot.ui.pictures import side_colour
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.paths import Mobility, Search
from rules.underhive.battle.field.shapes import FLARE
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import terrain_of
from rules.underhive.wounds import Result

# Words, their colour and their background.
CAPTIONS = {
    Result.MISS: ("MISS", INK, "#3a3f48"),
    Result.NO_WOUND: ("HIT", PAPER, GOLD),
    Result.SAVED: ("SAVED", PAPER, INK),
    Result.WOUNDED: ("WOUND", WHITE, "#c8501a"),
    Result.FLESH_WOUND: ("WOUND", WHITE, "#c8501a"),
    Result.DOWN: ("DOWN", WHITE, "#d81e14"),
    Result.OUT: ("OUT", WHITE, "#d81e14"),
}
MOST_CAPTIONS = 5
LONGEST_MOVE = 24


def paint(
    image: Image.Image,
    frame: Frame,
    field: Field,
    trails: Sequence[Trail],
    attacks: Sequence[Attack],
    blasts: Sequence[Fume],
) -> None:
    for trail in trails:
        _path(image, frame, _route(field, trail), side_colour(trail.side))
    for blast in blasts:
        stamp(image, _blast(blast.radius, blast.kind, frame.cell), frame.centre(blast.at))
    for attack in attacks:
        if attack.start and attack.start != attack.end:
            _line_of_fire(image, frame, attack, frame.centre(attack.start))
    for at, result in _worst(attacks).items():
        if result > Result.MISS:
            stamp(image, _burst(result, frame.token), frame.centre(at))


def paint_captions(
    image: Image.Image, frame: Frame, attacks: Sequence[Attack], in_use: Sequence[Point]
) -> None:
    """Caption the worst results, each on the side of its victim that is clearest of `in_use`."""
    results = sorted(_worst(attacks).items(), key=lambda each: -each[1])[:MOST_CAPTIONS]
    taken = [*in_use, *(frame.centre(it.end) for it in attacks)]
    for at, result in results:
        if frame.shows(at):
            caption, (x, y) = label(*CAPTIONS[result], 12 + frame.cell // 4), frame.centre(at)
            half = caption.width / 2, caption.height / 2
            aside, above = (frame.token * 0.62 + each for each in half)
            options = (x, y - above), (x + aside, y), (x - aside, y), (x, y + above + 12)
            places = [frame.inside(each, half) for each in options]
            x, y = min(places, key=lambda place: _crowding(place, half, taken, frame.token / 2))
            stamp(image, caption, (x, y))
            taken += [(x - half[0] / 2, y), (x + half[0] / 2, y)]


def _crowding(place: Point, half: Point, taken: Sequence[Point], radius: float) -> int:
    return sum(
        abs(x - place[0]) < half[0] + radius and abs(y - place[1]) < half[1] + radius for x, y in taken
    )


def _worst(attacks: Sequence[Attack]) -> dict[Square, Result]:
    return dict(sorted((it.end, it.result) for it in attacks if it.result is not None))


@lru_cache(maxsize=64)
def _route(field: Field, trail: Trail) -> tuple[Square, ...]:
    """Return the shortest way on foot between a move's ends, which are all that the journal keeps."""
    search = Search(terrain_of(field), trail.start, Mobility())
    if trail.thrown or trail.end not in search.spread(LONGEST_MOVE, trail.end):
        return trail.start, trail.end
    return trail.start, *(at for at, _ in search.route(trail.end))


def _fill(
    image: Image.Image, points: Sequence[Point], colour: str, opacity: float = 1, width: float = 0
) -> None:
    """Draw a smooth polygon, or with a `width` a line. Pillow's own have jagged edges."""
    xs, ys = zip(*points, strict=True)
    left, top = int(min(xs) - width), int(min(ys) - width)
    mask = Image.new("L", (2 * int(max(xs) + width - left + 2), 2 * int(max(ys) + width - top + 2)))
    pen, doubled = ImageDraw.Draw(mask), [(2 * (x - left), 2 * (y - top)) for x, y in points]
    if width:
        pen.line(doubled, round(255 * opacity), round(2 * width), "curve")
    else:
        pen.polygon(doubled, round(255 * opacity))
    image.paste(colour, (left, top), mask.reduce(2))


def _towards(start: Point, end: Point, ahead: float, aside: float = 0) -> Point:
    angle = atan2(end[1] - start[1], end[0] - start[0])
    dx, dy = cos(angle), sin(angle)
    return start[0] + ahead * dx - aside * dy, start[1] + ahead * dy + aside * dx


def _path(image: Image.Image, frame: Frame, squares: Sequence[Square], colour: str) -> None:
    """Draw a ring where she stood, and an arrow that stops short of her token."""
    corners = [frame.centre(at) for at in squares]
    start, end = corners[0], corners[-1]
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(corners)]
    head, gap = frame.token * 0.3, frame.token * 0.5
    points = [start, *(each for each in middles if dist(each, end) > gap + head)]
    tip, neck = _towards(end, points[-1], gap), _towards(end, points[-1], gap + head)
    if dist(start, end) > gap + head:
        _fill(image, [*points, neck], colour, 0.85, frame.token / 9)
    _fill(image, [tip, *(_towards(tip, neck, head, side * head * 0.6) for side in (-1, 1))], colour)
    stamp(image, _footprint(colour, frame.token), start)


def _line_of_fire(image: Image.Image, frame: Frame, attack: Attack, start: Point) -> None:
    end, colour = frame.centre(attack.end), side_colour(attack.side)
    length = dist(start, end)
    if attack.kind == "flame":
        for shade, spread in ((FUMES["fire"], FLARE * 0.7), (GOLD, FLARE * 0.35)):
            wide = spread * frame.cell
            rim = (
                (length, -wide),
                (length + wide * 0.7, -wide / 2),
                (length + wide * 0.7, wide / 2),
                (length, wide),
            )
            _fill(image, [start, *(_towards(start, end, *each) for each in rim)], shade, 0.6)
    elif attack.result == Result.MISS:
        tip = _towards(start, end, length + frame.cell, frame.token * 0.6)
        _fill(image, [start, tip], lighter(colour, 0.5), 0.7, 2.5)
    else:
        colour = FUMES["plasma"] if attack.kind == "power" else colour
        for shade, opacity, wide in ((colour, 0.8, frame.token / 7), (WHITE, 1, frame.token / 26)):
            wedge = (0, -wide / 3), (length, -wide), (length, wide), (0, wide / 3)
            _fill(image, [_towards(start, end, *each) for each in wedge], shade, opacity)
    if attack.kind == "shot":
        stamp(image, _flash(frame.token), _towards(start, end, frame.token * 0.68))


def _star(sketch: Sketch, radius: float, colour: str, spikes: int) -> None:
    reaches = [radius * (0.58 if at % 2 else 1 - at % 3 * 0.09) for at in range(2 * spikes)]
    points = [(far * cos(at * pi / spikes), far * sin(at * pi / spikes)) for at, far in enumerate(reaches)]
    sketch.shape(points, colour)


@sprite
def _footprint(colour: str, size: int) -> Image.Image:
    sketch = Sketch(size, (-0.2, -0.2, 0.2, 0.2))
    sketch.disc((0, 0), 0.18, colour)
    sketch.disc((0, 0), 0.1, PAPER)
    return sketch.finish()


@sprite
def _flash(size: int) -> Image.Image:
    sketch = Sketch(size, (-0.3, -0.3, 0.3, 0.3))
    _star(sketch, 0.3, GOLD, 6)
    _star(sketch, 0.17, WHITE, 6)
    return sketch.finish()


@sprite
def _burst(result: Result, size: int) -> Image.Image:
    """Return the star behind a token that was hit. A fighter who is Out has a skull in place of hers."""
    sketch, hurt = Sketch(size, (-1, -1, 1, 1)), result >= Result.WOUNDED
    _star(sketch, 1 if hurt else 0.85, RED if hurt else GOLD, 11)
    _star(sketch, 0.8 if hurt else 0.7, GOLD if hurt else WHITE, 11)
    if result == Result.OUT:
        sketch.disc((0, 0), 0.44, PAPER)
        icons.draw(sketch, "skull", (0, 0), 0.33, WHITE, PAPER)
    return sketch.finish()


@sprite
def _blast(radius: float, kind: str, cell: int) -> Image.Image:
    side = round(2 * (radius + 0.5) * cell)
    heat = Image.blend(glow(side), noise((side, side), (14, 14), 6), 0.22)
    image = ImageOps.colorize(heat, "#401008", "#fffbe0", FUMES[kind], 10, 190, 90)
    image.putalpha(glow(side).point(lambda level: min(215, 6 * level)))
    return image
