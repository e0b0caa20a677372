from itertools import pairwise

import pytest

from rules.underhive.battle.field import paths
from rules.underhive.battle.field.paths import Mobility, Search
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain
from tests.rules.underhive.battle.field.grounds import NEAR, ground, names
from tests.rules.underhive.battle.maps import field


def metres(terrain, start, end, **legs):
    search = Search(terrain, parse(start), Mobility(**legs))
    return search.metres[parse(end)] if parse(end) in search.spread() else None


def test_a_diagonal_step_is_a_metre_and_a_half_and_a_barricade_a_metre_more():
    assert metres(ground(), "A1", "C5") == 5
    assert metres(ground({"A3:AD3": "o"}), "A1", "A5") == 5


def test_a_path_goes_round_a_wall_and_cuts_no_corner():
    assert metres(ground({"A2:B2": "#"}), "A1", "A3") == 6


def test_a_level_is_reached_by_a_ladder_at_the_cost_of_its_height():
    assert metres(ground({"A3": "1"}), "A1", "A3") is None
    assert metres(ground({"A3": "1", "A2": "H"}), "A1", "A3") == 5


def test_a_path_crosses_a_river_by_its_bridge():
    assert metres(ground({"A3:AD4": "~"}), "A1", "A6") is None
    assert metres(ground({"A3:AD4": "~", "A3:A4": "="}), "A1", "A6") == 5


@pytest.mark.parametrize(
    ("signs", "barriers", "legs", "end", "metres"),
    [
        ({}, {}, {}, "B2", 1.5),
        ({"B1": "o"}, {}, {}, "B1", 2),
        ({"B1": "o"}, {}, {"vaults": True}, "B1", 1),
        ({"B1": "~"}, {}, {"wades": 3}, "B1", 3),
        ({"A1": "=", "B1": "~", "A2": "#"}, {}, {"wades": 3}, "B1", None),
        ({"B1": "2"}, {}, {"climbs": True}, "B1", 7),
        ({"B1": "2", "A1": "H"}, {}, {}, "B1", None),
        ({"B1": "2", "A1": "h"}, {}, {}, "B1", 4),
        ({"A1": "1", "B1": "H"}, {}, {}, "B1", 4),
        ({"A1": "1"}, {}, {}, "B1", None),
        ({"A1": "1"}, {}, {"floats_down": True}, "B1", 1),
        ({"B1": "1"}, {}, {"floats_down": True}, "B1", None),
        ({"B1": "1"}, {}, {}, "B2", 2),
        ({"A2": "#"}, {}, {}, "B2", 2),
        ({}, {"A1 east": "wall"}, {}, "B1", 3),
        ({}, {"A1 east": "shut"}, {}, "B1", 2),
        ({}, {"A1 east": "open"}, {}, "B1", 1),
        ({}, {"B2 west": "open"}, {}, "B2", 2),
    ],
)
def test_what_a_step_from_a1_costs(signs, barriers, legs, end, metres):
    search = Search(Terrain(field(signs, 4, barriers)), (0, 0), Mobility(**legs))
    assert (search.metres[parse(end)] if parse(end) in search.spread() else None) == metres


def test_a_search_finds_the_shortest_way_to_each_square_once():
    open_ground, start = ground(), (5, 5)
    shortest = {(5 + x, 5 + y): max(abs(x), abs(y)) + min(abs(x), abs(y)) / 2 for x, y in [(0, 0), *NEAR]}
    search = Search(open_ground, start, Mobility())
    assert sorted(search.spread(4)) == sorted(at for at, metres in shortest.items() if metres <= 4)
    for goal in [(9, 7), (2, 1), (4, 9), (1, 5)]:
        search = Search(open_ground, start, Mobility())
        tried = next(count for count, at in enumerate(search.spread(goal=goal)) if at == goal)
        way = search.route(goal)
        assert (way[-1], tried) == ((goal, shortest[goal]), 4)
        assert all(paths.touches(open_ground, Mobility(), a, b) for (a, _), (b, _) in pairwise(way))
    assert not paths.touches(open_ground, Mobility(), start, (5, 7))


def test_a_search_gives_up_on_a_goal_that_is_too_far_but_still_gets_beside_one_that_is_not():
    assert names(Search(ground(), parse("A1"), Mobility()).spread(4, parse("J1"))) == "A1"
    assert parse("C3") in Search(ground(), parse("A1"), Mobility()).spread(3, parse("D4"))


def test_a_search_starts_at_no_distance_and_keeps_off_barred_squares():
    search = Search(ground(), parse("A1"), Mobility(), barred=[parse("B1"), parse("B2")])
    assert (names(search.spread(2)), list(map(search.metres.get, [(0, 0), (0, 2)]))) == ("A1 A2 A3", [0, 2])


@pytest.mark.parametrize("goal", ["F3", "C6"])
def test_a_search_for_a_goal_still_finds_the_shortest_way_round_what_is_in_it(goal):
    made = ground({"C2:D3": "o", "B3:C4": "o", "E2": "#", "B5": "#"})
    for start in [(0, 0), (1, 0), (0, 1), (9, 9), (10, 0), (0, 10)]:
        drawn, blind = Search(made, start, Mobility()), Search(made, start, Mobility())
        assert parse(goal) in drawn.spread(goal=parse(goal))
        assert parse(goal) in blind.spread()
        assert drawn.metres[parse(goal)] == blind.metres[parse(goal)]


def test_a_battle_is_fought_in_the_largest_area_unless_the_sides_start_in_another():
    split = field({"A3:F3": "#"}, 6)
    assert names(paths.largest_connected_area(Terrain(split))[:3]) == "A4 A5 A6"
    north = split.with_starts({(0, 0): 0, (5, 1): 1, (5, 5): 1})
    assert names(paths.largest_connected_area(Terrain(north))[:3]) == "A1 A2 B1"
