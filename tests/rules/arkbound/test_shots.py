from fractions import Fraction

import pytest

from rules.arkbound.shots import Outcome, Result, Shot, fire, odds_of
from rules.dice import ScriptedDice

HIT = Fraction(5, 12)


@pytest.mark.parametrize(
    ("bonus", "armour", "split"),
    [
        (0, 0, (Fraction(1, 3), Fraction(1, 3), Fraction(1, 3))),
        (1, 0, (Fraction(1, 6), Fraction(1, 3), Fraction(1, 2))),
        (0, 1, (Fraction(1, 2), Fraction(1, 3), Fraction(1, 6))),
        (1, 1, (Fraction(1, 3), Fraction(1, 3), Fraction(1, 3))),
    ],
)
def test_the_average_shot_at_the_average_man(bonus, armour, split):
    found = odds_of(Shot(2, 2.5, bonus, armour))
    assert list(found.values()) == [1 - HIT, *(HIT * each for each in split)]


def test_light_armour_and_cover_make_a_kill_just_under_four_percent():
    assert sum(odds_of(Shot(2, 2.5, 0, 1, guile))["killed"] for guile in (2, 3)) / 2 == Fraction(5, 144)


def test_a_hit_that_armour_stops_still_wounds():
    assert odds_of(Shot(8, 3, 0, 6))["wounded"] == 1


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ((3, 4), Outcome(Result.MISS, 0, covered=False)),
        ((4, 4, 3, 4), Outcome(Result.MISS, 0, covered=True)),
        ((4, 4, 3, 3, 1), Outcome(Result.WOUNDED, 0, covered=False)),
    ],
)
def test_a_shot_at_precision_two_against_heavy_armour_and_cover_with_guile_three(faces, outcome):
    dice = ScriptedDice(*faces)
    assert fire(dice, Shot(2, 3, armour=2, cover_guile=3)) == outcome
    assert dice.rolls[0].label == "Hit (8+)"


def test_a_plain_shot_has_no_bonus_and_meets_no_armour():
    assert fire(ScriptedDice(4, 4, 3), Shot(2, 3)) == Outcome(Result.INCAPACITATED, 3)
