"""Where everything on a map goes. Labels get separate slots inside their own hex, so none can overlap."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bot.games.underhive.sector.maps import icons
from bot.games.underhive.sector.maps import pen as inks
from bot.games.underhive.sector.maps.pen import ALARM, BRASS, CAUTION, CHALK, FAINT, INK, Box, Point
from bot.ui.text import clip
from rules.underhive.sector import grid
from rules.underhive.sector.maps.known_map import KnownGang, KnownHex, KnownMap
from rules.value import Value

# A picture is just wide enough for hexes of the wanted radius, within these bounds.
NARROWEST, WIDEST, WANTED_RADIUS, TALLEST_FIELD = 840, 1050, 36, 1200
# From this radius up, a phone can show the words in a hex.
DETAILED_RADIUS = 46
# Below this radius a hex's name would be too small even when zoomed, so the margins alone name it.
NAMED_RADIUS = 28
MARKER_LABEL = 14

# Slots are in radii from a hex's centre. SLOTS has those for one sign, two signs, and so on.
NAME, CAPTION = Box(0, -0.62, 0.9, 0.36), Box(0, 0.52, 1.3, 0.33)
# Where hexes are small, an empty one has room for a name that a phone can show.
LARGE_NAME = Box(0, -0.36, 1.16, 0.62)
_UPPER = [Box(x, -0.17, 0.72, 0.5) for x in (-0.37, 0.37)]
SLOTS = (
    [Box(0, -0.04, 1.3, 0.74)],
    [Box(-0.47, -0.04, 0.62, 0.7), Box(0.31, -0.04, 0.9, 0.7)],
    [*_UPPER, Box(0, 0.38, 1.0, 0.54)],
    [*_UPPER, *(Box(x, 0.36, 0.62, 0.5) for x in (-0.32, 0.32))],
)
# With no caption, a lone sign can be larger.
ALONE = Box(0, 0.12, 1.3, 1.04)
UNNAMED = Box(0, 0, 1.4, 1.4)
TOWN_ROWS = [Box(0, -0.15, 1.54, 0.52), Box(0, 0.39, 1.3, 0.5)]


class Marker(Value):
    """Something to point out on a hex. `icon` is a key of `icons.ICONS`."""

    spot: str
    icon: str
    label: str = ""

    def __post_init__(self) -> None:
        if self.icon not in icons.ICONS:
            raise ValueError(f"The map has no icon called {self.icon!r}")


class Sign(NamedTuple):
    """Words or an icon. `back` is the colour of a disc or pill behind it."""

    kind: Literal["name", "words", "icon", "party"]
    text: str
    ink: str
    back: str = ""


class Label(NamedTuple):
    spot: str
    box: Box
    sign: Sign


class Frame:
    """A picture's measures. `unit` is the size of lettering that reads when the picture is 300 px wide."""

    def __init__(self, known: KnownMap) -> None:
        self.left, self.top, self.columns, self.rows = known.window
        across, down = 1.5 * self.columns + 0.5, math.sqrt(3) * (self.rows + 0.5)
        self.width = max(NARROWEST, min(WIDEST, round(across * WANTED_RADIUS / 0.94)))
        self.unit = self.width / 30
        self.radius = int(min(self.width * 0.94 / across, TALLEST_FIELD / down))
        self.detailed = self.radius >= DETAILED_RADIUS
        self._half = round(self.radius * math.sqrt(3) / 2)
        self._x = self.width * 0.52 - (across / 2 - 1) * self.radius
        self._y = round(3.1 * self.unit) + self._half
        self.bottom = self._y + 2 * self.rows * self._half

    def at(self, spot: str) -> Point:
        column, half_rows = grid.centre(spot)
        x = self._x + 1.5 * self.radius * (column - self.left)
        return round(x), self._y + self._half * (half_rows - 2 * self.top)

    def box(self, spot: str, slot: Box) -> Box:
        (x, y), radius = self.at(spot), self.radius
        return Box(x + slot.x * radius, y + slot.y * radius, slot.width * radius, slot.height * radius)


def labels(known: KnownMap, frame: Frame, markers: Sequence[Marker] = ()) -> list[Label]:
    gangs, hexes = {each.gang: each for each in known.gangs}, known.hexes
    pinned = {here.spot: [each for each in markers if each.spot == here.spot] for here in hexes}
    signs = {here.spot: _signs(here, gangs, pinned[here.spot], frame) for here in hexes}
    standing = {(gang, here.spot) for here in known.marked for gang, _ in here.parties}
    for gang, region in _regions(known):
        # In detail, a party's pill already has the gang's letter.
        if not frame.detailed or all((gang, spot) not in standing for spot in region):
            signs[_least_crowded(region, signs)].insert(0, Sign("words", gangs[gang].tag, CHALK))
    return [
        Label(here.spot, frame.box(here.spot, slot), sign)
        for here in hexes
        for slot, sign in _fill_slots(here, signs[here.spot], pinned[here.spot], frame)
    ]


def _least_crowded(region: list[str], signs: dict[str, list[Sign]]) -> str:
    """Return the most central of the hexes that have the fewest signs."""
    fewest = min(len(signs[spot]) for spot in region)
    emptiest = (spot for spot in region if len(signs[spot]) == fewest)
    return min(emptiest, key=lambda spot: sum(grid.distance(spot, other) for other in region))


def _regions(known: KnownMap) -> Iterator[tuple[int, list[str]]]:
    """Yield each stretch of connected hexes that one gang holds."""
    owners = {here.spot: here.owner for here in known.marked if here.owner}
    while owners:
        first, gang = owners.popitem()
        region = [first]
        for spot in region:
            for step in grid.around(spot):
                if owners.get(step) == gang:
                    del owners[step]
                    region.append(step)
        yield gang, region


def _signs(here: KnownHex, gangs: dict[int, KnownGang], markers: list[Marker], frame: Frame) -> list[Sign]:
    signs = [Sign("icon", "swords", CHALK, ALARM)] if here.contested else []
    signs += [Sign("icon", each.icon, INK, CAUTION) for each in markers]
    if here.hazard:
        signs.append(Sign("icon", "skull", CAUTION))
    elif here.ground == "station":
        signs.append(Sign("icon", "train", INK, CHALK))
    elif here.ground in icons.GROUNDS:
        signs.append(Sign("icon", icons.GROUNDS[here.ground], BRASS))
    elif here.label:
        signs.append(Sign("icon", icons.of_land(here.label)[0], BRASS if here.landmark else CHALK))
    for id, fighters in here.parties:
        gang, at_home = gangs[id], id == here.owner and not frame.detailed
        text = str(fighters) if at_home else f"{gang.tag}×{fighters}"
        signs.append(Sign("party", text, inks.ink_on(gang), inks.colour(gang)))
    return signs


def _fill_slots(
    here: KnownHex, signs: list[Sign], markers: list[Marker], frame: Frame
) -> Iterator[tuple[Box, Sign]]:
    """Yield a hex's signs, each with its slot. With too many, the last says how many were left out."""
    named = frame.radius >= NAMED_RADIUS
    if named:
        slot = NAME if signs or frame.detailed else LARGE_NAME
        yield slot, Sign("name", here.spot, CHALK if frame.detailed else FAINT)
    if here.ground == "town" and len(signs) == 1:
        for slot, word in zip(TOWN_ROWS, here.label.split(maxsplit=1), strict=False):
            yield slot, Sign("words", word, CHALK)
        return
    if len(signs) > len(SLOTS):
        kept = len(SLOTS) - 1
        signs = [*signs[:kept], Sign("party", f"+{len(signs) - kept}", INK, CHALK)]
    caption = _caption(here, markers) if frame.detailed and len(signs) < 3 else None
    if caption:
        yield CAPTION, caption
    if len(signs) == 1 and not caption:
        yield ALONE if named else UNNAMED, signs[0]
    elif signs:
        yield from zip(SLOTS[len(signs) - 1], signs, strict=True)


def _caption(here: KnownHex, markers: list[Marker]) -> Sign | None:
    if markers and markers[0].label:
        return Sign("words", clip(markers[0].label, MARKER_LABEL), CAUTION)
    if here.label and not here.hazard:
        return Sign("words", clip(icons.of_land(here.label)[1], MARKER_LABEL), CHALK)
    return None
