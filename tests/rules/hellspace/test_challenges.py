from fractions import Fraction

import pytest

from rules.dice import odds
from rules.hellspace import challenges
from rules.party.odds import by_name


@pytest.mark.parametrize("dice", range(1, 7))
def test_only_the_highest_die_counts(dice):
    crisis, no_six = Fraction(1, 2) ** dice, Fraction(5, 6) ** dice
    assert challenges.odds_of(dice) == {"crisis": crisis, "mess": no_six - crisis, "success": 1 - no_six}


def test_the_odds_are_those_of_the_rule_that_rolls():
    assert challenges.odds_of(4) == by_name(challenges.Result, odds(challenges.roll, 4))
