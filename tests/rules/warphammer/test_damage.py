from fractions import Fraction

from rules.dice import ScriptedDice
from rules.warphammer import damage
from rules.warphammer.damage import Blow, Outcome, Result


def test_the_save_is_against_war_after_the_loss_and_none_is_needed_at_exactly_no_hp():
    # A D8 against Armour 1: 1 is stopped, 2-4 take HP, 5 and 6 leave WAR 2 and 1, and 7-8 kill.
    saved = Fraction(1, 8) * (Fraction(2, 20) + Fraction(1, 20))
    expected = [Fraction(1, 8), Fraction(3, 8), saved, Fraction(2, 8) - saved, Fraction(2, 8)]
    assert list(damage.odds_of(Blow(8, 1, 3, 3)).values()) == expected


def test_armour_that_is_thicker_than_the_roll_heals_nothing():
    assert damage.strike(ScriptedDice(1), Blow(6, 3, 2, 10)) == Outcome(Result.UNHARMED, 0, 2, 10)
