import pytest

from rules.errors import Refusal
from rules.underhive.battle.field import making, shapes, squares
from rules.underhive.battle.field.paths import Legs, Search, mainland
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain
from tests.rules.underhive.battle.maps import field


def ground(signs=()):
    return Terrain(field(signs))


def metres(terrain, start, end, **legs):
    search = Search(terrain, parse(start), Legs(**legs))
    return search.metres[parse(end)] if parse(end) in search.spread() else None


@pytest.mark.parametrize(("typed", "square"), [("F7", (5, 6)), (" f 7", (5, 6)), ("AB12", (27, 11))])
def test_a_square_is_a_column_and_a_row(typed, square):
    assert parse(typed) == square


@pytest.mark.parametrize("typed", ["", "7F", "F0", "F", "ZZ1", "F100"])
def test_anything_else_is_no_square(typed):
    with pytest.raises(Refusal, match="like F7"):
        parse(typed)


def test_range_is_a_straight_line_that_counts_height():
    assert ground().distance(parse("A1"), parse("D5")) == 5
    assert ground({"A5": "1"}).distance(parse("A1"), parse("A5")) == 5


def test_a_wall_blocks_sight_and_cover_does_not():
    terrain = ground({"A5": "#", "C5": "X"})
    assert not terrain.sees(parse("A1"), parse("A9"))
    assert terrain.sees(parse("C1"), parse("C9"))


def test_a_platform_blocks_sight_from_the_ground_but_not_from_higher_up():
    assert not ground({"A5": "1"}).sees(parse("A1"), parse("A9"))
    assert ground({"A5": "1", "A1": "2"}).sees(parse("A1"), parse("A9"))


def test_a_fighter_on_a_roof_is_seen_from_below_only_near_its_edge():
    terrain = ground({"A5:A14": "1"})
    assert terrain.sees(parse("A1"), parse("A5"))
    assert not terrain.sees(parse("A1"), parse("A14"))


def test_sight_is_the_same_both_ways():
    terrain = Terrain(making.generate(5))
    some = mainland(terrain)[::17]
    assert all(terrain.sees(a, b) == terrain.sees(b, a) for a in some for b in some)
    assert {terrain.sees(a, b) for a in some for b in some} == {True, False}


@pytest.mark.parametrize(
    ("signs", "shooter", "cover"),
    [
        ({"F8": "o"}, "F1", "partial"),
        ({"F8": "X"}, "F1", "heavy"),
        ({"F8": "X"}, "F20", "none"),
        ({"F8": "X"}, "P9", "none"),
        ({"F5": "X"}, "F1", "none"),
        ({"F8": "X", "F1": "1"}, "F1", "partial"),
        ({"F9": "1"}, "F1", "partial"),
        ({"F9": "+"}, "F1", "partial"),
    ],
)
def test_cover_is_what_lies_beside_the_target_on_the_shooters_side(signs, shooter, cover):
    assert ground(signs).cover(parse(shooter), parse("F9")) == cover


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
    ("square", "zone"), [("F7", "inside"), ("G7", "inside"), ("F8", "edge"), ("F9", None)]
)
def test_within_half_a_metre_of_a_blasts_rim_is_its_edge(square, zone):
    assert shapes.in_blast(ground(), parse("F6"), 2, parse(square)) == zone


def test_a_wall_stops_a_blast():
    assert shapes.in_blast(ground({"F7": "#"}), parse("F6"), 2, parse("F8")) is None


@pytest.mark.parametrize(
    ("square", "zone"),
    [("F2", "inside"), ("F8", "inside"), ("G7", "edge"), ("F9", "edge"), ("F10", None), ("H3", None)],
)
def test_a_template_is_a_narrow_cone(square, zone):
    assert shapes.in_template(ground(), parse("F1"), parse("F5"), 8, parse(square)) == zone


def test_the_overwatch_cone_is_ninety_degrees():
    seen = [squares.in_cone(parse("F6"), "north", parse(it)) for it in ("F1", "A1", "K1", "L1", "F7")]
    assert seen == [True, True, True, False, False]


def test_a_seed_always_makes_the_same_field_and_another_seed_another():
    assert making.generate.__wrapped__(7) == making.generate.__wrapped__(7) != making.generate(8)


FIELDS = {key: each.field for key, each in making.ready_made().items()} | {
    n: making.generate(n) for n in range(6)
}


@pytest.mark.parametrize("key", FIELDS)
@pytest.mark.parametrize("water", [None, "river", "pond", "lake"])
def test_a_field_is_fair_and_can_be_crossed(key, water):
    made = making.flood(FIELDS[key], water) if water else FIELDS[key]
    assert made.rows == tuple(row[::-1] for row in reversed(made.rows))
    assert {(0, 0), (made.width - 1, made.depth - 1)} <= set(mainland(Terrain(made)))
