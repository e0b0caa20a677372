"""Squares, lines, steps and shapes, against docs/rules/battles.md and plain geometry."""

from itertools import islice, pairwise, product
from math import atan2, degrees, dist

import pytest

from rules.errors import Refusal
from rules.underhive.battle.field import edges, paths, playable, shapes, squares, terrain
from rules.underhive.battle.field.layout import TILES, Field, box
from rules.underhive.battle.field.paths import Mobility, Search
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain
from tests.rules.underhive.battle.maps import field

NEAR = [step for step in product(range(-4, 5), repeat=2) if step != (0, 0)]


def ground(signs=(), barriers=()):
    return Terrain(field(signs, 11, barriers))


def names(where):
    return " ".join(map(squares.name, where))


def test_the_compass_runs_clockwise_from_north():
    points = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
    for point, end in zip(points, ["H1", "O1", "R8", "O15", "H18", "A15", "A8", "A1"], strict=True):
        start, end = parse("H8"), parse(end)
        assert squares.bearing(start, end) == point
        assert squares.shifted(start, squares.COMPASS[point], dist(start, end)) == end
    for dx, dy in NEAR:
        angle = degrees(atan2(dx, -dy)) % 360
        assert squares.bearing((7, 3), (7 + dx, 3 + dy)) == points[round(angle / 45) % 8]
        assert squares.in_cone((7, 3), "east", (7 + dx, 3 + dy)) == (dx >= abs(dy))


def test_neighbours_are_found_nearest_first():
    ring = set(box((4, 6), (6, 8)))
    assert sorted(squares.around((5, 7))) == sorted(ring - {(5, 7)})
    assert names(squares.around((5, 7), squares.SIDEWAYS)) == "F7 G8 F9 E8"
    assert set(islice(squares.outward((5, 7)), 9)) == ring


def test_every_sign_of_a_text_grid():
    levels = {0: ".#oXH~=+", 1: "1aAh^", 2: "2b"}
    assert {sign: tile.level for sign, tile in TILES.items()} == {s: n for n in levels for s in levels[n]}
    assert {sign for sign, tile in TILES.items() if tile.footing} == set(".H1h2=+^")
    assert {sign for sign, tile in TILES.items() if tile.wet} == set("~=+^")


def test_a_fields_corners_and_middle():
    made = Field(("." * 8,) * 6)
    assert names(map(made.clamp, [(-1, -1), (9, 9), (3, 9), (9, 2)])) == "A1 H6 D6 H3"
    assert (made.middle, made.wet, made.with_signs({(0, 0): "~"}).wet) == ((4, 3), False, True)
    with pytest.raises(Refusal, match="I1 is off the field, which runs from A1 to H6"):
        made.require((8, 0))


def test_a_room_has_four_walls_and_the_rim_of_the_field_takes_none():
    inside = set(box((1, 3), (4, 5)))
    sides = {edges.on_side(at, side) for at in inside for side in ("north", "east", "south", "west")}
    walls = {edge for edge in sides if not inside >= set(edge)}
    assert sorted(edges.outline((4, 3), (1, 5))) == sorted(walls)
    assert Field(("." * 8,) * 7).with_barriers(dict.fromkeys(walls, "wall")).barriers.keys() == walls
    assert field(size=6, barriers={"A1:F6": "wall"}) == field(size=6)
    assert len(field(size=6, barriers={"A1": "wall", "F6": "shut"}).barriers) == 4


@pytest.mark.parametrize(
    ("start", "end"), [((-1, 1.2), (9, 5.1)), ((6.3, -1), (1.1, 8)), ((0.8, -2), (0.8, 9)), ((-2, 6), (9, 6))]
)
def test_a_drawn_wall_stands_between_each_two_squares_whose_middles_it_parts(start, end):
    def is_left(x, y):
        return (end[0] - start[0]) * (y + 0.5 - start[1]) > (end[1] - start[1]) * (x + 0.5 - start[0])

    every = box((0, 0), (7, 6))
    parted = [
        (a, b) for a in every for b in every if a < b and dist(a, b) == 1 and is_left(*a) != is_left(*b)
    ]
    assert sorted(edges.along(start, end, 8, 7)) == sorted(parted)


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


@pytest.mark.parametrize(
    ("solid", "thin", "ends"),
    [("F5", "E6 east", "E5 F6"), ("E5", "E6 east", "F5 E6"), ("F5", "E5 south", "E5 F6")],
)
def test_no_line_slips_between_a_thin_wall_and_a_solid_one(solid, thin, ends):
    a, b = map(parse, ends.split())
    assert ground(barriers={thin: "wall"}).sees(a, b)
    assert not ground({solid: "#"}, {thin: "wall"}).sees(a, b)


def test_a_straight_line_stops_at_a_thin_wall():
    assert names(ground(barriers={"D1 east": "shut"}).straight(parse("A1"), parse("H1"))) == "B1 C1 D1"


@pytest.mark.parametrize("crate", ["F5", "G5", "G6", "G7", "F7", "E7", "E6", "E5"])
def test_cover_counts_under_forty_five_degrees_and_from_two_metres(crate):
    covered, (x, y) = ground({crate: "X"}), (parse(crate)[0] - 5, parse(crate)[1] - 5)
    for dx, dy in NEAR:
        counts = x * dx + y * dy > abs(x * dy - y * dx) and dx * dx + dy * dy >= 4
        assert covered.cover((5 + dx, 5 + dy), (5, 5)) == ("heavy" if counts else "none")


@pytest.mark.parametrize(
    ("signs", "barriers", "cover", "hides"),
    [
        ({}, {}, "none", False),
        ({"F5": "o", "B1": "1"}, {}, "none", True),
        ({"B1": "1"}, {}, "none", False),
        ({"F5": "1"}, {}, "partial", True),
        ({"F5": "X", "F6": "1", "B1": "1"}, {}, "none", False),
        ({"F5": "#", "F6": "1", "B1": "1"}, {}, "partial", True),
        ({"F5": "o", "E5": "X"}, {}, "heavy", True),
        ({"F6": "+", "B1": "+"}, {}, "none", True),
        ({}, {"E5 east": "wall"}, "partial", True),
        ({}, {"F6 north": "open"}, "none", False),
        ({"F5": "X"}, {"F6 north": "wall"}, "partial", True),
        ({"F5": "X"}, {"J9 north": "wall"}, "heavy", True),
    ],
)
def test_what_shelters_f6_from_b1(signs, barriers, cover, hides):
    made = ground(signs, barriers)
    assert (made.cover(parse("B1"), parse("F6")), made.can_hide(parse("F6"))) == (cover, hides)


@pytest.mark.parametrize(("floor", "seen"), [("B1", False), ("C1", False), ("D1", True), ("E1", True)])
def test_a_floor_blocks_sight_only_where_it_is_above_the_line_from_eye_to_eye(floor, seen):
    """The line rises from 1.6 m to 4.6 m over five squares, and passes 3 m between C1 and D1."""
    assert ground({floor: "1", "F1": "1"}).sees(parse("A1"), parse("F1")) == seen
    assert ground({floor: "1", "F1": "1"}).sees(parse("F1"), parse("A1")) == seen


def test_a_fighter_can_fall_sideways_to_a_lower_floor_or_into_liquid():
    made = ground({"F6": "1", "F5": "1", "G6": "#", "B2:C2": "~"}, {"F6 south": "wall"})
    assert [names(made.drops(parse(at))) for at in ("F6", "A2", "B2", "J9")] == ["E6", "B2", "", ""]


def test_gas_reaches_six_metres_from_the_liquid():
    wet, made = box((0, 0), (2, 2)), ground({"A1:C3": "~"})
    nearest = {at: min(dist(at, each) for each in wet) for at in made.tiles}
    assert made.from_liquid == pytest.approx({at: metres for at, metres in nearest.items() if metres <= 6})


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


@pytest.mark.parametrize("aim", [(10, 5), (5, 0), (2, 9), (9, 8)])
def test_a_template_points_where_it_is_aimed(aim):
    x, y, open_ground = aim[0] - 5, aim[1] - 5, ground()
    for dx, dy in NEAR:
        ahead, aside = (dx * x + dy * y) / 5, abs(dx * y - dy * x) / 5
        past = aside - 1.5 * ahead / 8
        zone = shapes.in_template(open_ground, (5, 5), aim, 8, (5 + dx, 5 + dy))
        if ahead < 0 or aside > 1.5:
            assert zone is None
        elif ahead > 0 and past < 0.49:
            assert (zone == "inside") == (aside == 0 or past < -0.5)
            assert zone
    assert [shapes.by_rim(past) for past in (-0.51, -0.5, 0.5, 0.51)] == ["inside", "edge", "edge", None]


def test_a_field_is_from_six_by_six_to_fifty_two_by_ninety_nine():
    playable.require_size(6, 6)
    playable.require_size(52, 99)
    for size in ((5, 6), (6, 5), (53, 99), (52, 100)):
        with pytest.raises(Refusal, match="from 6 to 52 squares wide, and from 6 to 99 deep"):
            playable.require_size(*size)


def test_a_battle_needs_twenty_four_squares_that_every_side_can_reach():
    split = field({"A5:F5": "#"}, 6)
    playable.require_playable(split.with_starts({(0, 0): 0, (5, 3): 1}))
    with pytest.raises(Refusal, match="is 23 squares"):
        playable.require_playable(split.with_signs({(0, 0): "#"}))
    with pytest.raises(Refusal, match="Side 2 would start"):
        playable.require_playable(split.with_starts({(0, 0): 0, (0, 5): 1}))


def test_sides_start_at_the_far_ends_of_a_floor_that_is_not_open_at_both():
    assert playable.with_starts(field(size=6)) == field(size=6)
    corridor = field({"A1:L12": "#", "B2:D11": "."}, 12)
    starts = playable.with_starts(corridor).start_squares
    assert max(y for _, y in starts[0]) <= 3
    assert min(y for _, y in starts[1]) >= 8
    chosen = corridor.with_starts({(1, 5): 0})
    assert playable.with_starts(chosen) == chosen
