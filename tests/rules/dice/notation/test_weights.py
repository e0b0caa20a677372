from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.dice import OverBudget
from rules.dice.notation.weights import Budget, combine, repeat, slot_width


def test_a_budget_can_be_spent_to_its_last_step_and_lets_other_work_in_at_each_payment():
    pauses = []
    budget = Budget(10, lambda: pauses.append(1))
    budget.spend(4)
    budget.spend(6)
    with pytest.raises(OverBudget):
        budget.spend(0.5)
    assert len(pauses) == 3


@pytest.mark.parametrize(("whole", "width"), [(128, 1), (129, 2), (256, 2), (2**16, 3)])
def test_a_slot_has_a_bit_to_spare_so_that_the_whole_weight_fits(whole, width):
    assert slot_width(whole) == width


def test_weights_past_ten_thousand_bits_are_over_budget():
    assert slot_width(2, 10_000) == 1251
    with pytest.raises(OverBudget):
        slot_width(2, 10_001)


CONSTANT, COIN, FEW = {5: 3}, {0: 1, 1: 2}, {1: 2, 2: 3, 4: 5}
DENSE, SPARSE = {total: total + 200 for total in range(-9, 30)}, {100 * total: total for total in range(1, 9)}


@pytest.mark.parametrize(("sign", "factor"), [("+", 1), ("-", -1)])
def test_a_sum_is_that_of_every_pair_of_totals_however_they_are_spread(sign, factor):
    for left, right in product((CONSTANT, COIN, FEW, DENSE, SPARSE), repeat=2):
        expected = Counter()
        for first, second in product(left, right):
            expected[first + factor * second] += left[first] * right[second]
        assert combine(left, sign, right, Budget(10**6)) == expected


@pytest.mark.parametrize(("times", "weights"), [(0, [1]), (1, [1, 2]), (2, [1, 4, 4]), (3, [1, 6, 12, 8])])
def test_repeats_add_up(times, weights):
    assert repeat(COIN, times, Budget(10**6)) == dict(enumerate(weights))


def test_a_long_sum_is_packed_and_so_costs_far_less_than_its_pairs():
    die = dict.fromkeys(range(1, 201), 1)
    assert combine(die, "+", die, Budget(200 * 200 / 20))[201] == 200


def test_a_sum_with_fractions_is_not_rounded():
    halves = {Fraction(total, 2): 1 for total in range(20)}
    die = dict.fromkeys(range(20), 1)
    for left, right in ((halves, die), (die, halves)):
        assert combine(left, "+", right, Budget(10**6))[Fraction(1, 2)] == 1


@pytest.mark.parametrize(
    ("totals", "sign"), [(7, "+"), (30, "+"), (7, "*")], ids=["paired", "packed", "product"]
)
def test_weights_of_a_thousand_bytes_cost_many_times_what_small_ones_do(totals, sign):
    def cost(weight):
        budget, die = Budget(10**6), dict.fromkeys(range(totals), weight)
        combine(die, sign, die, budget)
        return 10**6 - budget.left

    assert 20 * cost(1) < cost(2**4000) < 500 * cost(1)
