"""A roll means what its typist meant, or is refused with the spelling to use."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import RandomDice, ScriptedDice, chances, roll
from rules.errors import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "totals"),
    [
        ("4d6 k3", [3, 1, 6, 5], [14]),
        ("4d6k3", [3, 1, 6, 5], [14]),
        ("4d6k=3", [3, 1, 6, 3], [6]),
        ("2d20k1", [7, 12], [12]),
        ("4d6 d1", [3, 2, 6, 5], [14]),
        ("4d6d1", [3, 2, 6, 5], [14]),
        ("10d6 e6 k8 +4", [1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 6], [37]),
        ("3d6 e6", [6, 1, 2, 6], [15]),
        ("3d6 e5", [5, 6, 2, 6, 1], [20]),
        ("3d6 ie6", [6, 1, 2, 6, 3], [18]),
        ("2d6!!kh1", [6, 5, 6, 2], [14]),
        ("4d6 r2", [1, 2, 3, 4, 1, 6], [14]),
        ("2d6 ir2", [1, 3, 2, 5], [8]),
        ("2d6r1", [1, 4, 1], [5]),
        ("3d6x", [6, 1, 2, 6, 3], [18]),
        ("3d6xo", [6, 1, 2, 6], [15]),
        ("2d6min3", [1, 5], [8]),
        ("10d6 t4", [1, 2, 3, 4, 5, 6, 1, 2, 3, 4], [4]),
        ("5d6 4+", [1, 4, 3, 6, 5], [3]),
        ("6d10 t7 f1", [1, 7, 10, 6, 8, 2], [2]),
        ("3d6>3f1", [3, 1, 6], [1]),
        ("5d6>=4", [1, 4, 3, 6, 5], [3]),
        ("5d6[lasguns]>=4", [1, 4, 3, 6, 5], [3]),
        ("3d6=6", [6, 1, 6], [2]),
        ("2d6<=8", [4, 5], [0]),
        ("2d6<=6", [2, 4], [1]),
        ("2d6 7+", [3, 4], [1]),
        ("3d6 11-", [3, 4, 5], [0]),
        ("d6; d6", [2, 5], [2, 5]),
        ("d6, d6", [2, 5], [2, 5]),
        ("1d20+5 attack, 2d6+3 damage", [9, 1, 2], [14, 6]),
        ("2 4d6 k3", [1, 2, 3, 4, 6, 6, 1, 5], [9, 17]),
        ("3½d6", [2, 3, 4, 2], [11]),
        ("3 1/2d6*2", [2, 3, 4, 2], [22]),
        ("1/2d6", [3], [3]),
        ("(1+2)d6kh2+1", [1, 4, 5], [10]),
        ("4dF+1", [1, 2, 3, 3], [2]),
        ("(Attack) 1d20", [9], [9]),
        ("Attack: 1d20+1", [9], [10]),
        ("/r 1d20+5 # attack", [9], [14]),
        ("[[1d20]]", [9], [9]),
        ("4d6 ! Fire damage", [6, 1, 1, 1], [9]),
        ("{1d6, 1d8}kh", [2, 7], [7]),
        ("floor(1d6/2)+ceil(1d6/2)", [3, 3], [3]),
        ("1d20 advantage", [4, 9], [9]),
        ("5+1d20 to hide with disadvantage", [4, 9], [9]),
        ("+d20", [4, 9], [9]),
        ("-d20+2", [4, 9], [6]),
        ("2d6 for 3 juves", [4, 5], [9]),
    ],
)
def test_what_players_of_other_rollers_type_means_the_same(text, faces, totals):
    dice = ScriptedDice(*faces)
    assert list(roll(text, dice).totals) == totals
    assert not dice.left
    assert list(roll(roll(text).bare, ScriptedDice(*faces)).totals) == totals


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("1d20 attack +5", "1d20+5"),
        ("2d6 (+1)", "2d6+1"),
        ("1d20 5", "1d20+5"),
        ("2d20-1 4d4", "2d20-1+4d4"),
        ("2d6 d3", "2d6; d3"),
        ("2d6 adv", "(2d6, 2d6)kh1"),
        ("1d20 press the advantage", "1d20+5 adv"),
        ("4d6+2 k3", "4d6kh3+1"),
        ("4d6 drop lowest", "4d6kh3+1"),
        ("4d6 d3 juves", "4d6dl3"),
        ("4d6k6", "4d6k=6"),
        ("8d6>4", "8d6cs>=4"),
        ("+d6", "2d6kh1"),
        ("3d6 f1", "6d10cs>=7f1"),
        ("1d20cs>19cf<2", "1d20+5"),
        ("{4d6+3d8}k4", "{1d6, 1d8}kh1"),
        ("(1d4)d6", "3d6"),
        ("(1-2)d6", "(3+2)d6"),
        ("(4d6+1)k3", "4d6kh3+1"),
        ("2½d8", "1d8/2"),
        ("2d6 disadvantage", "(2d6, 2d6)kl1"),
        ("2d6 hit -2", "2d6-2"),
        ("1d20 adv +5", "2d20kh1+5"),
        ("2d6 disadvantage", "1d20+5 dis"),
        ("1,5d6", "2d6+1 dodge"),
        ("3d6>=4+3d8>4", "3d8cs>=4"),
    ],
)
def test_a_roll_in_doubt_is_refused_with_a_spelling_that_rolls(text, spelling):
    for attempt in (roll, chances):
        with pytest.raises(Refusal, match=re.escape(spelling)):
            attempt(text)
    assert roll(spelling).totals


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("4d6k3", "keep the highest 3"),
        ("3d6 e6", "explode once on 6 or more"),
        ("4d6 r2", "reroll once on 2 or less"),
        ("2d6r1", "reroll once on 1"),
        ("3d6!>4", "explode on 5 or more"),
        ("2d6ro<2", "reroll once on 1 or less"),
        ("2d6>=5", "a test of the total"),
    ],
)
def test_where_rollers_disagree_the_reading_is_shown(text, reading):
    assert f"Read as: {reading}." in roll(text).markdown(str)
    assert f"Read as: {reading}." in chances(text).notes[0]


def test_a_test_says_whether_it_passes():
    assert roll("2d6<=8", ScriptedDice(3, 4)).markdown(str) == "**7** = 2d6 (3, 4) <= 8: **passes**"
    assert str(roll("2d6<=8", ScriptedDice(5, 4))) == "2d6 (5, 4) <= 8: 9 fails"


def test_a_compounded_die_shows_each_face():
    assert str(roll("1d6!!", ScriptedDice(6, 6, 2))) == "1d6!! (6!+6!+2->14) = 14"


NOTATION = """
    +5 -2 *2 /2 (+1) 1d4 d6 2D8+1 4dF d% 3½d6 k3 kh3 kl1 dl1 d1 e6 ie6 r2 ro1 rr<3 mi2 t4 f1 cs>=5 4+
    >=4 <=8 x3 adv dis advantage disadvantage
    """.split()  # noqa: SIM905
NOTATION += ["+ 5", "plus 5", "keep highest", "drop lowest", "reroll 1s"]
prose = st.lists(st.sampled_from(["attack", "the", "to hit", "Vex's", "for", "é", "(sneak)"]), max_size=2)


@settings(max_examples=800, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["1d20", "d6", "4d6", "2d6+1", "5d10[fire]", "(1d6+1)*2", "2x 4d6kh3", "6d6cs>=4"]),
    st.sampled_from([" ", ", ", "; ", " # ", " ! ", ": ", " - "]),
    prose,
    st.sampled_from(NOTATION),
    prose,
)
def test_notation_in_a_reason_is_rolled_or_refused_or_pointed_out(dice, gap, before, notation, after):
    text = dice + gap + " ".join([*before, notation, *after])
    try:
        rolled = roll(text, RandomDice(1))
    except Refusal:
        return
    if notation in rolled.reason:
        assert "was read as words" in str(rolled), text
    else:
        assert rolled.expression != dice, text


@pytest.mark.parametrize("sides", [3, 4, 6, 8, 10, 12, 20])
def test_a_common_die_before_a_word_could_be_a_drop_or_a_reason(sides):
    with pytest.raises(Refusal, match=f'^"d{sides}" could be a die or a drop'):
        roll(f"30d6 d{sides} juves")
    assert roll(f"30d1 d{sides}").total == 30 - sides


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d6[+1]", "+1"),
        ("d6 [12]", "12"),
        ("(Sword +1) d6", "+1"),
        ("d6 # with the +1 sword", "+1"),
        ("d6 wound on T4", "T4"),
        ("d6 # " + "9" * 30, "9" * 20),
    ],
)
def test_notation_that_is_not_rolled_is_pointed_out(text, words):
    assert str(roll(text)).splitlines()[1:] == [f'"{words}" was read as words, and didn\'t change the roll.']


def test_a_refusal_quotes_twenty_characters_of_the_stray_notation():
    with pytest.raises(Refusal, match=f'^"{"9" * 20}" is in the reason'):
        roll("d6 " + "9" * 30)


@pytest.mark.parametrize(
    ("text", "repeat", "product"),
    [
        ("4d6kh3 x6", "6x 4d6kh3", "4d6kh3*6"),
        ("2d6+1 X3 for the juves", "3x 2d6+1", "(2d6+1)*3"),
        ("d4; d6 x10[credits]", "10x d6", "d6*10"),
    ],
)
def test_a_loose_x_at_the_end_is_refused_with_both_spellings(text, repeat, product):
    with pytest.raises(Refusal) as refusal:
        roll(text)
    assert str(refusal.value).endswith(f"try {repeat}. To multiply, try {product}.")


@pytest.mark.parametrize("text", ["2d1x10", "2d1 x 10", "2d1 ×10", "2d1 x5+10", "(2d1 x10)", "2x d1 x10"])
def test_any_other_x_multiplies(text):
    assert roll(text).total == 20
