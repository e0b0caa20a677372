from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import RandomDice, ScriptedDice, chances, roll
from rules.errors import Refusal

WORDS = """
    d D 1d 2d6 d20 1d20 d66 d% 0 1 2 3 6 20 1000 1.5 . + - – * × x # / // % ( ) , < > = == != >= k p h l
    kh dl rr ro ra e ! mi ma cs [ ] [fire] [a] adv dis dodge é ; r t f x xo !! ie ½ dF { } 4+ floor(
    """.split()  # noqa: SIM905
scraps = st.lists(st.sampled_from([*WORDS, " ", " ", " ", "\n"]), max_size=8).map("".join)
near_misses = st.tuples(st.sampled_from(["", "d6", "1d20", "3d4!", "2x 4d6kh3", "(d4,2d6"]), scraps).map(
    "".join
)


def attempt(text, dice):
    try:
        return roll(text, dice)
    except Refusal:
        return None


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(near_misses | st.text())
def test_any_text_is_refused_or_rolls_the_same_again_from_its_record(text):
    dice = RandomDice(1)
    if not (rolled := attempt(text, dice)):
        return
    faces = [face for record in dice.rolls for face in record.faces]
    assert rolled.markdown(str).startswith("**")
    assert roll(rolled.expression, ScriptedDice(*faces)).totals == rolled.totals
    script = ScriptedDice(*faces)
    again = roll(rolled.bare, script)
    assert (again.totals, again.reason, list(script.left)) == (rolled.totals, "", [])
    assert "[" not in rolled.bare


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(near_misses)
def test_any_text_is_refused_or_has_odds_that_allow_its_roll(text):
    try:
        found = chances(text)
    except Refusal:
        return
    assert sum(found.outcomes.values()) == 1
    if found.exact and (rolled := attempt(text, RandomDice(1))):
        assert rolled.total in found.outcomes
