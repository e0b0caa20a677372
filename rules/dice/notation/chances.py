"""The odds of what a player typed: exact when that is quick, and simulated when not."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple, cast

from rules.dice.exact import OverBudget
from rules.dice.notation.evaluation import roll_formula
from rules.dice.notation.grammar import parse
from rules.dice.notation.modifiers import DiceSource
from rules.dice.notation.pool_odds import pool_weights, settle_values
from rules.dice.notation.tree import Formula, Group, Node, Number, Operation, Pool
from rules.dice.notation.weights import (
    Budget,
    Weights,
    all_whole,
    combine,
    mapped,
    repeat,
    slot_width,
    steps_to_multiply,
)
from rules.errors import Refusal

EXACT_STEPS = 400_000
SIMULATION_STEPS = 400_000
MOST_TRIALS = 20_000


class Chances(NamedTuple):
    """The chance of each total, lowest first. They add up to 1. `trials` is 0 when they are exact."""

    outcomes: dict[int, Fraction]
    exact: bool
    trials: int
    # Whether the totals 0 and 1 stand for failing and passing one test.
    is_test: bool
    notes: tuple[str, ...]


def chances(text: str, between_steps: Callable[[], None] = lambda: None) -> Chances:
    """Return the odds of `roll(text).total`. The same text always gets the same answer.

    `between_steps` is called often, so that the caller can let more urgent work go first.
    """
    formula = parse(text)
    if formula.next:
        raise Refusal("Odds are for one roll at a time. Ask for each, or for their sum, as in 1d6+1d8.")
    try:
        weights, exact = _exact(formula, Budget(EXACT_STEPS, between_steps)), True
    except OverBudget:
        weights, exact = _simulate(formula, between_steps), False
    whole, is_test = sum(weights.values()), formula.is_test and formula.repeats == 1
    outcomes = {total: Fraction(weights[total], whole) for total in sorted(weights)}
    return Chances(outcomes, exact, 0 if exact else whole, is_test, tuple(formula.notes))


def _exact(formula: Formula, budget: Budget) -> Mapping[int, int]:
    weights = _weights(formula.root, budget)
    weights = repeat(weights if all_whole(weights) else mapped(weights, int), formula.repeats, budget)
    width = slot_width(sum(weights.values()))
    budget.spend(len(weights), 2 + width / 20 + steps_to_multiply(width))  # For reducing the fractions.
    return cast("Mapping[int, int]", weights)


def _weights(node: Node, budget: Budget) -> Weights:
    if isinstance(node, Pool):
        return pool_weights(node, budget)
    if isinstance(node, Operation):
        return combine(_weights(node.left, budget), node.sign, _weights(node.right, budget), budget)
    if isinstance(node, Group):
        return _group_weights(node, budget)
    return {node: 1}


def _group_weights(group: Group, budget: Budget) -> Weights:
    members = [_weights(member, budget) for member in group.members]
    width = slot_width(prod(sum(member.values()) for member in members))
    selectors = sum(len(selectors) for _, selectors in group.modifiers)
    whole_numbers = all(map(all_whole, members))
    step = (2 + len(members)) * (1 + selectors) * (1 if whole_numbers else 4) + steps_to_multiply(width)
    budget.spend(prod(map(len, members)), step)
    weights: Counter[Number] = Counter()
    for way in product(*(member.items() for member in members)):
        values, shares = zip(*way, strict=True)
        weights[settle_values(values, group.modifiers)[0]] += prod(shares)
    return weights


def _simulate(formula: Formula, between_steps: Callable[[], None]) -> Mapping[int, int]:
    stream = random.Random(0)
    seen: Counter[int] = Counter()
    # A division or a decimal brings in fractions, which are slower.
    pace = 4 if "/" in formula.expression or "." in formula.expression else 1
    arithmetic = formula.repeats * len(formula.layout) * pace / 2
    steps = 0.0
    for _ in range(MOST_TRIALS):
        between_steps()
        cup = DiceSource(lambda count, sides: stream.choices(range(1, sides + 1), k=count))
        seen[sum(total for total, _, _ in roll_formula(formula, cup))] += 1
        steps += arithmetic + cup.effort() * pace
        if steps > SIMULATION_STEPS:
            break
    return seen
