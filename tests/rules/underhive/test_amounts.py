import pytest

from rules.errors import Refusal
from rules.underhive.amounts import Amount, amount, parse
from tests.rules.underhive.throws import thrown


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("0", [], 0),
        ("30", [], 30),
        ("D3", [2], 2),
        ("d6 + 1", [4], 5),
        ("40+3D6", [1, 2, 3], 46),
        ("2D6x10", [3, 4], 70),
    ],
)
def test_an_amount_is_read_as_the_book_writes_it(text, faces, total):
    assert thrown(faces, amount, text, "Amount") == total


@pytest.mark.parametrize("text", ["", "d", "d0", "-1", "lots", "999999d6"])
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(Refusal, match="2D6"):
        thrown([], amount, text, "Amount")


@pytest.mark.parametrize(("text", "average"), [("30", 30), ("D3", 2), ("5+2D6x10", 75), ("1+D6+2", 6.5)])
def test_the_average_of_an_amount(text, average):
    assert parse(text).average == average


def test_a_fixed_amount_is_no_six_sided_dice_times_one():
    assert parse("30") == Amount(30, dice=0, sides=6, times=1)


def test_a_refusal_quotes_forty_characters_at_most():
    with pytest.raises(Refusal, match=f'"{"z" * 40}" is not an amount'):
        parse("z" * 99)
