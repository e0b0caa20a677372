from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.dice import Chart, OverBudget, ScriptedDice, exact, odds
from rules.dice.exact import ways_to_total

INJURY = Chart({3: "scar", 9: "limp", 12: "dead"}, count=2)


def wound(dice, target):
    return dice.at_least(target, "wound")


def volley(dice):
    return sum(dice.sub(wound, target=4) for _ in range(dice.die("shots", sides=3)))


def shot(dice):
    if not dice.at_least(3, "hit"):
        return "miss"
    return "saved" if dice.at_most(2, "save") else dice.chart(INJURY, "injury")


@pytest.mark.parametrize(
    "rule",
    [
        shot,
        volley,
        lambda dice: dice.pool(3, "melee"),
        lambda dice: dice.pool(0, "melee"),
        lambda dice: dice.die("damage"),
        lambda dice: dice.total(3, "damage"),
        lambda dice: dice.d66("injury"),
        lambda dice: tuple(dice.at_least(target, "hit") for target in (0, 1, 2, 6, 7)),
        lambda dice: dice.at_most(7, "nerve", count=2),
        lambda dice: dice.at_most(3, "nerve", count=2, sides=3),
        lambda dice: (dice.at_most(1, "nerve", count=2), dice.at_most(12, "nerve", count=2)),
    ],
)
def test_odds_match_rolling_every_face(rule):
    class Folded(ScriptedDice):
        def draw(self, count, sides):
            return [face % sides + 1 for face in super().draw(count, 6)]

    seen = Counter(rule(Folded(*faces)) for faces in product(range(1, 7), repeat=4))
    assert odds(rule) == {outcome: Fraction(times, 6**4) for outcome, times in seen.items()}


@pytest.mark.parametrize(("count", "sides"), list(product(range(5), range(1, 8))))
def test_the_ways_to_each_total_match_counting_them(count, sides):
    seen = Counter(map(sum, product(range(sides), repeat=count)))
    assert ways_to_total(count, sides) == [seen[total] for total in sorted(seen)]


def test_a_smaller_rule_is_worked_out_once_for_the_same_arguments():
    runs = []

    def counted(dice):
        runs.append(1)
        return wound(dice, 4)

    assert odds(lambda dice: sum(dice.sub(counted) for _ in range(5)))[5] == Fraction(1, 32)
    assert len(runs) == 2


def test_a_pool_with_too_many_ways_to_fall_is_over_budget():
    with pytest.raises(OverBudget):
        odds(lambda dice: dice.pool(20, "horde", sides=20))


@pytest.mark.parametrize("count", [0, 1, 4])
def test_a_fold_has_the_odds_of_folding_every_throw(count):
    def rule(dice):
        return dice.fold(count, "pool", lambda so_far, face, times: (2 * so_far + face * times) % 7, 0)

    throws = Counter(rule(ScriptedDice(*faces)) for faces in product(range(1, 7), repeat=count))
    assert odds(rule) == {outcome: Fraction(ways, 6**count) for outcome, ways in throws.items()}


def test_a_rule_may_be_run_as_often_as_the_budget_allows_and_no_more(monkeypatch):
    monkeypatch.setattr(exact, "RUN_BUDGET", 6)
    assert len(odds(lambda dice: dice.die("hit"))) == 6
    with pytest.raises(OverBudget):
        odds(lambda dice: dice.die("hit", sides=7))


@pytest.mark.parametrize(
    "rule", [lambda dice: dice.fold(50, "horde", max, 0), lambda dice: dice.total(1000, "horde")]
)
def test_a_huge_fold_or_total_is_over_budget(rule):
    with pytest.raises(OverBudget):
        odds(rule)


def test_twenty_dice_are_within_the_budget_as_a_fold_and_a_hundred_as_a_total():
    assert odds(lambda dice: dice.fold(20, "horde", lambda best, face, _: max(best, face), 0))[1] == Fraction(
        1, 6**20
    )
    assert odds(lambda dice: dice.total(100, "horde"))[100] == Fraction(1, 6**100)
