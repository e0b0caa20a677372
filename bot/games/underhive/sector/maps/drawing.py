"""Drawing the sector map in layers: floors, land, Maglev lines, arrows, labels, and then the margins."""

import math
import zlib
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image

from bot.games.underhive.sector.maps import icons, layout, legend, terrain
from bot.games.underhive.sector.maps import pen as inks
from bot.games.underhive.sector.maps.layout import Frame, Label, Marker
from bot.games.underhive.sector.maps.pen import Box, Pen, Point, hexagon
from rules.underhive.sector import grid
from rules.underhive.sector.maps.known_map import KnownMap

# From a hex to each neighbour, clockwise from north, in columns and half rows.
STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
# An arrow covers at most this many hexes at the end of a journey. The rest of the way is dotted.
LONGEST_ARROW = 2


def draw(title: str, known: KnownMap, markers: Sequence[Marker], key: Sequence[legend.Entry]) -> Image.Image:
    frame = Frame(known)
    pen = Pen(frame.width, frame.bottom + legend.height(key, frame))
    labels = layout.labels(known, frame, markers)
    _floors(pen, known, frame)
    _land(pen, known, frame)
    # The ground under each hex's name is put back, so that a line breaks there.
    names = [label.box.edges for label in labels if label.sign.kind == "name"]
    under = [pen.image.crop(edges) for edges in names]
    _lines(pen, known, frame)
    for edges, ground in zip(names, under, strict=True):
        pen.image.paste(ground, edges)
    _arrows(pen, known, frame)
    for label in labels:
        _label(pen, label, frame)
    _margins(pen, title, frame)
    legend.draw(pen, key, frame)
    return pen.image


def _floors(pen: Pen, known: KnownMap, frame: Frame) -> None:
    """Draw each hex's floor. On a gang's own map, what it can't reach is in shadow."""
    radius, reach = frame.radius - 1, set(known.reach)
    for here in known.hexes:
        at, variant = frame.at(here.spot), zlib.crc32(here.spot.encode()) % terrain.VARIANTS
        pen.stamp(at, hexagon(radius, 255), terrain.floor(terrain.floor_of(here), variant, radius))
        if here.spot in reach:
            pen.stamp(at, hexagon(radius, 34), "#ffe9c0")
        elif reach:
            pen.stamp(at, hexagon(radius, 110), inks.INK)


def _land(pen: Pen, known: KnownMap, frame: Frame) -> None:
    gangs = {each.gang: each for each in known.gangs}
    owners = dict.fromkeys(map(grid.centre, known.spots), 0)
    owners |= {grid.centre(here.spot): here.owner or 0 for here in known.marked}
    # Land may go on past the edge of a close-up, so no border is drawn there.
    cropped = bool(known.centre or known.reach)
    for here in known.marked:
        at, (x, y) = frame.at(here.spot), grid.centre(here.spot)
        if here.owner:
            gang, beyond = gangs[here.owner], here.owner if cropped else 0
            sides = tuple(
                side
                for side, (across, down) in enumerate(STEPS)
                if min(x + across, y + down) < 0 or owners.get((x + across, y + down), beyond) != here.owner
            )
            pen.stamp(at, terrain.tint(frame.radius, legend.hatching(gang)), inks.colour(gang))
            pen.stamp(at, terrain.border(frame.radius, sides), inks.colour(gang))
        if here.claimant:
            pen.stamp(at, terrain.claim(frame.radius, bool(here.held)), inks.colour(gangs[here.claimant]))


def _towards(start: Point, end: Point, most: float) -> tuple[int, int]:
    """Return the step from one point towards another, of at most some length."""
    across, down = end[0] - start[0], end[1] - start[1]
    share = min(1, most / math.hypot(across, down))
    return round(across * share), round(down * share)


def _lines(pen: Pen, known: KnownMap, frame: Frame) -> None:
    """Draw the Maglev lines. One that leaves the picture stops at the edge of its last hex."""
    shown = set(known.spots)
    for number, line in enumerate(known.lines):
        legs = []
        for pair in pairwise(line.spots):
            one, other = pair if pair[0] in shown else pair[::-1]
            if one in shown and one != other:
                most = frame.width * 2 if other in shown else frame.radius * 0.87
                legs.append((frame.at(one), _towards(frame.at(one), frame.at(other), most)))
        for ink, width in ((inks.INK, 0.16), (inks.RAILS[number % len(inks.RAILS)], 0.06)):
            for (x, y), (across, down) in legs:
                middle = x + across / 2, y + down / 2
                pen.stamp(middle, terrain.track(across, down, frame.radius * width), ink)


def _arrows(pen: Pen, known: KnownMap, frame: Frame) -> None:
    """Draw an arrow for each move. Where hexes are small, leave out those within a gang's own land."""
    shown, gangs = set(known.spots), {each.gang: each for each in known.gangs}
    held = {(here.owner, here.spot) for here in known.marked}
    for move in known.moves:
        if not frame.detailed and held >= {(move.gang, move.start), (move.gang, move.end)}:
            continue
        start, end = frame.at(move.start), frame.at(move.end)
        hexes = LONGEST_ARROW if {move.start, move.end} <= shown else 1
        across, down = _towards(start, end, frame.radius * 1.75 * hexes)
        if move.end in shown:
            middle = end[0] - across / 2, end[1] - down / 2
        else:
            middle = start[0] + across / 2, start[1] + down / 2
        gang = gangs[move.gang]
        ink = inks.CHALK if gang.force else inks.colour(gang)
        if hexes > 1:
            _dots(pen, start, (end[0] - across, end[1] - down), frame, ink)
        pen.stamp(middle, terrain.arrow(across, down, frame.radius, max(3, frame.radius / 11)), inks.INK)
        pen.stamp(middle, terrain.arrow(across, down, frame.radius, 0), ink)


def _dots(pen: Pen, start: Point, end: Point, frame: Frame, ink: str) -> None:
    count, size = int(math.dist(start, end) / (frame.radius * 0.42)), frame.radius * 0.22
    for step in range(1, count + 1):
        x, y = (one + (other - one) * step / count for one, other in zip(start, end, strict=True))
        pen.pill(Box(x, y, size, size), ink)


def _label(pen: Pen, label: Label, frame: Frame) -> None:
    box, sign = label.box, label.sign
    if sign.kind == "icon":
        icons.draw(pen, box, sign.text, sign.ink, sign.back)
    elif sign.kind == "party":
        height = min(box.height, frame.radius * (0.54 if frame.detailed else 0.76))
        width = min(box.width, height * (0.6 + 0.4 * len(sign.text)))
        pen.pill(Box(box.x, box.y, width, height), sign.back)
        pen.write(Box(box.x, box.y, width * 0.86, height * 0.8), sign.text, sign.ink)
    else:
        pen.write(box, sign.text, sign.ink, halo=True)


def _margins(pen: Pen, title: str, frame: Frame) -> None:
    unit, size = frame.unit, min(frame.unit, frame.radius * 1.15)
    pen.write(Box(frame.width / 2, unit * 0.95, frame.width - unit, unit * 1.3), title, inks.BRASS, left=True)
    for column in range(frame.left, frame.left + frame.columns):
        pen.text((frame.at(grid.name(column, 0))[0], unit * 2.45), grid.letters(column), size, inks.FAINT)
    for row in range(frame.top, frame.top + frame.rows):
        x, y = frame.at(grid.name(frame.left, row))
        pen.text((x - frame.radius - unit * 0.7, y), str(row + 1), size, inks.FAINT)
