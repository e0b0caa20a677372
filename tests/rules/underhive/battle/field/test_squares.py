from itertools import islice
from math import atan2, degrees, dist

import pytest
from pydantic import ValidationError

from rules.errors import Refusal
from rules.tagged import adapter
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import box
from rules.underhive.battle.field.squares import parse
from tests.rules.underhive.battle.field.grounds import NEAR, names


@pytest.mark.parametrize(("typed", "square"), [("F7", (5, 6)), (" f 7", (5, 6)), ("AB12", (27, 11))])
def test_a_square_is_a_column_and_a_row(typed, square):
    assert parse(typed) == square


@pytest.mark.parametrize("typed", ["", "7F", "F0", "F", "ZZ1", "F100"])
def test_anything_else_is_no_square(typed):
    with pytest.raises(Refusal, match="like F7"):
        parse(typed)


def test_the_overwatch_cone_is_ninety_degrees():
    seen = [squares.in_cone(parse("F6"), "north", parse(it)) for it in ("F1", "A1", "K1", "L1", "F7")]
    assert seen == [True, True, True, False, False]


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


def test_a_stored_square_is_from_a1_to_az99():
    read = adapter(squares.Square).validate_python
    assert names([read([0, 0]), read([51, 98])]) == "A1 AZ99"
    for square in ([-1, 0], [0, -1], [52, 0], [0, 99]):
        with pytest.raises(ValidationError):
            read(square)


def test_a_refusal_quotes_forty_characters_at_most():
    with pytest.raises(Refusal, match=f'"{"x" * 40}" is not a square'):
        parse("x" * 99)


def test_a_search_outward_spans_the_widest_field():
    assert {(0, 0), (51, 0)} <= set(squares.outward((51, 0))) & set(squares.outward((0, 0)))
