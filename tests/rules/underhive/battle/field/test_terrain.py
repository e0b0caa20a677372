import pytest

from rules.underhive.battle.field import generation
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain
from tests.rules.underhive.battle.maps import field


def ground(signs=()):
    return Terrain(field(signs))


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
    terrain = Terrain(generation.generate(5))
    some = largest_connected_area(terrain)[::17]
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
