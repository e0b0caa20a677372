"""Avrae rolls with the d20 package. Given equal faces, both must reach the same total."""

import random
from types import SimpleNamespace
from unittest.mock import patch

import d20
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import RandomDice, roll


def assert_same(text, seed, word="", advantage=d20.AdvType.NONE):
    dice = RandomDice(seed)
    total = roll(f"{text} {word}", dice).total
    faces = [(record.sides, face) for record in dice.rolls for face in record.faces]

    def randrange(sides):
        expected_sides, face = faces.pop(0)
        assert sides == expected_sides
        return face - 1

    with patch("d20.expression.random", SimpleNamespace(randrange=randrange)):
        assert d20.roll(text, advantage=advantage).total == total
    assert not faces


@pytest.mark.parametrize(
    "text",
    """
    4d6kh3 4d6kl2 4d6k>3 4d6k<3 4d6kh1kl1 4d6p1 4d6pl1 4d6ph1 4d6ph1pl1 4d6p>4 2d6ro<3
    2d6ro1ro2 4d6rol1 4d6rr1 4d6rr<3 4d6rr1rr2 3d6e6 3d6e>4 3d6e5e6 3d6eh1 3d6ra6 3d6ra1ra6 1d20mi2 4d6ma4
    4d6mi2mi3 4d6mi3e3 4d6kh3e6 4d6e6kh3 4d6ro1kh3 1d6[fire]+1d4[cold][magic] 1d20/3 -1d20/3 1d20//3
    -1d20//3 1d20%3 -1d20%3 1d6/2+1d6/2 1d6*1.5 1+2*1d6-3 (1+2)*1d6 10-1d6-1d6 8d6>27 1d6!=3 1d6==3 2d6<=7
    1d6<3<1 (1d6,1d8,3)kh2 (4d6)kh3 (4d6kh3)kh2 (4d6,)kh1 (1d6+1)k>3 (1d6,1d6) 0d6+1
    """.split(),  # noqa: SIM905
)
def test_what_avraes_players_type_means_the_same(text):
    for seed in range(40):
        assert_same(text, seed)


@pytest.mark.parametrize(
    "text",
    [
        "1d20+5",
        "d20",
        "1d20ro1+1d20",
        "(1d20+1)*2",
        "-1d20",
    ],
)
@pytest.mark.parametrize(("word", "advantage"), [("adv", d20.AdvType.ADV), ("dis", d20.AdvType.DIS)])
def test_advantage_doubles_a_leading_d20(text, word, advantage):
    for seed in range(20):
        assert_same(text, seed, word, advantage)


def random_expression(stream, depth=2):
    choose = stream.choice
    if depth and stream.random() < 0.6:
        left, right = random_expression(stream, depth - 1), random_expression(stream, depth - 1)
        forms = ["{}+{}", "{} - {}", "{}*{}", "({})/4+{}", "({}, {})kh1", "-({})//2-{}", "(({})>=({}))"]
        return choose(forms).format(left, right)
    modifiers = [
        choose(["p", "ro", "ra", "e"]) + choose(["h1", "l2", "<3", ">4", "1", "6"]),
        "k" + choose(["h1", "l2", "<3", ">4"]),
        choose(["kh2", "pl1", "mi2", "ma5", "k>1", "rr<3", "e6"]),
    ]
    return f"{stream.randint(1, 5)}d{choose([6, 8])}" + "".join(
        stream.sample(modifiers, stream.randint(0, 2))
    )


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.integers())
def test_random_expressions_mean_the_same(seed):
    assert_same(random_expression(random.Random(seed)), seed)
