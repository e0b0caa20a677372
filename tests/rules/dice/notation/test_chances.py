from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import d6, d8, d10, d12, d20

from rules.dice import D66, ScriptedDice, chances, roll
from rules.errors import Refusal


class OutOfFaces(Exception):
    pass


class Prefix(ScriptedDice):
    def draw(self, count, sides):
        if count > len(self.left):
            raise OutOfFaces(sides)
        return super().draw(count, sides)


def brute_force(text):
    """Roll with every sequence of faces."""
    found, paths = Counter(), [((), Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        try:
            found[roll(text, Prefix(*faces)).total] += chance
        except OutOfFaces as wanted:
            (sides,) = wanted.args
            paths += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(found)


@pytest.mark.parametrize(
    "text",
    """
    7 0d6 d1 3d6 d% 2d66 2d66kh1 d66ro<20 d66ra66 4d6kh3 4d4kl2 5d3dl1dh1 4d4ph1pl1 3d4kh1kl1 2d6kh5
    2d6kh0 2d6ro<3 3d4rol1 3d4ra4 3d4mi2ma3 2d4mi6ro6 3d4k>2 3d4p1kl1 3d4kh2mi3 4d4cs>=3 4d4kh2cs4
    3d4cs1cs4 3d4csh2 2d20kh1+5 d6-d8 2d4-2d4+d3 d6*d6 d6/d4 -d6/2 d6//2 d6%4 d6/2+d6/2 d4*100+d4 2d6>=7
    (d4,d6,3)kh2 (d4/2,d3)pl1 3#d4/2 2#2d4kh1 4d6k3 4d4d1 3dF+1 3dFkh2 2½d6 3d4xo 2d4ro1xo>=3cs>=2
    3d3xokh2 4d4cs>=3f1 3d4kh2cs4f1 4d4>=3 ceil(d6/2) round(d6/4) floor(-d6/4)
    0d6kh1 3d4kl1 3d4kh1p4 4d3dh1cs>=2 2d3xo1k>1 2d3xoh1 2d4ro5 3d3mi2kh2 2d3kh1kl1cs3 4d3kl3 4d3dl1kl2 2dFro0
    2d3xo1mi2 2d3xo1kh1 2d3kh1xo 2d3xoh1cs3
    """.split(),  # noqa: SIM905
)
def test_exact_odds_match_rolling_every_face(text):
    found = chances(text)
    assert (found.exact, found.trials) == (True, 0)
    assert list(found.outcomes.items()) == sorted(brute_force(text).items())


def test_every_pair_of_modifiers_matches_rolling_every_face():
    modifiers = ["kh2", "kl2", "ph1", "dl1", "k>1", "p2", "ro1", "roh1", "ra3", "mi2", "ma2"]
    for first, second in product(modifiers, [*modifiers, "cs>=2"]):
        text = f"3d3{first}{second}"
        assert chances(text).outcomes == brute_force(text), text


@pytest.mark.parametrize(
    ("text", "peer"),
    [
        ("10d6", lambda: 10 @ d6),
        ("100d6", lambda: 100 @ d6),
        ("10d10kh3", lambda: d10.highest(10, 3)),
        ("30d12kl10", lambda: d12.lowest(30, 10)),
        ("9d8dl2dh2", lambda: d8.middle(9, 5)),
        ("8d6cs>=5", lambda: 8 @ d6.map(lambda face: int(face >= 5))),
        ("20d6ro<3", lambda: 20 @ d6.reroll([1, 2], depth=1)),
        ("4d6rr1kh3", lambda: d6.reroll([1], depth="inf").highest(4, 3)),
        ("1d20+5 adv", lambda: d20.highest(2, 1) + 5),
        ("12d8+9d6-3d20+4", lambda: 12 @ d8 + 9 @ d6 - 3 @ d20 + 4),
        ("6x 4d6kh3", lambda: 6 @ d6.highest(4, 3)),
    ],
)
def test_large_pools_are_exact_and_match_icepool(text, peer):
    die, found = peer(), chances(text)
    assert found.exact
    assert found.outcomes == dict(zip(die.outcomes(), die.probabilities(), strict=True))


def test_a_d66_has_36_equal_chances():
    assert chances("d66").outcomes == dict.fromkeys(D66, Fraction(1, 36))


@pytest.mark.parametrize(("text", "mean"), [("3d6!", 3 * 3.5 * 6 / 5), ("1000d1000", 500_500)])
def test_open_ended_and_huge_rolls_are_simulated_and_say_so(text, mean):
    found = chances(text)
    assert not found.exact
    assert found.trials > 1000
    assert sum(found.outcomes.values()) == 1
    assert list(found.outcomes) == sorted(found.outcomes)
    assert sum(total * chance for total, chance in found.outcomes.items()) == pytest.approx(mean, rel=0.01)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1d6/(1d20-1)", "divide by zero"), ("1d1e1", "in a row"), ("1d6rr<7", "1,000 dice"), ("1d", "sides")],
)
def test_odds_are_refused_for_a_roll_that_can_be_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        chances(text)


@pytest.mark.parametrize(("text", "is_test"), [("2d6<=7", True), ("2x 2d6<=7", False), ("2d6", False)])
def test_only_a_single_test_has_the_odds_of_passing(text, is_test):
    assert chances(text).is_test == is_test


def test_several_rolls_are_asked_for_one_by_one():
    with pytest.raises(Refusal, match="one roll at a time"):
        chances("d6; d8")
