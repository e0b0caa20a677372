"""The words of the notation: numbers, signs and modifiers, with the spellings of other rollers."""

import re
from fractions import Fraction
from functools import lru_cache

from rules.dice.notation import limits
from rules.dice.notation.tree import Action, Modifier, Number, Selector, counts_successes, faces_of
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
    "xo": "explode once",
    "ra": "explode one die",
    "!!": "compound",
    "mi": "minimum",
    "ma": "maximum",
    "cs": "count",
    "f": "subtract",
}
# For other rollers' names: ours, and how a plain number after it chooses dice.
_ATTACHED = {
    "k": ("k", "h"),
    "d": ("d", "l"),
    "r": ("ro", ""),
    "ir": ("rr", "<="),
    "rg": ("ro", ">="),
    "irg": ("rr", ">="),
    "x": ("e", ""),
    "ie": ("e", ">="),
    "min": ("mi", ""),
    "max": ("ma", ""),
    "t": ("cs", ">="),
    "tl": ("cs", "<="),
    "cf": ("cs", ""),
    "df": ("f", ""),
}
# Only Dice Maiden puts a space before a modifier, so after one these mean what they do there.
_SPACED = _ATTACHED | {"r": ("ro", "<="), "e": ("xo", ">="), "f": ("f", "<=")}

# `1d6!=3` is a comparison, and `1d6x10` a product.
_NAME = (
    r"k|p|df|d|rr|ro|ra|rg|r|irg|ir|ie|e|xo|x(?! ?[\d(]| ?d\d)|min|max|mi|ma|cs|cf|tl|t|f"
    r"|s(?:[ad](?![\dhl]))?|!!|!(?!=\d|= |=[-+(.d])"
)
_TEST = r"[hl]|[<>]=?|=(?!=)"
# After a space, a modifier is a whole word that can't be an ordinary one.
_WORD = rf"(?:(?![psx!])(?:{_NAME})(?:{_TEST})?\d+)+|[kd][hl]|i?e"
MODIFIERS = rf"(?:(?: (?=(?:{_WORD})(?:$|[ ,;)\[]|[-+*/][\d ])))?(?:{_NAME})(?:{_TEST})?\d*)*"
_MODIFIER = re.compile(rf"( ?)({_NAME})({_TEST})?(\d*)", FLAGS)


def read_number(digits: str) -> Number:
    number = Fraction(digits) if "." in digits else int(digits)
    if number > limits.NUMBER or number.denominator > limits.NUMBER:
        raise Refusal(f"That number has too many digits: the limit is {limits.NUMBER:,}. Try 1d6*100.")
    return number


@lru_cache(maxsize=256)
def read_modifiers(text: str, sides: int) -> tuple[tuple[Modifier, ...], str, tuple[str, ...]]:
    """Return a pool's modifiers, our own spelling of them, and in words those that rollers disagree on.

    As in Avrae, a modifier given twice running acts once, on both selections: `rr1rr2`.
    """
    modifiers: tuple[Modifier, ...] = ()
    readings: tuple[str, ...] = ()
    spelling = previous = ""
    for space, typed, test, digits in _MODIFIER.findall(text.lower()):
        if typed[0] == "s" and not test and not digits:
            continue  # Sorting changes no total.
        if typed == "cf" and counts_successes(modifiers):
            raise Refusal("Criticals aren't marked here, so leave out cs and cf, as in 1d20+5.")
        name, implied = (_SPACED if space else _ATTACHED).get(typed, (typed, ""))
        if name not in _ACTIONS:
            raise Refusal(f'"{typed}{test}{digits}" is not a modifier. Try 4d6kh3.')
        selector = _selector(typed, name, test or implied, digits, sides)
        modifier = Modifier(_ACTIONS[name], (selector,))
        if test not in ("h", "l") and _is_disputed(space, typed, test, selector):
            readings += (describe(modifier),)
        spelling += (
            f"{name}{test or implied}{digits}" if name == typed and not implied else _spell(name, selector)
        )
        if name == previous and name not in ("mi", "ma", "d"):
            *earlier, last = modifiers
            modifiers = (*earlier, Modifier(last.action, (*last.selectors, selector)))
        elif name == "f" or previous in ("cs", "f"):
            modifiers = _add_to_count(modifiers, modifier)
        else:
            modifiers += (modifier,)
        previous = name
    return modifiers, spelling, readings


def describe(modifier: Modifier) -> str:
    """Put a modifier with one selector into words."""
    action, ((test, number),) = modifier
    if test in ("h", "l"):
        return f"{action} the {'highest' if test == 'h' else 'lowest'} {number}"
    faces = {
        "=": f"{number}",
        ">": f"{number + 1} or more",
        ">=": f"{number} or more",
        "<": f"{number - 1} or less",
        "<=": f"{number} or less",
    }[test]
    return f"count each {faces}" if action == "count" else f"{action} on {faces}"


def _is_disputed(space: str, typed: str, test: str, selector: Selector) -> bool:
    # Roll20 reads `<2` as 2 or less, Avrae reads `k3` as the threes, and no two agree on `r`.
    if test in ("<", ">"):
        return typed in ("r", "!", "!!", "f") or (test == "<" and selector.number == 2)
    return not test and (typed in ("k", "r") or (space == " " and typed in ("d", "e", "t")))


def _spell(name: str, selector: Selector) -> str:
    plain = selector.test == "=" and name not in ("k", "d")
    return f"{name}{'' if plain else selector.test}{selector.number}"


def _add_to_count(modifiers: tuple[Modifier, ...], modifier: Modifier) -> tuple[Modifier, ...]:
    """Add a modifier after a success count, and refuse any but one for failures."""
    if modifier.action != "subtract":
        raise Refusal("A success count comes after the other modifiers, as in 8d6ro1cs>=5.")
    if not counts_successes(modifiers) or modifiers[-1].action == "subtract":
        raise Refusal("Failures come straight after a count of successes, as in 6d10cs>=7f1.")
    return (*modifiers, modifier)


def _selector(typed: str, name: str, test: str, digits: str, sides: int) -> Selector:
    if name in ("mi", "ma") and (test or not digits):
        raise Refusal(f'"{typed}" takes a plain number, as in 2d6{typed}3.')
    if digits:
        return Selector(test or "=", int(read_number(digits)))
    if test in ("h", "l"):
        return Selector(test, 1)
    if sides and name in ("!", "!!", "e", "xo") and (not test or typed != name):
        return Selector("=", faces_of(sides)[-1])
    if typed == "r" and not test:
        return Selector("=", 1)
    raise Refusal(f'"{typed}" needs a number, as in 4d6{"cs>=5f" if name == "f" else typed}3.')
