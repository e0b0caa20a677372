from rules.freeform.testing import RollRule, rule_of
from tests.support.games import load


def test_a_test_is_a_d20_and_the_number_against_ten_or_else_the_number_or_under(game):
    usual, under = rule_of(game), RollRule(1, 2, 6, None)
    load(game, 7, 6, 20, 1, 2, 2, 2)
    rolled = [rule.roll(game.dice, "STR", 3) for rule in (usual, usual, usual, under, under)]
    assert [(each.passed, each.margin) for each in rolled] == [(1, 0), (0, -1), (1, 13), (1, 0), (0, -1)]
    assert game.dice.rolls[0].sides == 20
