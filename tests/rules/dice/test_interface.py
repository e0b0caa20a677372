from inspect import signature

import pytest

from rules.dice import Dice, ScriptedDice, odds


@pytest.mark.parametrize("method", sorted(Dice.__abstractmethods__))
def test_thrown_dice_and_exact_odds_have_the_interfaces_defaults(method):
    def defaults(kind):
        return tuple(each.default for each in signature(getattr(kind, method)).parameters.values())

    assert defaults(ScriptedDice) == defaults(Dice)
    assert odds(lambda dice: defaults(type(dice))) == {defaults(Dice): 1}
