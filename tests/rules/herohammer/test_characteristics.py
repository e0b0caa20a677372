import pytest

from rules.errors import Refusal
from rules.herohammer import characteristics


@pytest.mark.parametrize(
    ("bought", "cost"),
    [
        ("STR 20 CON 11 INT 11 EGO 11 PRE 11 BODY 11 PD 3 ED 3 REC 5", 18),
        ("DEX 13", 6),
        ("OCV 4, DCV 4, SAN 11", 15),
        ("omcv: 4; dmcv=4", 6),
        ("SPD 4", 20),
        ("END 50 STUN 50", 21),
        ("END 21", 1),
        ("Running 20m, Leaping 10m, Swimming 10m", 14),
        ("STR 8, STUN 19", -2),
    ],
)
def test_what_characteristics_cost(bought, cost):
    assert characteristics.cost(characteristics.read(bought)) == cost


def test_the_maxima():
    maxima = [row.maximum for row in characteristics.CHARACTERISTICS.values()]
    assert maxima == [*[20] * 7, 8, 8, 8, 8, 4, 8, 8, 10, 50, 50, 20, 20, 10, 10]


@pytest.mark.parametrize(
    ("typed", "quoted"), [("STR 15, LUCK 3", "luck 3"), ("STR", "str"), ("x" * 99, "x" * 30)]
)
def test_what_is_no_characteristic_is_quoted_in_the_refusal(typed, quoted):
    with pytest.raises(Refusal, match=f'^"{quoted}" is not a characteristic'):
        characteristics.read(typed)
