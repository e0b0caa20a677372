import re

import pytest

from rules.dice import D66, RandomDice, ScriptedDice, roll
from rules.errors import Refusal


def scripted(text, *faces):
    dice = ScriptedDice(*faces)
    rolled = roll(text, dice)
    assert not dice.left
    return rolled


def escape(text):
    return re.sub(r"([*_~`|@\[\\])", r"\\\1", text)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("D6", [4], 4),
        ("2 d6", [4, 5], 9),
        ("1d6 + 2 d6", [1, 4, 5], 10),
        ("d6 + -1", [4], 3),
        ("d3", [3], 3),
        ("d%", [100], 100),
        ("d%", [1], 1),
        ("2d66", [1, 2, 6, 5], 77),
        ("4d6dl1", [3, 1, 6, 5], 14),
        ("4D6 KH3", [3, 1, 6, 5], 14),
        ("4d6dh1", [3, 1, 6, 5], 9),
        ("3d6dl1dh1", [3, 3, 3], 3),
        ("2d20kh", [7, 12], 12),
        ("3d6!", [6, 2, 6, 6, 1, 3], 24),
        ("2d6!>=5", [5, 2, 1], 8),
        ("d66!", [6, 6, 1, 2], 78),
        ("8d6cs>=5", [1, 2, 3, 4, 5, 6, 5, 4], 3),
        ("3d6cs1cs6+1", [1, 3, 6], 3),
        ("2d6!cs>4", [6, 1, 5], 2),
        ("(2d6, 2d6)cs>=7", [3, 4, 1, 2], 1),
        ("(3d6)>4", [2, 2, 2], 1),
        ("2d6 ≤ 7", [3, 4], 1),
        ("2d6×10", [3, 4], 70),
        ("D6x10", [3], 30),
        ("2d6÷2", [3, 4], 3),
        ("d6–1", [3], 2),
        ("d6 — 1", [3], 2),
        ("d6−1", [3], 2),
        ("\n 2d6\u00a0+\t1 ", [3, 4], 8),
        ("1d100*0.29", [100], 29),
        ("1d6/49*49", [1], 1),
    ],
)
def test_a_roll_means_what_the_player_meant(text, faces, total):
    rolled = scripted(text, *faces)
    assert (rolled.total, rolled.reason) == (total, "")


@pytest.mark.parametrize(
    ("text", "expression", "reason"),
    [
        ("1d6+1 dodge", "1d6+1", "dodge"),
        ("2d6 d3 juves", "2d6", "d3 juves"),
        ("1d6+1 d3 juves", "1d6+1", "d3 juves"),
        ("1d20 keep the door shut", "1d20", "keep the door shut"),
        ("1d20 — dodge – quickly", "1d20", "dodge – quickly"),
        ("1d20, to hit", "1d20", "to hit"),
        ("1d20 # to hit", "1d20", "to hit"),
        ("1d20 **ducks**", "1d20", "**ducks**"),
        ("1d20 <@123>", "1d20", "<@123>"),
        ("1d20 (stealth)", "1d20", "(stealth)"),
        ("1d20 xenos", "1d20", "xenos"),
        ("1d20+5 hide adv quietly", "1d20+5 adv", "hide quietly"),
        ("1d20 advance", "1d20", "advance"),
        ("(Attack) 1d20", "1d20", "Attack"),
        ("[Attack] 1d20", "1d20", "Attack"),
        ("Attack: 2x 1d20 twice", "2x 1d20", "Attack, twice"),
        ("d6 hit; d8 wound; d4", "d6; d8; d4", "hit; wound"),
        ("d6 # hit; d8", "d6; d8", "hit"),
        ("d6 # hit, d8 too", "d6", "hit, d8 too"),
        ("3d6 d3 juves", "3d6", "d3 juves"),
        ("2d6ro1 d3 juves", "2d6ro1", "d3 juves"),
        ("6d6 d5 juves", "6d6 d5", "juves"),
    ],
)
def test_trailing_words_are_the_reason(text, expression, reason):
    rolled = roll(text)
    assert (rolled.expression, rolled.reason) == (expression, reason)


@pytest.mark.parametrize("text", ["d66", "1d66"])
def test_a_d66_has_only_the_36_tens_and_units_values(text):
    totals = [scripted(text, tens, units).total for tens in range(1, 7) for units in range(1, 7)]
    assert totals == [int(tens + units) for tens in "123456" for units in "123456"]
    assert {roll(text).total for _ in range(2000)} == set(D66)


@pytest.mark.parametrize("text", ["2x 2d6+1", "2#2d6+1", "2X2d6+1"])
def test_repeats_are_rolled_apart_and_added_up(text):
    rolled = scripted(text, 1, 2, 3, 4)
    assert (rolled.totals, rolled.total) == ((4, 8), 12)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "nothing to roll"),
        ("1d", "sides is missing"),
        ("2d6+1d dodge", "sides is missing"),
        ("d0", "from 1 to 1,000,000 sides"),
        ("d1000001", "from 1 to 1,000,000 sides"),
        ("1d1e1", "100 times in a row"),
        ("1d6rr<7", "1,000 dice"),
        ("999999d6", "limit is 1,000"),
        ("20x 51d6", "limit is 1,000"),
        pytest.param("(" * 5000 + "1d6" + ")" * 5000, "500 characters", id="5000 brackets"),
        ("(" * 21 + "1d6" + ")" * 21, "nest 20 deep"),
        ("-" * 21 + "1d6", "nest 20 deep"),
        ("21x 1d6", "1 to 20 times"),
        ("0x 1d6", "1 to 20 times"),
        ("1d6+1000000000001", "1,000,000,000,000"),
        ("1d6*9999999*9999999", "1,000,000,000,000"),
        (f"1d6[{'a' * 101}]", "100 characters"),
        ("1d6/0", "divide by zero"),
        ("1d6+", "ends too soon"),
        ("1d6 -", "ends too soon"),
        ("1d20 + str", 'from "str"'),
        ("2d6q1", 'from "q1"'),
        ("1.25d6", 'from "d6"'),
        ("1+2x 1d6", 'from "x 1d6"'),
        ("1d6)", 'from ")"'),
        ("(1d6", "closing bracket"),
        ("3 dice", "no dice"),
        ("2d6ro", "needs a number"),
        ("2d6mi>2", "plain number"),
        ("8d6cs>4kh1", "comes after"),
        ("(1d6+1)e6", "keep, drop or count"),
        ("round(d6, d6)", "round takes one sum"),
        ("d6+" + "y" * 30, f'from "{"y" * 20}".'),
        ("3d6cs>=5f", '"f" needs a number, as in 4d6cs>=5f3'),
    ],
)
def test_a_refusal_names_the_cause_and_gives_an_example_that_rolls(text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)) as refusal:
        roll(text)
    example = re.search(r"(?:Try|as in|such as) (.*?)(?:, with.*)?\.$", str(refusal.value))[1]
    assert roll(example, RandomDice(1)).total >= 0


@pytest.mark.parametrize(
    "text", ["1000d6", "20x 50d6", "d1000000", "(" * 20 + "d6" + ")" * 20, "d1" + "+1" * 249]
)
def test_a_roll_may_reach_a_limit(text):
    assert roll(text).total >= 1


@pytest.mark.parametrize(
    ("text", "faces", "plain", "posted"),
    [
        ("d20+5 dodge", [9], "1d20 (9) + 5 = 14 for dodge", "**14** = 1d20 (9) + 5 · dodge"),
        ("3d6kh2", [3, 1, 6], "3d6kh2 (3, ~1~, 6) = 9", "**9** = 3d6kh2 (3, ~~1~~, 6)"),
        ("2d6ro<3", [2, 5, 1], "2d6ro<3 (~2~, 1, 5) = 6", "**6** = 2d6ro<3 (~~2~~, 1, 5)"),
        ("d6!", [6, 2], "1d6! (6!, 2) = 8", "**8** = 1d6! (6!, 2)"),
        ("d20mi2", [1], "1d20mi2 (1->2) = 2", "**2** = 1d20mi2 (1→2)"),
        ("2d6cs6", [6, 2], "2d6cs6 (6*, 2) = 1", "**1** = 2d6cs6 (**6**, 2)"),
        ("D20 dis", [9, 4], "2d20kl1 (~9~, 4) = 4", "**4** = 2d20kl1 (~~9~~, 4)"),
        ("0d6", [], "0d6 () = 0", "**0** = 0d6 ()"),
        ("d4+2d6k=3", [1, 3, 2], "1d4 (1) + 2d6k=3 (3, ~2~) = 4", "**4** = 1d4 (1) + 2d6k=3 (3, ~~2~~)"),
        ("2d6 4+", [4, 1], "2d6cs>=4 (4*, 1) = 1", "**1** = 2d6cs>=4 (**4**, 1)"),
        ("2d6cs6df1", [6, 1], "2d6cs6f1 (6*, 1-) = 0", "**0** = 2d6cs6f1 (**6**, __1__)"),
        ("d6 4+", [4], "1d6 (4) >= 4: 4 passes", "**4** = 1d6 (4) >= 4: **passes**"),
        ("d6x", [2], "1d6e6 (2) = 2", "**2** = 1d6e6 (2)"),
        ("d6 [a]", [2], "1d6 (2) [a] = 2", r"**2** = 1d6 (2) \[a]"),
        ("d6; d8", [2, 5], "1d6 (2) = 2\n1d8 (5) = 5", "**2** = 1d6 (2)\n**5** = 1d8 (5)"),
        (
            "(d6,4)kh1",
            [2],
            "(1d6 (2), 4)kh1 (~2~, 4) = 4",
            "**4** = (1d6 (2), 4)kh1 (~~2~~, 4)",
        ),
        (
            "2x d6 loot",
            [2, 5],
            "1d6 (2) = 2\n1d6 (5) = 5\nTotal 7 for loot",
            "**7** in all · loot\n**2** = 1d6 (2)\n**5** = 1d6 (5)",
        ),
    ],
)
def test_the_dice_are_shown(text, faces, plain, posted):
    rolled = scripted(text, *faces)
    assert (str(rolled), rolled.markdown(escape)) == (plain, posted)


def test_the_players_text_and_every_star_are_escaped():
    posted = scripted("d6[`a`]×2 @everyone ||b||\n**c**", 3).markdown(escape)
    assert posted == r"**6** = 1d6 (3) \[\`a\`] \* 2 · \@everyone \|\|b\|\| \*\*c\*\*"


def test_a_long_roll_breaks_between_dice_and_loses_nothing():
    posted = scripted("1000d6kh1 " + "*" * 480, 6, *[1] * 999).markdown(escape)
    lines = posted.splitlines()
    assert max(map(len, lines)) <= 900
    assert sum(line.count("~~1~~") for line in lines) == 999
    assert posted.count(r"\*") == 480


@pytest.mark.parametrize(
    ("text", "bare"),
    [("1d6[fire] + 2 [Vex's knife] stab", "1d6 + 2"), ("1d20[x] adv", "1d20 adv"), ("d6![x]>4", "d6! >4")],
)
def test_the_bare_expression_has_no_free_text(text, bare):
    assert roll(text).bare == bare
