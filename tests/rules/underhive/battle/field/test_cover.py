import pytest

from rules.underhive.battle.field.squares import parse
from tests.rules.underhive.battle.field.grounds import NEAR, ground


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
