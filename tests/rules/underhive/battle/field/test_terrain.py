from math import dist

import pytest

from rules.underhive.battle.field import edges, generation, terrain
from rules.underhive.battle.field.layout import box
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain
from tests.rules.underhive.battle.field.grounds import NEAR, ground, names


def test_range_is_a_straight_line_that_counts_height():
    assert ground().distance(parse("A1"), parse("D5")) == 5
    assert ground({"A5": "1"}).distance(parse("A1"), parse("A5")) == 5


def test_a_wall_blocks_sight_and_cover_does_not():
    made = ground({"A5": "#", "C5": "X"})
    assert not made.sees(parse("A1"), parse("A9"))
    assert made.sees(parse("C1"), parse("C9"))


def test_a_platform_blocks_sight_from_the_ground_but_not_from_higher_up():
    assert not ground({"A5": "1"}).sees(parse("A1"), parse("A9"))
    assert ground({"A5": "1", "A1": "2"}).sees(parse("A1"), parse("A9"))


def test_a_fighter_on_a_roof_is_seen_from_below_only_near_its_edge():
    made = ground({"A5:A14": "1"}, size=14)
    assert made.sees(parse("A1"), parse("A5"))
    assert not made.sees(parse("A1"), parse("A14"))


def test_sight_is_the_same_both_ways():
    made = Terrain(generation.generate(5))
    some = largest_connected_area(made)[::17]
    assert all(made.sees(a, b) == made.sees(b, a) for a in some for b in some)
    assert {made.sees(a, b) for a in some for b in some} == {True, False}


def test_a_line_keeps_within_half_a_square_of_the_true_one():
    assert terrain.line((5, 6), (5, 6)) == []
    for dx, dy in NEAR:
        steps = max(abs(dx), abs(dy))
        true = [(5 + dx * n / steps, 6 + dy * n / steps) for n in range(1, steps + 1)]
        assert all(
            dist(*pair) <= 0.5 for pair in zip(terrain.line((5, 6), (5 + dx, 6 + dy)), true, strict=True)
        )


@pytest.mark.parametrize("side", ["north", "east", "south", "west"])
@pytest.mark.parametrize("kind", ["wall", "shut", "open"])
def test_a_thin_wall_hides_what_lies_behind_it(side, kind):
    """The wall is one square long and half a square away, so it hides a quarter of the circle."""
    walled = ground(barriers={f"F6 {side}": kind})
    for dx, dy in NEAR:
        ahead, aside = {"north": (-dy, dx), "east": (dx, dy), "south": (dy, dx), "west": (-dx, dy)}[side]
        seen, there = kind == "open" or ahead <= abs(aside), (5 + dx, 5 + dy)
        assert walled.sees((5, 5), there) == walled.sees(there, (5, 5)) == seen


def test_a_line_through_the_end_of_a_distant_wall_gets_past():
    walled = ground(barriers={"D2 east": "wall"})
    seen = [walled.sees(parse("A1"), parse(end)) for end in ("H1", "H2", "H3", "H4", "H5")]
    assert seen == [True, True, False, True, True]


def test_a_straight_line_stops_at_a_thin_wall():
    assert names(ground(barriers={"D1 east": "shut"}).straight(parse("A1"), parse("H1"))) == "B1 C1 D1"


def test_a_fighter_can_fall_sideways_to_a_lower_floor_or_into_liquid():
    made = ground({"F6": "1", "F5": "1", "G6": "#", "B2:C2": "~"}, {"F6 south": "wall"})
    assert [names(made.drops(parse(at))) for at in ("F6", "A2", "B2", "J9")] == ["E6", "B2", "", ""]


def test_gas_reaches_six_metres_from_the_liquid():
    wet, made = box((0, 0), (2, 2)), ground({"A1:C3": "~"})
    nearest = {at: min(dist(at, each) for each in wet) for at in made.tiles}
    assert made.from_liquid == pytest.approx({at: metres for at, metres in nearest.items() if metres <= 6})


def test_two_fighters_on_one_level_have_no_height_between_them():
    assert ground({"A1": "1", "A5": "1"}).distance(parse("A1"), parse("A5")) == 4


@pytest.mark.parametrize(("end", "one", "other"), [("C2", "B1", "B2"), ("B3", "A2", "B2")])
def test_a_line_along_the_border_of_two_squares_is_blocked_only_if_both_are_walls(end, one, other):
    walls = [{one: "#"}, {other: "#"}, {one: "#", other: "#"}]
    assert [ground(each).sees(parse("A1"), parse(end)) for each in walls] == [True, True, False]


@pytest.mark.parametrize(("low", "high"), [(".", "1"), ("1", "2")])
@pytest.mark.parametrize(
    ("floor", "end", "seen"),
    [("C1", "F1", False), ("D1", "F1", True), ("B1", "C1", True), ("B1", "D1", False)],
)
def test_a_floor_blocks_sight_only_where_it_is_above_the_line_from_eye_to_eye(low, high, floor, end, seen):
    """The line rises from 1.6 m to 4.6 m, and so passes 3 m just short of half way."""
    made = ground({"A1:F1": low, floor: high, end: high})
    assert made.sees(parse("A1"), parse(end)) == made.sees(parse(end), parse("A1")) == seen


@pytest.mark.parametrize("side", edges.SIDES)
@pytest.mark.parametrize("turn", [1, -1])
def test_no_line_slips_between_a_thin_wall_and_a_solid_one(side, turn):
    (x, y), (dx, dy) = parse("D8"), edges.SIDES[side]
    beside, diagonal = (x + turn * dy, y + turn * dx), (x + dx + turn * dy, y + dy + turn * dx)
    assert ground(barriers={f"D8 {side}": "wall"}).sees((x, y), diagonal)
    assert not ground({names([beside]): "#"}, {f"D8 {side}": "wall"}).sees((x, y), diagonal)


def test_a_solid_wall_on_the_rim_seals_a_joint_too():
    assert not ground({"A1": "#"}, {"A2 east": "wall"}).sees(parse("A2"), parse("B1"))
