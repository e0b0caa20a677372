"""The words of the notation: numbers, signs and modifiers."""

import re
from fractions import Fraction
from functools import lru_cache

from rules.dice.notation import limits
from rules.dice.notation.tree import Action, Modifier, Number, Selector, counts_successes
from rules.errors import Refusal

FLAGS = re.ASCII | re.IGNORECASE
DASHES = "‐‑‒–—−"
SIGNS = dict.fromkeys(DASHES, "-") | {"×": "*", "x": "*", "X": "*", "÷": "/", "≥": ">=", "≤": "<="}

_ACTIONS: dict[str, Action] = {
    "k": "keep",
    "p": "drop",
    "d": "drop",
    "rr": "reroll",
    "ro": "reroll once",
    "e": "explode",
    "!": "explode",
    "ra": "explode once",
    "mi": "minimum",
    "ma": "maximum",
    "cs": "count",
}
# `1d6!=3` is a comparison. After a space, only what can't be the start of a reason is a modifier.
_NAME = r"k|p|d(?=[hl])|rr|ro|ra|e|mi|ma|cs|!(?!=\d|= |=[-+(.d])"
_TEST = r"[hl]|[<>]=?|=(?!=)"
MODIFIERS = rf"(?:(?: (?=[kd][hl]\d|cs[<>=\d]))?(?:{_NAME})(?:{_TEST})?\d*)*"
_MODIFIER = re.compile(rf"({_NAME})({_TEST})?(\d*)", FLAGS)


def read_number(digits: str) -> Number:
    number = Fraction(digits) if "." in digits else int(digits)
    if number > limits.NUMBER or number.denominator > limits.NUMBER:
        raise Refusal(f"That number has too many digits: the limit is {limits.NUMBER:,}. Try 1d6*100.")
    return number


@lru_cache(maxsize=256)
def read_modifiers(text: str, sides: int) -> tuple[Modifier, ...]:
    """As in Avrae, a modifier given twice running acts once, on both selections: `rr1rr2`."""
    modifiers: tuple[Modifier, ...] = ()
    previous = ""
    for name, test, digits in _MODIFIER.findall(text.lower()):
        selectors: tuple[Selector, ...] = (_selector(name, test, digits, sides),)
        if name == previous and name not in ("mi", "ma", "d"):
            modifiers, selectors = modifiers[:-1], modifiers[-1].selectors + selectors
        elif counts_successes(modifiers):
            raise Refusal("A success count comes after the other modifiers, as in 8d6ro1cs>=5.")
        modifiers += (Modifier(_ACTIONS[name], selectors),)
        previous = name
    return modifiers


def _selector(name: str, test: str, digits: str, sides: int) -> Selector:
    if name in ("mi", "ma") and (test or not digits):
        raise Refusal(f'"{name}" takes a plain number, as in 2d6{name}3.')
    if digits:
        return Selector(test or "=", int(read_number(digits)))
    if test in ("h", "l"):
        return Selector(test, 1)
    if name == "!" and not test:
        return Selector("=", sides)
    raise Refusal(f'"{name}{test}" needs a number straight after it, as in 4d6{name}{test}3.')
