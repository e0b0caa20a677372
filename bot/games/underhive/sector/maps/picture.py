"""Drawing a survey of the sector."""

import math
from functools import lru_cache
from itertools import pairwise

from bot.games.underhive.sector.maps import legend
from bot.games.underhive.sector.maps import pen as inks
from bot.games.underhive.sector.maps.pen import Pen, Point, between, corners
from bot.store.posts import Upload
from bot.ui.pictures import png
from bot.ui.text import clip, count, listing
from rules.underhive.sector import grid
from rules.underhive.sector.maps.known_map import KnownHex, KnownMap

# The width that hexes are sized to fill, unless that would make them too small to read when zoomed.
WIDTH, CLOSE_UP_WIDTH, SMALLEST_RADIUS = 1200, 800, 30
# Lettering grows with the picture only up to the width of a map for 24 gangs.
LETTERED_WIDTH = 1330
# How much of the width the hexes take. The rest is margin, with the numbers of the rows.
HEXES_SHARE = 0.93
ALT_LIMIT = 1024
BADGES = {"precinct": "A", "guilder": "G"}
UNOWNED_INKS = {"blank": inks.FAINT, "station": inks.FAINT, "town": inks.INK}


class SectorPicture(Upload, tag="SectorPicture"):
    title: str
    survey: KnownMap

    @property
    def filename(self) -> str:
        return "sector.png"

    @property
    def alt(self) -> str:
        names, plots = {each.gang: each.name for each in self.survey.banners}, self.survey.marked
        close, (first, *_, last) = self.survey.centre, self.survey.spots
        held = {gang: [plot.spot for plot in plots if plot.owner == gang] for gang in names}
        parts = [f"Hex map, {first} to {last}: {self.title}."]
        parts += [f"Confrontation in {plot.spot}." for plot in plots if plot.contested]
        parts += [
            f"{names[gang]} holds {listing(spots) if close else count(len(spots), 'hex', 'hexes')}."
            for gang, spots in held.items()
            if spots
        ]
        parts += [f"{names[plot.claimant]} claims {plot.spot}." for plot in plots if plot.claimant]
        parts += [f"{plot.label} is at {plot.spot}." for plot in plots if plot.ground == "town"]
        return clip(" ".join(parts), ALT_LIMIT)

    def render(self) -> bytes:
        return _rendered(self.title, self.survey)


@lru_cache(maxsize=32)
def _rendered(title: str, survey: KnownMap) -> bytes:
    """A map changes a few times a fortnight, and is looked at far more often."""
    return png(_Sheet(title, survey).draw().image)


class _Sheet:
    """`unit` is the size of the lettering that should be legible on a phone without zooming."""

    def __init__(self, title: str, survey: KnownMap) -> None:
        self.title, self.survey, self.plots = title, survey, survey.plots
        self.left, self.top, self.columns, self.rows = survey.window
        self.banners = {each.gang: each for each in survey.banners}
        self.railed = {spot for line in survey.lines for spot in line.spots}
        wanted = CLOSE_UP_WIDTH if survey.centre else WIDTH
        radii_across = (1.5 * self.columns + 0.5) / HEXES_SHARE
        self.radius = max(SMALLEST_RADIUS, wanted / radii_across)
        self.width = round(self.radius * radii_across)
        self.unit = min(self.width, LETTERED_WIDTH) / (27 if survey.centre else 38)
        self.half = self.radius * math.sqrt(3) / 2
        self.origin = 0.055 * self.width + self.radius, 3.2 * self.unit + self.half
        self.bottom = self.origin[1] + 2 * self.rows * self.half
        self.key = legend.entries(survey)
        self.across = max(2, int(self.width / (12.5 * self.unit)))
        self.height = round(self.bottom + (math.ceil(len(self.key) / self.across) * 1.5 + 1) * self.unit)
        self.pen = Pen(self.width, self.height)

    def at(self, spot: str) -> Point:
        column, half_rows = grid.centre(spot)
        x, y = self.origin
        return x + 1.5 * self.radius * (column - self.left), y + self.half * (half_rows - 2 * self.top)

    def draw(self) -> Pen:
        for plot in self.plots:
            self._ground(plot)
        self._lines()
        for plot in self.plots:
            self._signs(plot)
        for plot in self.survey.marked:
            self._overlay(plot)
        self._frame()
        self._key()
        return self.pen

    def _fill(self, plot: KnownHex) -> str:
        if plot.owner:
            return inks.colour(self.banners[plot.owner])
        if plot.ground in ("blank", "station"):
            return inks.KNOWN if plot.label else inks.UNKNOWN
        return inks.TOWN if plot.ground == "town" else inks.NEUTRAL

    def _write(self, plot: KnownHex, text: str, ink: str, *, down: float, size: float) -> None:
        """Write in a hex, breaking any rail that is in the way. `down` and `size` are in radii."""
        (x, y), size = self.at(plot.spot), size * self.radius
        if plot.spot in self.railed:
            self.pen.box(
                (x, y + down * self.radius), self.pen.width(text, size), size, self._fill(plot), round_by=0.2
            )
        self.pen.text((x, y + down * self.radius), text, size, ink)

    def _ground(self, plot: KnownHex) -> None:
        pen, at, radius = self.pen, self.at(plot.spot), self.radius * 0.96
        if plot.hazard:
            pen.hazard(at, radius)
        elif plot.owner:
            pen.territory(at, radius, self.banners[plot.owner])
        else:
            pen.polygon(corners(at, radius), self._fill(plot))
        if plot.claimant:
            pen.claim(at, radius, inks.colour(self.banners[plot.claimant]), held=bool(plot.held))

    def _lines(self) -> None:
        """A line that leaves the window stops at the edge of its last hex. Its number is near each end."""
        shown = set(self.survey.spots)
        for number, line in enumerate(self.survey.lines):
            legs = [
                (self.at(one), between(self.at(one), self.at(other), 0.5))
                for pair in pairwise(line.spots)
                for one, other in (pair, pair[::-1])
                if one in shown
            ]
            for ink, width in ((inks.INK, 0.16), (inks.RAILS[number % len(inks.RAILS)], 0.08)):
                for leg in legs:
                    self.pen.line(leg, ink, self.radius * width)
            for _, edge in legs[:1] + legs[-1:]:
                legend.rail_end(number, self.pen, edge, min(self.radius * 0.42, self.unit * 1.1))

    def _signs(self, plot: KnownHex) -> None:
        pen, radius, (x, y) = self.pen, self.radius, self.at(plot.spot)
        owner = self.banners.get(plot.owner or 0)
        if plot.hazard:
            pen.hazard((x, y), radius * 0.6)
            return
        ink = inks.ink_on(owner) if owner else UNOWNED_INKS.get(plot.ground, inks.CHALK)
        self._write(plot, plot.spot, ink, down=-0.56, size=0.3)
        if plot.ground == "station":
            pen.station((x, y), radius)
        elif plot.ground in BADGES:
            pen.badge((x, y), radius, BADGES[plot.ground])
        elif plot.label and plot.ground != "town":
            self._label((x, y), plot.label, radius * 0.3, radius * 1.62)
        if owner and plot.ground == "blank" and not (plot.parties and plot.label):
            low = bool(plot.label) or (plot.spot in self.railed and not plot.parties)
            size = 0.42 if low or plot.parties else 0.7
            self._write(plot, owner.tag, ink, down=0.55 if low else -0.04, size=size)
        if plot.river:
            pen.river((x - radius * 0.48, y - radius * 0.33), radius * 0.8)

    def _label(self, at: Point, text: str, size: float, room: float) -> None:
        """Two words that would be too wide go on two lines."""
        rows = text.rsplit(" ", 1) if self.pen.width(text, size) > room else [text]
        width = min(room, max(self.pen.width(row, size) for row in rows))
        self.pen.box(at, width + size * 0.4, size * (0.2 + len(rows)), inks.INK, round_by=0.15)
        for number, row in enumerate(rows):
            self.pen.text(
                (at[0], at[1] + size * (number - (len(rows) - 1) / 2)), row, size, inks.CHALK, room=room
            )

    def _overlay(self, plot: KnownHex) -> None:
        """What may spill over into the next hex."""
        pen, radius, (x, y) = self.pen, self.radius, self.at(plot.spot)
        if plot.ground == "town":
            self._label((x, y), plot.label, radius * (0.34 if self.survey.centre else 0.48), radius * 1.6)
        height = radius * (0.42 if self.survey.centre else 0.56)
        for place, (gang, fighters) in enumerate(plot.parties):
            across = (place - (len(plot.parties) - 1) / 2) * height * 2.1
            banner = self.banners[gang]
            pen.party((x + across, y + radius * 0.58), height, banner, f"{banner.tag}×{fighters}")
        if plot.contested:
            pen.clash((x + radius * 0.58, y - radius * 0.45), radius * (0.8 if self.survey.centre else 1.1))

    def _frame(self) -> None:
        pen, unit, size = self.pen, self.unit, min(self.unit, self.radius * 0.8)
        pen.text(
            (unit * 0.6, unit * 1.1),
            self.title,
            unit * 1.25,
            inks.CHALK,
            left=True,
            room=self.width - unit * 1.2,
        )
        for column in range(self.left, self.left + self.columns):
            pen.text((self.at(grid.name(column, 0))[0], unit * 2.6), grid.letters(column), size, inks.CHALK)
        for row in range(self.top, self.top + self.rows):
            pen.text(
                (0.028 * self.width, self.at(grid.name(self.left, row))[1]), str(row + 1), size, inks.CHALK
            )

    def _key(self) -> None:
        pen, unit = self.pen, self.unit
        step, tall = (self.width - unit) / self.across, math.ceil(len(self.key) / self.across)
        for place, (sign, meaning) in enumerate(self.key):
            x, y = unit * 1.5 + step * (place // tall), self.bottom + unit * (1.2 + 1.5 * (place % tall))
            sign(pen, (x, y), unit * 0.72)
            pen.text((x + unit * 1.2, y), meaning, unit, inks.CHALK, left=True, room=step - unit * 2.3)
