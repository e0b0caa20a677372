"""Hexes in words, and by the names that players type."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.games.underhive.context import Context
from bot.ui.matching import match
from rules.errors import Refusal
from rules.underhive.battle.field.liquids import LIQUIDS
from rules.underhive.records import Gang
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.cards.records import prize_spots
from rules.underhive.sector.hexes import GangMapState, Ground, Hex
from rules.underhive.sector.maps import known_map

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


def about(ctx: Context, here: Hex) -> str:
    """Describe a hex in plain text, as far as the caller knows it."""
    what = here.town or known_map.known_land(ctx, here, ctx.viewer) or GROUNDS[here.ground]
    parts = [
        "Hazard" if here.hazard else what,
        "a prize lies here" if here.spot in prize_spots(ctx) else "",
        TOWN_EFFECTS.get(here.town or ""),
        here.owner and f"held by {ctx.get(Gang, here.owner).name}",
        here.claim and f"being claimed by {ctx.get(Gang, here.claim.gang).name}",
        here.river and f"a river of {LIQUIDS[here.river].name}",
    ]
    return ", ".join(str(part) for part in parts if part)


class NamedHex(NamedTuple):
    """A gang, town or landmark, whose name can be typed for its hex."""

    name: str
    spot: str


def _named(every: Iterable[Hex]) -> list[Hex]:
    return [each for each in every if each.town or each.landmark]


def _gang_hex(ctx: Context, map_state: GangMapState) -> NamedHex:
    """Return a gang at its base or, for one of the GM's, which may have none, where it stands."""
    gang = ctx.get(Gang, map_state.gang)
    standing = hexes.parties(ctx, gang.id) if gang.boss is None else ()
    return NamedHex(gang.name, next(iter(standing), map_state.base))


def named_hexes(ctx: Context) -> list[NamedHex]:
    hexes.require_sector(ctx)
    gangs = [_gang_hex(ctx, each) for each in ctx.all(GangMapState) if each.on_map]
    named = ctx.derived(Hex, _named)
    return gangs + [NamedHex(each.town or ctx.catalogue.lands[each.land].name, each.spot) for each in named]


def find(ctx: Context, typed: str) -> Hex:
    """Find a hex by its name, by a town or landmark on it, or by the gang whose base it is."""
    try:
        spot = grid.read(typed)
    except Refusal:
        spot = match(typed, named_hexes(ctx), "hex, town or gang on the map").spot
    return hexes.hex_at(ctx, spot)


def suggestions(ctx: Context, given: Any) -> list[str]:
    """Suggest the named hexes, and of the plain ones only the column that has been typed."""
    sector, column = hexes.require_sector(ctx), grid.column_of(given.hex or "")
    named = [f"{each.spot} · {each.name}" for each in named_hexes(ctx)]
    if column is None or column >= sector.columns:
        return named
    return named + [grid.name(column, row) for row in range(sector.rows)]
