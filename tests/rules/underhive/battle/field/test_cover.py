import pytest

from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import parse
from tests.rules.underhive.battle.field.grounds import NEAR, ground, names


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
    assert ground(signs, size=20).cover(parse(shooter), parse("F9")) == cover


@pytest.mark.parametrize(("x", "y"), squares.AROUND)
def test_cover_counts_under_forty_five_degrees_and_from_two_metres(x, y):
    covered = ground({names([(6 + x, 4 + y)]): "X"})
    for dx, dy in NEAR:
        counts = x * dx + y * dy > abs(x * dy - y * dx) and dx * dx + dy * dy >= 4
        assert covered.cover((6 + dx, 4 + dy), (6, 4)) == ("heavy" if counts else "none")


@pytest.mark.parametrize(
    ("wall", "towards"),
    [
        ("D8 north", "C7 D7 E7"),
        ("D8 east", "E7 E8 E9"),
        ("D8 south", "C9 D9 E9"),
        ("D8 west", "C7 C8 C9"),
        ("E8 north", "E7"),
        ("D9 west", "C9"),
        ("E8 east", ""),
    ],
)
def test_a_thin_wall_shelters_along_its_side_and_at_its_ends(wall, towards):
    shelter = ground(barriers={wall: "wall"}).shelter(parse("D8"))
    assert names(sorted((3 + round(each.x), 7 + round(each.y)) for each in shelter)) == towards


def test_a_wall_on_one_side_takes_nothing_from_a_crate_on_the_other():
    assert ground({"F7": "X"}, {"F6 north": "wall"}).cover(parse("F11"), parse("F6")) == "heavy"
