import pytest

from rules.errors import Refusal
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import parse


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
