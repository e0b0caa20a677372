"""The notation at the edges that docs/dice.md and docs/limits.md draw."""

import pytest

from rules.dice import RandomDice, ScriptedDice, chances, roll
from rules.errors import Refusal


@pytest.mark.parametrize(
    ("fine", "faulty"),
    [
        ("1000d1", "1001d1"),
        ("500d1+500d1", "500d1+501d1"),
        ("d1000000", "d1000001"),
        ("d1", "d0"),
        ("20x d6", "21x d6"),
        ("(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21),
        ("0+" + "-" * 20 + "1", "0+" + "-" * 21 + "1"),
        ("d6 " + "a" * 497, "d6 " + "a" * 498),
        (f"d6[{'a' * 100}]", f"d6[{'a' * 101}]"),
        ("d1*1000000000000", "d1*1000000000001"),
        ("4d6k4", "4d6k5"),
        ("4d6d3", "4d6d4"),
        ("(0)d6", "(0-1)d6"),
        ("(4/2)d6", "(3/2)d6"),
        ("(2)d6", "(d2)d6"),
        ("1/2d6", "1/2d8"),
        ("floor(d6/2)", "floor(d6, d6)"),
        ("(d6, d8)kh1", "(d6, d8)ro1"),
        ("2d6mi2", "2d6mi"),
        ("6d6cs>=5f1", "6d6f1"),
        ("6d6ro1cs>=5", "6d6cs>=5ro1"),
        ("5d6>=4", "5d6>4"),
        ("+d20", "+d6"),
        ("d1;" * 19 + "d1", "d1;" * 20 + "d1"),
        ("500d1; 500d1", "500d1; 501d1"),
        ("0-d1*1000000000000", "0-d1*1000000000000-1"),
        ("d1/1000000000000", "d1/1000000000000/2"),
        ("d1*0.000000000001", "d1*0.0000000000001"),
        ("1d20+1d20 adv", "1d4+1d20+1d20 adv"),
        ("1d4+1d20 adv", "1d4+2d20 adv"),
        ("{d6+1}", "{d6+1}kh1"),
        ("{4d6}kh3", "{4d6}>3"),
        ("4d6kh3k>1", "4d6k5p1"),
        ("6d6cs>=5f1f2", "6d6cs>=5f1ro1"),
        ("4d6s", "4d6s2"),
        ("d1>1000000000000", "d1>1000000000001"),
        ("3d6e", "3d6e>"),
        ("2d6r", "2d6r>"),
        ("2d6cf1", "2d6cs6cf1"),
    ],
    ids=lambda text: text[:20],
)
def test_each_side_of_a_limit(fine, faulty):
    roll(fine, RandomDice(1))
    with pytest.raises(Refusal):
        roll(faulty, RandomDice(1))


def test_dice_explode_a_hundred_times_in_a_row_and_no_more():
    for text in ("d6!", "d6!!"):
        assert roll(text, ScriptedDice(*[6] * 100, 1)).total == 601
        with pytest.raises(Refusal, match="100 times"):
            roll(text, ScriptedDice(*[6] * 101, 1))


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("3d6>=6", (6, 6, 1), 2),
        ("3d6>=7", (6, 6, 1), 1),
        ("2d6>=3", (3, 3), 1),
        ("2d6>=2", (3, 3), 2),
        ("4d6<=4", (1, 2, 3, 6), 3),
        ("3d6<=4", (1, 1, 2), 1),
        ("3d6<=2", (1, 1, 6), 2),
        ("4d6kh3>=4", (4, 4, 4, 4), 1),
        ("2d6 6+", (6, 6), 2),
        ("d6 6+", (6,), 1),
        ("10-d6-2", (3,), 5),
        ("24/d6/2", (3,), 4),
        ("1+2*d6", (3,), 7),
        ("d6+1>=4", (3,), 1),
        ("round(d6/4)", (2,), 1),
        ("round(d6/5)", (2,), 0),
        ("ceil(d6/5)", (1,), 1),
        ("floor(d6/5)*5", (6,), 5),
        ("(0-d6)/2", (3,), -1),
        ("(0-d6)//2", (3,), -2),
        ("-d20", (9, 4), 4),
        ("(4d6)kh3", (1, 2, 3, 4), 9),
        ("3d6ra6", (6, 6, 1, 2), 15),
        ("d20ma19", (20,), 19),
        ("3d6>=1", (1, 1, 6), 3),
        ("3d6>=0", (1, 1, 6), 1),
        ("1d4+3d6>=4", (1, 1, 1, 6), 1),
        ("3d6>=4+3d6>=5", (4, 4, 4, 4, 5, 6), 5),
        ("3d6cs>=4>=2", (4, 4, 1), 1),
        ("3d6cs>=4 2+", (4, 4, 1), 1),
        ("2d6+1 6+", (6, 6), 1),
        ("(4d6)kh3 7+", (1, 2, 3, 4), 1),
        ("4d6 ≥ 5", (5, 6, 1, 1), 2),
        ("4>=d6+1", (3,), 1),
        ("3>=d6-1", (4,), 1),
        ("d6-1*2", (3,), 1),
        ("(d6>=4, d6>=4)", (4, 5), 2),
        ("(d6, d8) d1", (2, 7), 7),
        ("(d6, d8) d3 juves", (2, 7), 9),
        ("2d6+4d6kh1", (1, 2, 1, 1, 1, 6), 9),
        ("d %", (100,), 100),
        ("2dF!", (3, 1, 2), 0),
        ("2d6r", (1, 2, 5), 7),
        ("2d6 rg5", (5, 4, 6), 10),
        ("3d6 tl3", (3, 4, 1), 2),
        ("4d6sd", (1, 2, 3, 4), 10),
        ("4d6sakh3", (1, 2, 3, 4), 9),
        ("2d6cs6cs>4", (6, 5), 2),
        ("d6; d8", (2, 5), 7),
        ("4d6d1d1", (1, 2, 3, 4), 7),
        ("4d6cs>=5df1", (1, 5, 6, 2), 1),
        ("2d6cs6f1", (1, 1), -2),
    ],
)
def test_what_a_roll_comes_to(text, faces, total):
    dice = ScriptedDice(*faces)
    assert (roll(text, dice).total, list(dice.left)) == (total, [])


@pytest.mark.parametrize(
    ("text", "faces"),
    [("2½d6", (3, 15)), ("½d6", (1, 3)), ("d%", (1, 100)), ("2dF", (-2, 2)), ("d66", (11, 66))],
)
def test_the_least_and_the_most_of_the_odd_dice(text, faces):
    outcomes = chances(text).outcomes
    assert (min(outcomes), max(outcomes)) == faces


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("4d6k3", "keep the highest 3"),
        ("4d6 d1", "drop the lowest 1"),
        ("4d6r<3", "reroll once on 2 or less"),
        ("4d6!>5", "explode on 6 or more"),
        ("4d6 t4", "count each 4 or more"),
        ("-d20", "disadvantage"),
        ("d6cs>=4", "count successes"),
        ("4d6r<=2", None),
        ("4d6cs>2", None),
        ("4d6dl1", None),
        ("4d6d1", None),
        ("4d6e6", None),
        ("d6>=4", None),
        ("(d6, d8)k1", "keep the highest 1"),
        ("+d20", "advantage"),
        ("5d6>=4", "count the dice that are >= 4"),
        ("4d6kh3", None),
        ("4d6ro<3", None),
        ("2d6cs>=4", None),
    ],
)
def test_a_roll_that_rollers_disagree_on_says_how_it_was_read(text, reading):
    assert str(roll(text, RandomDice(1))).splitlines()[1:] == ([f"Read as: {reading}."] if reading else [])


def test_a_long_roll_is_cut_into_full_lines_and_loses_no_die():
    lines = roll("900d1", RandomDice(1)).markdown(str).splitlines()
    assert all(800 < len(line) <= 900 for line in lines[:-1])
    assert "".join(lines).count("1,") == 899
