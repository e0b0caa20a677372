import pytest

from rules.underhive import effects
from rules.underhive.effects import Effects, Stats, combine
from rules.underhive.houserules.hints import takes


def test_characteristics_stay_between_nought_and_ten_but_for_movement():
    assert (Stats(*[99] * 9).capped(), Stats(*[-1] * 9).capped()) == ((20, *[10] * 8), (0,) * 9)
    assert Stats(move=-1, bs=3).floored(Stats(move=4, bs=3)) == (1, 0, 3, 0, 0, 0, 0, 0, 0)


def test_by_default_characteristics_are_nought_and_there_are_no_effects():
    assert (Stats(), Effects().given) == ((0,) * 9, {})


def test_flags_combine_and_numbers_add_up_to_six():
    sources = [Effects(dodge=1, ward=5, evades=True), Effects(dodge=1, ward=2, to_hit=-1, evades=True)]
    assert combine(sources) == Effects(dodge=2, ward=6, to_hit=-1, evades=True)


@pytest.mark.parametrize(
    ("kind", "span"),
    [
        (effects.UpTo3, "0 to 3"),
        (effects.UpTo5, "0 to 5"),
        (effects.UpTo6, "0 to 6"),
        (effects.Modifier, "-3 to 3"),
        (effects.SaveModifier, "-6 to 0"),
    ],
)
def test_what_a_house_rule_may_give_an_effect(kind, span):
    assert takes(kind, "effect") == f"a whole number from {span}"
