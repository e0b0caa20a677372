"""Exact odds, from the same rules that roll.

A rule is run once for every path through its rolls. Weights stay whole numbers until the end.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, lcm, prod
from typing import Any, Concatenate

from rules.dice.interface import D66, Chart, Dice, H, P, T

# The possible answers to one roll, each with its weight, and the sum of the weights.
Branches = tuple[tuple[tuple[Any, int], ...], int]

RUN_BUDGET = 200_000


class OverBudget(Exception):
    """The rule has too many paths to follow."""


def odds(rule: Callable[Concatenate[Dice, P], H], *args: P.args, **kwargs: P.kwargs) -> dict[H, Fraction]:
    """Return the chance of each outcome of a rule. Impossible outcomes are left out."""
    outcomes, whole = _Search().explore(rule, args, kwargs)
    return {outcome: Fraction(weight, whole) for outcome, weight in outcomes}


def odds_by_weight(rule: Callable[[Dice], H]) -> dict[H, int]:
    """Return the odds as whole numbers, to be combined further."""
    return dict(_Search().explore(rule, (), {})[0])


class _Search:
    """What all the paths of one question share."""

    def __init__(self) -> None:
        self.known: dict[Hashable, Branches] = {}
        self.runs = 0

    def explore(self, rule: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Branches:
        dice = _PathDice(self)
        found: dict[tuple[Any, int], int] = {}
        while True:
            self.runs += 1
            if self.runs > RUN_BUDGET:
                raise OverBudget
            key = rule(dice, *args, **kwargs), dice.whole
            found[key] = found.get(key, 0) + dice.weight
            if not dice.next_path():
                break
        whole = lcm(*{whole for _, whole in found})
        weights: Counter[Any] = Counter()
        for (outcome, part), weight in found.items():
            weights[outcome] += weight * (whole // part)
        return tuple(weights.items()), whole


class _PathDice(Dice):
    """Answers each roll with the branch that the current path names, like an odometer."""

    def __init__(self, search: _Search) -> None:
        self._search = search
        self._forks: list[Branches] = []
        self._taken: list[int] = []
        self._depth = 0
        self.weight = self.whole = 1

    def next_path(self) -> bool:
        while self._taken and self._taken[-1] + 1 == len(self._forks[-1][0]):
            self._taken.pop()
            self._forks.pop()
        if not self._taken:
            return False
        self._taken[-1] += 1
        self._depth = 0
        self.weight = self.whole = 1
        return True

    def _follow(self, branches: Callable[..., Branches], *args: Any) -> Any:
        depth = self._depth
        if depth == len(self._forks):
            self._forks.append(branches(*args))
            self._taken.append(0)
        options, whole = self._forks[depth]
        answer, weight = options[self._taken[depth]]
        self._depth = depth + 1
        self.weight *= weight
        self.whole *= whole
        return answer

    def pool(self, count: int, label: str, *, sides: int = 6) -> tuple[int, ...]:
        return self._follow(_pools, count, sides)  # type: ignore[no-any-return]

    def fold(self, count: int, label: str, step: Callable[[H, int, int], H], start: H) -> H:
        return self._follow(_folds, count, step, start)  # type: ignore[no-any-return]

    def total(self, count: int, label: str, *, sides: int = 6) -> int:
        return self._follow(_totals, count, sides)  # type: ignore[no-any-return]

    def die(self, label: str, *, sides: int = 6, why: str = "") -> int:
        return self.total(1, label, sides=sides)

    def at_least(self, target: int, label: str) -> bool:
        return not self.at_most(target - 1, label)

    def at_most(self, target: int, label: str, *, count: int = 1, sides: int = 6) -> bool:
        return self._follow(_check, target, count, sides)  # type: ignore[no-any-return]

    def chart(self, chart: Chart[T], label: str) -> T:
        return self._follow(_rows, chart)  # type: ignore[no-any-return]

    def d66(self, label: str) -> int:
        return D66[self.die(label, sides=36) - 1]

    def sub(self, rule: Callable[Concatenate[Dice, P], H], *args: P.args, **kwargs: P.kwargs) -> H:
        return self._follow(self._recall, rule, args, kwargs)  # type: ignore[no-any-return]

    def _recall(self, rule: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Branches:
        key, known = (rule, args, *kwargs.items()), self._search.known
        if (branches := known.get(key)) is None:
            branches = known[key] = self._search.explore(rule, args, kwargs)
        return branches


@lru_cache(maxsize=64)
def _pools(count: int, sides: int) -> Branches:
    if prod(range(sides, sides + count)) // factorial(count) > RUN_BUDGET:
        raise OverBudget
    orders = factorial(count)
    return tuple(
        (faces, orders // prod(factorial(faces.count(face)) for face in set(faces)))
        for faces in combinations_with_replacement(range(sides, 0, -1), count)
    ), sides**count


def _folds(count: int, step: Callable[[Any, int, int], Any], start: Any) -> Branches:
    """Deal out one face at a time. Throws with as many dice left and the same summary merge."""
    if count**4 > 10 * RUN_BUDGET:
        raise OverBudget
    by_dice_left: list[dict[Any, int]] = [{} for _ in range(count)] + [{start: 1}]
    for face in range(6, 0, -1):
        for left in range(1, count + 1):
            for times in range(left if face == 1 else 1, left + 1):
                places, merged = comb(left, times), by_dice_left[left - times]
                for so_far, ways in by_dice_left[left].items():
                    summary = step(so_far, face, times)
                    merged[summary] = merged.get(summary, 0) + ways * places
    return tuple(by_dice_left[0].items()), 6**count


@lru_cache(maxsize=64)
def _totals(count: int, sides: int) -> Branches:
    if count * count * sides > 10 * RUN_BUDGET:
        raise OverBudget
    return tuple(enumerate(ways_to_total(count, sides), start=count)), sides**count


def ways_to_total(count: int, sides: int) -> list[int]:
    """Count the ways to roll each total, lowest first.

    These are the coefficients of ((1 - x^sides) / (1 - x))^count. Differentiating that gives each
    one from three earlier ones, and the second half mirrors the first.
    """
    spread = count * (sides - 1)
    ways = [0] * sides + [1]
    for k in range(spread // 2):
        earlier = (k + 1 - sides - count * sides) * ways[k + 1] + (spread + sides - k) * ways[k]
        ways.append(((count + k) * ways[-1] + earlier) // (k + 1))
    half = ways[sides:]
    return half + half[: (spread + 1) // 2][::-1]


@lru_cache(maxsize=64)
def _check(target: int, count: int, sides: int) -> Branches:
    totals, whole = _totals(count, sides)
    passes = sum(weight for total, weight in totals if total <= target)
    return tuple((passed, ways) for passed, ways in ((True, passes), (False, whole - passes)) if ways), whole


def _rows(chart: Chart[Any]) -> Branches:
    totals, whole = _totals(chart.count, chart.sides)
    weights: Counter[Any] = Counter()
    for total, weight in totals:
        weights[chart[total]] += weight
    return tuple(weights.items()), whole
