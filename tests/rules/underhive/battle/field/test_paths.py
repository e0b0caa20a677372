from rules.underhive.battle.field.paths import Mobility, Search
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain
from tests.rules.underhive.battle.maps import field


def ground(signs=()):
    return Terrain(field(signs))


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
