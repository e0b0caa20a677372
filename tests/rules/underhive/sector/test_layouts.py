from itertools import combinations, pairwise

import pytest

from bot.ui.pictures import COLOURS
from rules.errors import Refusal
from rules.underhive.sector import grid, hexes, simulation
from rules.underhive.sector.maps import layouts, setup

ALL = [(layouts.dust_falls(), 8)] + [(layouts.generate(n, seed), n) for n in range(2, 25) for seed in (0, n)]


def test_hexes_around_a_station_run_clockwise_from_north():
    assert grid.around("C3") == ("C2", "D2", "D3", "C4", "B3", "B2")
    assert grid.around("F6") == ("F5", "G6", "G7", "F7", "E7", "E6")


@pytest.mark.parametrize("typed", ["C7", "c7", " c 7 ", "C-07", "C7 · Slag, yours"])
def test_a_hex_is_read_as_players_type_it(typed):
    assert grid.read(typed) == "C7"


@pytest.mark.parametrize("typed", ["", "7C", "C0", "C", "ABC1", "C100", "C٣"])
def test_what_is_not_a_hex_is_refused(typed):
    with pytest.raises(Refusal, match="like C7"):
        grid.read(typed)


def test_columns_go_on_past_z():
    assert [grid.name(column, 0) for column in (25, 26, 27)] == ["Z1", "AA1", "AB1"]
    assert grid.place("AB3") == (27, 2)


def test_a_seed_always_gives_the_same_sector():
    assert layouts.generate(5, 7) == layouts.generate(5, 7) != layouts.generate(5, 8)


def test_every_sector_has_room_for_its_gangs_and_all_its_places():
    for layout, gangs in ALL:
        stations = [spot for spot, ground in layout.grounds.items() if ground == "station"]
        taken = {*layout.grounds, *layout.towns, *layout.landmarks}
        rings = [spot for station in stations for spot in grid.around(station)]
        assert len(stations) > gangs
        assert len(set(rings)) == 6 * len(stations)
        assert taken.isdisjoint(rings)
        assert all(grid.distance(*pair) >= 4 for pair in combinations(stations, 2))
        assert sorted(layout.towns.values()) == ["Dust Falls", "Martyr Town", "Scum City", "Sludge Harbor"]
        assert {"neutral", "precinct", "guilder"} <= set(layout.grounds.values())
        for spot in (*taken, *rings, *(spot for line in layout.lines for spot in line.spots)):
            column, row = grid.place(spot)
            assert column < layout.columns
            assert row < layout.rows


def test_the_maglev_joins_every_station_and_town():
    for layout, _ in ALL:
        joined = set(layout.lines[0].spots)
        for line in layout.lines * len(layout.lines):
            joined |= set(line.spots) if joined & set(line.spots) else set()
        assert {spot for spot, ground in layout.grounds.items() if ground == "station"} <= joined
        assert set(layout.towns) <= joined
        assert all(b in grid.around(a) for line in layout.lines for a, b in pairwise(line.spots))


def test_neighbours_on_a_full_map_seldom_share_a_colour():
    game = simulation.founded(24, seed=1)
    setup.begin_play(game)
    footholds = list(game.all(hexes.Foothold))
    assert len({each.colour for each in footholds}) == 24
    assert len(COLOURS) == footholds.HUES
    alike = [(a, b) for a, b in combinations(footholds, 2) if a.colour % 8 == b.colour % 8]
    assert sum(grid.distance(a.base, b.base) <= 5 for a, b in alike) <= 1
