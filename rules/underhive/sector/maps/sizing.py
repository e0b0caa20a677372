"""Fitting a map to the gangs that came."""

from dataclasses import replace

from rules.underhive import starter
from rules.underhive.catalogue import Game
from rules.underhive.sector import hexes
from rules.underhive.sector.hexes import GangMapState, Hex
from rules.underhive.sector.maps import layouts, setup


def lay_provisional(game: Game) -> None:
    """Lay the default sector, to be replaced as play begins if it doesn't suit the number of gangs."""
    setup.lay(game, layouts.dust_falls())
    game.put(replace(hexes.require_sector(game), provisional=True))


def fit_to_gangs(game: Game) -> None:
    """As play begins, replace a provisional map if it is the wrong size and nobody has touched it."""
    sector, gangs = hexes.sector_of(game), len(setup.newcomers(game))
    unused = sector is not None and sector.stage == "laid" and not game.all(GangMapState)
    misfit = gangs not in layouts.DEFAULT_SUITS and layouts.FEWEST_GANGS <= gangs <= layouts.MOST_GANGS
    if unused and misfit and _may_be_replaced(game) and _is_default(game):
        with starter.summed_up(game):
            setup.lay(game, layouts.generate(gangs, game.dice.die("Sector", sides=layouts.SEEDS)))


def _may_be_replaced(game: Game) -> bool:
    return hexes.require_sector(game).provisional or bool(game.all(starter.FirstFights))


def _is_default(game: Game) -> bool:
    layout, sector = layouts.dust_falls(), hexes.require_sector(game)
    same_frame = (sector.columns, sector.rows, sector.lines) == (layout.columns, layout.rows, layout.lines)
    untouched = all(each == setup.hex_of(layout, each.id, each.spot) for each in game.all(Hex))
    return same_frame and untouched and not sector.secret
