import random
from itertools import combinations, pairwise

import pytest

from rules.underhive.sector import grid
from rules.underhive.sector.maps import layouts


def stations_of(layout):
    return [spot for spot, ground in layout.grounds.items() if ground == "station"]


def assert_sound(layout):
    """Each station has six hexes of its own, every place is on the map, and the Maglev joins them all."""
    stations, taken = stations_of(layout), {*layout.grounds, *layout.towns, *layout.landmarks}
    rings = [spot for station in stations for spot in grid.around(station)]
    assert (len(set(rings)), taken.isdisjoint(rings)) == (6 * len(stations), True)
    assert all(grid.distance(*pair) >= 4 for pair in combinations(stations, 2))
    assert sorted(layout.towns.values()) == ["Dust Falls", "Martyr Town", "Scum City", "Sludge Harbor"]
    assert {"neutral", "precinct", "guilder"} <= set(layout.grounds.values())
    for spot in (*taken, *rings, *(spot for line in layout.lines for spot in line.spots)):
        column, row = grid.place(spot)
        assert (column < layout.columns, row < layout.rows) == (True, True)
    joined = set(layout.lines[0].spots)
    for line in layout.lines * len(layout.lines):
        joined |= set(line.spots) if joined & set(line.spots) else set()
    assert {*stations, *layout.towns} <= joined
    assert all(b in grid.around(a) for line in layout.lines for a, b in pairwise(line.spots))


def test_the_default_sector_is_sound_and_has_ten_stations():
    assert_sound(layout := layouts.dust_falls())
    assert (layout.columns, layout.rows, len(stations_of(layout))) == (17, 13, 10)


def test_the_default_sector_is_for_six_to_ten_gangs(monkeypatch):
    monkeypatch.setattr(layouts, "generate", lambda count, seed: None)
    assert [count for count in range(2, 25) if layouts.for_gangs(count, 1)] == [6, 7, 8, 9, 10]


@pytest.mark.parametrize("count", range(2, 25))
def test_a_generated_sector_is_sound_and_has_a_spare_station_for_every_four_gangs(count):
    assert_sound(layout := layouts.generate(count, seed=count))
    assert len(stations_of(layout)) == count + max(1, count // 4)
    assert layout.towns[grid.name(layout.columns // 2, layout.rows // 2)] == "Dust Falls"
    assert ("Grudge Line" in [line.name for line in layout.lines]) == (count == 2)


def test_a_seed_always_gives_the_same_sector():
    assert layouts.generate(12, 7) == layouts.generate(12, 7) != layouts.generate(12, 8)


def test_two_gangs_share_a_maglev_line_whichever_stations_they_take():
    layout = layouts.generate(2, 0)
    assert any(set(stations_of(layout)) <= set(line.spots) for line in layout.lines)


@pytest.mark.parametrize("seed", range(3))
def test_the_capital_is_ringed_with_neutral_ground_and_each_other_town_has_two_hexes_of_it(seed):
    layout = layouts.generate(16, seed)
    capital, *others = layout.towns
    neutral = {spot for spot, ground in layout.grounds.items() if ground != "station"}
    rings = {spot for station in stations_of(layout) for spot in grid.around(station)}
    inside = {grid.name(column, row) for column in range(layout.columns) for row in range(layout.rows)}
    room = [len(inside.intersection(grid.around(town)) - rings - set(layout.landmarks)) for town in others]
    assert [len(neutral.intersection(grid.around(town))) for town in (capital, *others)] == [
        6,
        *(min(2, each) for each in room),
    ]


@pytest.mark.parametrize(("wanted", "sizes"), [(6, [(12, 10), (13, 11)]), (13, [(18, 15), (20, 16)])])
def test_a_sector_starts_at_13_hexes_a_station_and_gains_a_row_after_eight_tries(monkeypatch, wanted, sizes):
    """Its rows are two more than the side of such a square, and it is a quarter wider than it is tall."""
    tried = []

    def scatter(chance, *size):
        tried.append(size)
        return ["A1"] * (wanted - (len(tried) < 9))

    monkeypatch.setattr(layouts, "_scatter", scatter)
    assert layouts._find_room(None, wanted) == (*sizes[1], ["A1"] * wanted)
    assert tried == [sizes[0]] * 8 + [sizes[1]]


def test_a_station_is_off_the_edge_three_hexes_from_the_capital_and_four_from_any_other():
    assert layouts._inside(4, 4) == ["B2", "B3", "C2", "C3"]
    assert [row for row in range(1, 10) if layouts._has_space(f"A{row}", "A1", ["A9"])] == [4, 5]


@pytest.mark.parametrize(("stations", "spread"), [(["A1", "A5"], 6 - 2), (["A5", "A1", "A9"], 4 - 4)])
def test_ground_falls_to_the_nearest_of_the_stations_that_gangs_take_by_default(stations, spread):
    assert layouts._spread([f"A{row}" for row in range(1, 10)], stations, 2) == spread


@pytest.mark.parametrize(("count", "moves"), [(2, 100), (5, 100), (6, 57), (11, 9)])
@pytest.mark.parametrize(("change_in_spread", "kept"), [(-1, True), (0, True), (1, False)])
def test_a_station_is_moved_unless_that_is_less_even_and_less_often_with_more_gangs(
    monkeypatch, count, moves, change_in_spread, kept
):
    judged = []

    def spread(ground, stations, gangs):
        judged.append((len(ground), stations))
        return len(judged) * change_in_spread

    monkeypatch.setattr(layouts, "_spread", spread)
    found = layouts._even_out(random.Random(1), 7, 7, ["B2"], count)
    assert (len(judged) - 1, judged[0][0]) == (moves, 7 * 7 - 7)
    assert found is judged[-1 if kept else 0][1]


@pytest.mark.parametrize(
    ("capital", "stops", "lines"),
    [
        (1, (3, 5, 7, 9), [(1, 7), (7, 9)]),
        (1, (2, 8, 14), [(1, 14)]),
        (1, (2, 9), [(1, 2), (2, 9)]),
        (10, (8, 11, 13), [(10, 8)]),
        (10, (11, 13, 7, 15), [(10, 15), (10, 7)]),
    ],
)
def test_a_line_branches_off_to_the_nearest_stop_and_goes_on_to_two_more_within_six_hexes(
    capital, stops, lines
):
    laid = layouts._lay_lines(f"A{capital}", [f"A{row}" for row in stops])
    assert [(each.spots[0], each.spots[-1]) for each in laid] == [
        (f"A{start}", f"A{end}") for start, end in lines
    ]


def test_six_lines_have_names_and_the_rest_numbers():
    laid = layouts._lay_lines("A1", [f"A{2 + 7 * number}" for number in range(7)])
    assert [each.name for each in laid][::3] == ["Expressway", "Harbor Line", "Line 7"]
