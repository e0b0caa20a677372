from fractions import Fraction

import pytest

from rules.herohammer import rolls


@pytest.mark.parametrize(
    ("ocv", "dcv", "hit"),
    [(3, 3, Fraction(5, 8)), (3, 4, Fraction(1, 2)), (0, 20, Fraction(1, 216)), (20, 0, Fraction(215, 216))],
)
def test_an_attack_needs_eleven_plus_ocv_minus_dcv(ocv, dcv, hit):
    assert rolls.odds_of(ocv, dcv) == {"hit": hit, "miss": 1 - hit}


@pytest.mark.parametrize(
    ("metres", "rmod", "modifier"),
    [(8, -4, 0), (9, 0, -2), (16, -3, -5), (33, 1, -5), (10, 4, 0), (400, 0, -12)],
)
def test_range(metres, rmod, modifier):
    assert rolls.range_modifier(metres, rmod) == modifier
