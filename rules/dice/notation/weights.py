"""Distributions as whole-number weights, and a budget for working them out.

Adding two distributions is multiplying two polynomials. Each is packed into one big integer, with a
fixed number of bytes for each total, so that Python's own multiplication does the work.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TypeAlias

from rules.dice.exact import OverBudget
from rules.dice.notation.evaluation import calculate
from rules.dice.notation.tree import Number

Weights: TypeAlias = Mapping[Number, int]

# Python refuses to print much longer numbers.
MOST_BITS = 10_000
# Adding this many pairs of totals one by one is quicker than packing them.
_FEW_PAIRS = 50


class Budget:
    """A limit on work, which is paid for before it is done, in steps of about a microsecond.

    No clock is read, so a question gets the same answer however busy the machine is.
    """

    def __init__(self, steps: float, between_steps: Callable[[], None] = lambda: None) -> None:
        self.left = steps
        self._between_steps = between_steps

    def spend(self, times: float, steps: float = 1) -> None:
        """Pay for doing something of so many steps, more times than a float may hold."""
        self._between_steps()
        if times > self.left / steps:
            raise OverBudget
        self.left -= times * steps

    def spend_on_product(self, size: int) -> None:
        """Pay for multiplying two numbers of this many bytes, by Karatsuba's method."""
        self.spend(size**1.585 / 1000)


def steps_to_multiply(width: int) -> float:
    """Estimate what multiplying two weights of this many bytes adds to a step."""
    return (width / 100) ** 2


def slot_width(whole: int, power: int = 1) -> int:
    """Return enough bytes for any share of `whole ** power`."""
    bits = (whole - 1).bit_length() * power
    if bits > MOST_BITS:
        raise OverBudget
    return bits // 8 + 1


def unpack(packed: int, lowest: int, width: int) -> Weights:
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    slots = [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]
    return {total: weight for total, weight in enumerate(slots, lowest) if weight}


def _pack(weights: Weights, span: range, width: int) -> int:
    slots = (weights.get(total, 0).to_bytes(width, "little") for total in span)
    return int.from_bytes(b"".join(slots), "little")


def all_whole(weights: Weights) -> bool:
    return Fraction not in set(map(type, weights))


def mapped(weights: Weights, change: Callable[[Number], Number]) -> Weights:
    changed: dict[Number, int] = {}
    for total, weight in weights.items():
        new = change(total)
        changed[new] = changed.get(new, 0) + weight
    return changed


def _dense_span(weights: Weights) -> range | None:
    """Return the span of the totals, if they have few enough gaps to be packed."""
    span = range(int(min(weights)), int(max(weights)) + 1)
    return span if len(span) <= 10 * len(weights) else None


def combine(left: Weights, sign: str, right: Weights, budget: Budget) -> Weights:
    """Return the weights of `left sign right`, for independent rolls."""
    whole_numbers = sign != "/" and all_whole(left) and all_whole(right)
    if whole_numbers and sign in ("+", "-"):
        return _add(left, right if sign == "+" else {-total: ways for total, ways in right.items()}, budget)
    step = (1 if whole_numbers else 8) + steps_to_multiply(_width(left, right))
    budget.spend(len(left) * len(right), step)
    combined: defaultdict[Number, int] = defaultdict(int)
    for first, weight in left.items():
        for second, other_weight in right.items():
            combined[calculate(first, sign, second)] += weight * other_weight
    return combined


def _width(left: Weights, right: Weights) -> int:
    return slot_width(sum(left.values()) * sum(right.values()))


def _add(left: Weights, right: Weights, budget: Budget) -> Weights:
    """Add whole totals, with one check of the limit at each end."""
    budget.spend(len(left) + len(right))
    lefts, rights = sorted(left), sorted(right)
    calculate(lefts[-1], "+", rights[-1])
    lowest = int(calculate(lefts[0], "+", rights[0]))
    if len(right) == 1:
        [(constant, share)] = right.items()
        return {total + constant: weight * share for total, weight in left.items()}
    width, pairs = _width(left, right), len(left) * len(right)
    many = pairs > _FEW_PAIRS and min(len(left), len(right)) > 2
    if many and (one := _dense_span(left)) and (other := _dense_span(right)):
        budget.spend(len(one) + len(other))
        budget.spend_on_product(max(len(one), len(other)) * width)
        return unpack(_pack(left, one, width) * _pack(right, other, width), lowest, width)
    budget.spend(pairs, (0.2 if pairs <= _FEW_PAIRS else 1) + steps_to_multiply(width))
    summed: dict[Number, int] = {}
    for first, weight in left.items():
        for second, other_weight in right.items():
            summed[first + second] = summed.get(first + second, 0) + weight * other_weight
    return summed


def repeat(weights: Weights, times: int, budget: Budget) -> Weights:
    """Return the weights of the sum of several such rolls, whose totals are whole."""
    if times < 2:
        return weights if times else {0: 1}
    half = repeat(weights, times // 2, budget)
    doubled = _add(half, half, budget)
    return _add(doubled, weights, budget) if times % 2 else doubled
