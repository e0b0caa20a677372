"""Hexes in words, and by the names that players type."""

from collections.abc import Iterable

from bot.store.visit import Visit
from bot.ui.matching import match
from rules.errors import Refusal
from rules.underhive.battle.rivers.liquids import LIQUIDS
from rules.underhive.records import Gang
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.hexes import Foothold, Ground, Hex
from rules.underhive.sector.maps import survey
from rules.value import Value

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


class Sight(Value):
    """Something that a hex is known by."""

    name: str
    spot: str


def _named(every: Iterable[Hex]) -> list[Hex]:
    return [each for each in every if each.town or each.landmark]


def _spots(every: Iterable[Hex]) -> list[str]:
    return [each.spot for each in every]


def sights(visit: Visit) -> list[Sight]:
    hexes.require_sector(visit)
    bases = [Sight(visit.get(Gang, each.gang).name, each.base) for each in visit.all(Foothold) if each.on_map]
    named = visit.derived(Hex, _named)
    return bases + [Sight(each.town or visit.catalogue.lands[each.land].name, each.spot) for each in named]


def find(visit: Visit, typed: str) -> Hex:
    """Take a hex, a town, a landmark, or a gang for its base."""
    try:
        spot = grid.read(typed)
    except Refusal:
        spot = match(typed, sights(visit), "hex, town or gang on the map").spot
    return hexes.hex_at(visit, spot)


def suggestions(visit: Visit, given: object) -> list[str]:
    return [f"{each.spot} · {each.name}" for each in sights(visit)] + visit.derived(Hex, _spots)
