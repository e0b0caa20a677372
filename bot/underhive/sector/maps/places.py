"""Hexes in words, and by the names that players type."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.store.visit import Visit
from bot.ui.matching import match
from rules.errors import Refusal
from rules.underhive.battle.rivers.liquids import LIQUIDS
from rules.underhive.records import Gang
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.hexes import Foothold, Ground, Hex
from rules.underhive.sector.maps import survey

GROUNDS: dict[Ground, str] = {
    "blank": "Not scouted",
    "station": "Station",
    "neutral": "Neutral ground",
    "precinct": "Arbites precinct",
    "guilder": "Guilders",
    "town": "Town",
}
TOWN_EFFECTS = {
    "Dust Falls": "three more rare offers",
    "Martyr Town": "rare offers cost a quarter less",
    "Sludge Harbor": "trades with Outlaws",
    "Scum City": "information suppressed",
}


def about(visit: Visit, here: Hex) -> str:
    """Describe a hex in plain text, as far as the caller knows it."""
    what = here.town or survey.known_land(visit, here, visit.viewer) or GROUNDS[here.ground]
    parts = [
        "Hazard" if here.hazard else what,
        TOWN_EFFECTS.get(here.town or ""),
        here.owner and f"held by {visit.get(Gang, here.owner).name}",
        here.claim and f"claimed by {visit.get(Gang, here.claim.gang).name}",
        here.river and f"a river of {LIQUIDS[here.river].name}",
    ]
    return ", ".join(str(part) for part in parts if part)


class Sight(NamedTuple):
    """Something that a hex is known by."""

    name: str
    spot: str


def _named(every: Iterable[Hex]) -> list[Hex]:
    return [each for each in every if each.town or each.landmark]


def _known_by(visit: Visit, foothold: Foothold) -> Sight:
    """A gang of the GM's is looked for where it stands, since it may have no home."""
    gang = visit.get(Gang, foothold.gang)
    standing = hexes.parties(visit, gang.id) if gang.boss is None else ()
    return Sight(gang.name, next(iter(standing), foothold.base))


def sights(visit: Visit) -> list[Sight]:
    hexes.require_sector(visit)
    gangs = [_known_by(visit, each) for each in visit.all(Foothold) if each.on_map]
    named = visit.derived(Hex, _named)
    return gangs + [Sight(each.town or visit.catalogue.lands[each.land].name, each.spot) for each in named]


def find(visit: Visit, typed: str) -> Hex:
    """Take a hex, a town, a landmark, or a gang for its base."""
    try:
        spot = grid.read(typed)
    except Refusal:
        spot = match(typed, sights(visit), "hex, town or gang on the map").spot
    return hexes.hex_at(visit, spot)


def suggestions(visit: Visit, given: Any) -> list[str]:
    """Of the plain hexes, only the column that has been typed is offered, however large the map is."""
    sector, column = hexes.require_sector(visit), grid.column_of(given.hex or "")
    named = [f"{each.spot} · {each.name}" for each in sights(visit)]
    if column is None or column >= sector.columns:
        return named
    return named + [grid.name(column, row) for row in range(sector.rows)]
