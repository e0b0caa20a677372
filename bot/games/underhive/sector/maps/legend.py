"""The key under a map. It lists only what the map shows."""

from collections.abc import Callable
from functools import partial

from bot.games.underhive.sector.maps import pen as inks
from bot.games.underhive.sector.maps.pen import Pen, Point, corners
from bot.ui.pictures import legible
from bot.ui.text import clip
from rules.underhive.sector.hexes import Line
from rules.underhive.sector.maps.known_map import KnownGang, KnownMap

# A sign, drawn around a point with a radius, and what it means.
Entry = tuple[Callable[[Pen, Point, float], None], str]


def entries(survey: KnownMap) -> list[Entry]:
    plots, spots = survey.marked, set(survey.spots)
    grounds, holders = {plot.ground for plot in plots}, survey.banners[:1]
    signs: list[tuple[object, Entry]] = [
        (True, (partial(_ground, inks.UNKNOWN, ""), "Not scouted")),
        ("station" in grounds, (lambda pen, at, size: pen.station(at, size * 2), "Station")),
        (grounds & {"neutral", "town"}, (partial(_ground, inks.NEUTRAL, ""), "Neutral ground")),
        ("precinct" in grounds, (partial(_ground, inks.NEUTRAL, "A"), "Arbites precinct")),
        ("guilder" in grounds, (partial(_ground, inks.NEUTRAL, "G"), "Guilders")),
        (any(plot.hazard for plot in plots), (Pen.hazard, "Hazard")),
        (any(plot.river for plot in plots), (lambda pen, at, size: pen.river(at, size * 2.6), "River")),
        (
            any(plot.claimant and not plot.held for plot in plots),
            (partial(_claim, held=False), "Claim, first turn"),
        ),
        (any(plot.held for plot in plots), (partial(_claim, held=True), "Claim, second turn")),
        (
            any(plot.contested for plot in plots),
            (lambda pen, at, size: pen.clash(at, size * 2.2), "Confrontation"),
        ),
    ]
    return [
        *((partial(_gang, banner), _about(banner)) for banner in survey.banners),
        *((partial(_party, banner), "Three fighters") for banner in holders),
        *(entry for shown, entry in signs if shown),
        *(
            (partial(_rail, number), _route(line))
            for number, line in enumerate(survey.lines)
            if not spots.isdisjoint(line.spots)
        ),
    ]


def _about(banner: KnownGang) -> str:
    name = clip(legible(banner.name), 22)
    if banner.force:
        return name
    return f"{name} (Outlaws)" if banner.status == "outlaw" else f"{name} ({banner.territories})"


def _route(line: Line) -> str:
    return f"{clip(legible(line.name), 16)} {line.spots[0]}–{line.spots[-1]}"


def _gang(banner: KnownGang, pen: Pen, at: Point, size: float) -> None:
    if banner.force:
        pen.party(at, size * 1.4, banner, banner.tag)
        return
    pen.territory(at, size, banner)
    pen.text(at, banner.tag, size * 1.1, inks.ink_on(banner))


def _party(banner: KnownGang, pen: Pen, at: Point, size: float) -> None:
    pen.party(at, size * 1.1, banner, f"{banner.tag}×3")


def _ground(fill: str, letter: str, pen: Pen, at: Point, size: float) -> None:
    pen.polygon(corners(at, size), fill)
    if letter:
        pen.badge(at, size * 1.5, letter)


def _claim(pen: Pen, at: Point, size: float, *, held: bool) -> None:
    pen.claim(at, size, inks.CHALK, held=held)


def rail_end(number: int, pen: Pen, at: Point, size: float) -> None:
    pen.box(at, size, size, inks.RAILS[number % len(inks.RAILS)], inks.INK, round_by=0.2)
    pen.text(at, str(number + 1), size * 0.8, inks.INK, room=size * 0.9)


def _rail(number: int, pen: Pen, at: Point, size: float) -> None:
    pen.line([(at[0] - size, at[1]), (at[0] + size, at[1])], inks.RAILS[number % len(inks.RAILS)], size / 4)
    rail_end(number, pen, at, size * 1.3)
