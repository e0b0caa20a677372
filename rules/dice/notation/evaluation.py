"""Roll a tree. Division is exact, and only the final total is rounded, towards zero."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction

from rules.dice.notation import limits
from rules.dice.notation.modifiers import COMPARISONS, DiceSource, Die, settle
from rules.dice.notation.tree import Formula, Group, Node, Number, Operation, Pool
from rules.errors import Refusal

# How one pool fell: bare faces when it has no modifiers.
Fallen = Sequence[int] | list[Die]
# For each repeat: its total, how its pools fell from left to right, and the value that a test compared.
Repeats = list[tuple[int, list[Fallen], Number]]

_ARITHMETIC: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    **COMPARISONS,
}


def roll_formula(formula: Formula, cup: DiceSource) -> Repeats:
    repeats: Repeats = []
    root = formula.root
    while len(repeats) < formula.repeats:
        fallen: list[Fallen] = []
        if formula.is_test and isinstance(root, Operation):
            tested = evaluate(root.left, cup, fallen)
            passes = calculate(tested, root.sign, evaluate(root.right, cup, fallen))
            repeats.append((int(passes), fallen, tested))
        else:
            total = int(evaluate(root, cup, fallen))
            repeats.append((total, fallen, total))
    return repeats


def evaluate(node: Node, cup: DiceSource, fallen: list[Fallen]) -> Number:
    if isinstance(node, Pool):
        faces = cup.throw(node.count, node.sides)
        if not node.modifiers:
            fallen.append(faces)
            return sum(faces)
        fallen.append(dice := [Die(face) for face in faces])
        return settle(dice, node.modifiers, cup, node.sides)
    if isinstance(node, Operation):
        return calculate(evaluate(node.left, cup, fallen), node.sign, evaluate(node.right, cup, fallen))
    if isinstance(node, Group):
        fallen.append(dice := [Die(evaluate(member, cup, fallen)) for member in node.members])
        return settle(dice, node.modifiers, cup)
    return node


def calculate(left: Number, sign: str, right: Number) -> Number:
    try:
        result = _ARITHMETIC[sign](left, right)
    except ZeroDivisionError:
        raise Refusal("That roll can divide by zero. Divide by something else, as in 2d6/2.") from None
    if not -limits.NUMBER <= result <= limits.NUMBER or result.denominator > limits.NUMBER:
        raise Refusal(f"That sum has too many digits: the limit is {limits.NUMBER:,}. Try 1d6*100.")
    return int(result) if isinstance(result, bool) else result
