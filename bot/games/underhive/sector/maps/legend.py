"""The key under a map. It lists only what the map shows."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from bot.games.underhive.sector.maps import icons, terrain
from bot.games.underhive.sector.maps import pen as inks
from bot.games.underhive.sector.maps.layout import MARKER_LABEL, Frame, Marker
from bot.games.underhive.sector.maps.pen import Box, Pen
from bot.ui.pictures import COLOURS
from bot.ui.text import clip
from rules.underhive.sector.maps.known_map import KnownGang, KnownMap

# A way to draw a sign in a box, and what the sign means.
Entry = tuple[Callable[[Pen, Box], None], str]

ROW_HEIGHT = 1.35
# A key with more entries than this has four columns of smaller lettering.
LONG_KEY = 30
MOST_MARKERS = MOST_LINES = 9


def gangs(shown: Sequence[KnownGang]) -> list[Entry]:
    return [(partial(_gang, gang), _about(gang)) for gang in shown]


def entries(known: KnownMap, markers: Sequence[Marker]) -> list[Entry]:
    hexes, spots = known.marked, set(known.spots)
    grounds = {here.ground for here in hexes}
    signs: list[tuple[object, Entry]] = [
        (any(here.contested for here in hexes), (_icon("swords", inks.CHALK, inks.ALARM), "Confrontation")),
        (known.moves, (_icon("arrow", inks.CHALK), "Ordered" if known.planned else "Moved")),
        (any(here.claimant and not here.held for here in hexes), (partial(_claim, False), "Claim, 1st turn")),
        (any(here.held for here in hexes), (partial(_claim, True), "Claim, 2nd turn")),
        ("station" in grounds, (_icon("train", inks.INK, inks.CHALK), "Station")),
        ("precinct" in grounds, (_icon("shield", inks.BRASS), "Arbites")),
        ("guilder" in grounds, (_icon("coin", inks.BRASS), "Guilders")),
        ("neutral" in grounds, (partial(_floor, "neutral"), "Neutral")),
        (any(here.hazard for here in hexes), (_icon("skull", inks.CAUTION), "Hazard")),
        (any(here.river for here in hexes), (partial(_floor, "river"), "River")),
    ]
    pinned = [
        (_icon(each.icon, inks.INK, inks.CAUTION), f"{each.spot} {clip(each.label, MARKER_LABEL)}")
        for each in markers
        if each.spot in spots
    ]
    lines: list[Entry] = [
        (partial(_rail, number), f"{clip(line.name, 14)} {line.spots[0]}–{line.spots[-1]}")
        for number, line in enumerate(known.lines)
        if not spots.isdisjoint(line.spots)
    ]
    shown = [entry for wanted, entry in signs if wanted]
    return [*gangs(known.gangs), *pinned[:MOST_MARKERS], *shown, *lines[:MOST_LINES]]


def _measures(key: Sequence[Entry], frame: Frame) -> tuple[int, float]:
    """Return the number of columns and the size of the lettering."""
    return (4, frame.unit * 0.8) if len(key) > LONG_KEY else (3, frame.unit)


def height(key: Sequence[Entry], frame: Frame) -> int:
    columns, unit = _measures(key, frame)
    return round((math.ceil(len(key) / columns) * ROW_HEIGHT + 0.9) * unit)


def draw(pen: Pen, key: Sequence[Entry], frame: Frame) -> None:
    columns, unit = _measures(key, frame)
    step = (frame.width - unit * 0.6) / columns
    for place, (sign, meaning) in enumerate(key):
        row, column = divmod(place, columns)
        x, y = unit * 0.5 + step * column, frame.bottom + unit * (1.15 + ROW_HEIGHT * row)
        sign(pen, Box(x + unit * 0.65, y, unit * 1.2, unit * 1.2))
        room = step - unit * 1.8
        pen.write(Box(x + unit * 1.55 + room / 2, y, room, unit), meaning, inks.CHALK, left=True)


def hatching(gang: KnownGang) -> int:
    """Return which pattern a gang's land has. It changes each time that the colours run out."""
    return gang.colour // len(COLOURS) % 3


def _about(gang: KnownGang) -> str:
    name = clip(gang.name, 22)
    if gang.force:
        return name
    return f"{name} (Outlaws)" if gang.status == "outlaw" else f"{name} ({gang.territories})"


def _icon(icon: str, ink: str, disc: str = "") -> Callable[[Pen, Box], None]:
    return partial(icons.draw, icon=icon, fill=ink, disc=disc)


def _gang(gang: KnownGang, pen: Pen, box: Box) -> None:
    pen.stamp(box.at, inks.hexagon(round(box.width * 0.6), 255), inks.colour(gang))
    pen.write(box._replace(height=box.height * 0.8), gang.tag, inks.ink_on(gang))


def _claim(whole: bool, pen: Pen, box: Box) -> None:
    pen.stamp(box.at, terrain.claim(round(box.width * 0.62), whole), inks.CHALK)


def _floor(kind: str, pen: Pen, box: Box) -> None:
    radius = round(box.width * 0.58)
    pen.stamp(box.at, inks.hexagon(radius, 255), terrain.floor(kind, 0, radius))


def _rail(number: int, pen: Pen, box: Box) -> None:
    ink = inks.RAILS[number % len(inks.RAILS)]
    pen.stamp(box.at, terrain.track(round(box.width * 0.9), 0, box.height / 5), ink)
