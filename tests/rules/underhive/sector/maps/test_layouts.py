from itertools import combinations, pairwise

from rules.underhive.sector import grid
from rules.underhive.sector.maps import layouts

ALL = [(layouts.dust_falls(), 8)] + [(layouts.generate(n, seed), n) for n in range(2, 25) for seed in (0, n)]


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


def test_two_gangs_share_a_maglev_line_whichever_stations_they_take():
    for layout in (layout for layout, gangs in ALL if gangs == 2):
        stations = {spot for spot, ground in layout.grounds.items() if ground == "station"}
        assert any(stations <= set(line.spots) for line in layout.lines)


def test_a_sector_has_a_spare_station_for_every_four_gangs():
    made = [layouts.for_gangs(gangs, 1) for gangs in (3, 6, 10, 11)]
    assert [list(each.grounds.values()).count("station") for each in made] == [4, 10, 10, 13]
    assert [each == layouts.dust_falls() for each in made] == [False, True, True, False]
