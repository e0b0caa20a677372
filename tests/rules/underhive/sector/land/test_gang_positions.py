from itertools import combinations

from bot.ui.pictures import COLOURS
from rules.underhive.sector import grid, hexes, simulation
from rules.underhive.sector.land import gang_positions
from rules.underhive.sector.maps import setup


def test_neighbours_on_a_full_map_seldom_share_a_colour():
    game = simulation.founded(24, seed=1)
    setup.begin_play(game)
    placed = list(game.all(hexes.GangMapState))
    assert len({each.colour for each in placed}) == 24
    assert len(COLOURS) == gang_positions.HUES
    alike = [(a, b) for a, b in combinations(placed, 2) if a.colour % 8 == b.colour % 8]
    assert sum(grid.distance(a.base, b.base) <= 5 for a, b in alike) <= 1
