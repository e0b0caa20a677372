from itertools import pairwise
from math import dist

import pytest

from rules.underhive.battle.field import edges
from rules.underhive.battle.field.layout import Field, box
from tests.rules.underhive.battle.field.grounds import names
from tests.rules.underhive.battle.maps import field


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


def test_four_edges_meet_at_the_corner_between_diagonal_neighbours():
    assert sorted(map(names, edges.at_corner((2, 6), (3, 5)))) == ["C6 C7", "C6 D6", "C7 D7", "D6 D7"]


@pytest.mark.parametrize("east", [1, -1])
@pytest.mark.parametrize("south", [1, -1])
@pytest.mark.parametrize(
    ("across_first", "way"),
    [(True, [(0, 0), (1, 0), (2, 0), (2, 1), (3, 1)]), (False, [(0, 0), (1, 0), (1, 1), (2, 1), (3, 1)])],
)
def test_a_line_through_a_corner_passes_it_on_either_side(east, south, across_first, way):
    steps = pairwise((x * east, y * south) for x, y in way)
    crossed = edges.crossed(3 * east, south, across_first=across_first)
    assert list(crossed) == [tuple(sorted(step)) for step in steps]
