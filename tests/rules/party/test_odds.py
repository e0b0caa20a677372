from fractions import Fraction

from rules.hellspace.challenges import Result
from rules.party.odds import by_name


def test_an_impossible_outcome_is_listed_with_no_chance():
    assert by_name(Result, {Result.MESS: Fraction(1)}) == {"crisis": 0, "mess": 1, "success": 0}
