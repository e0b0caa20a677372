"""Read a roll.

roll      = [count ("x" | "#")] sum [reason]
sum       = operand {sign operand}
operand   = ("+" | "-") operand | (dice | number | brackets) {"[" label "]"}
dice      = [count] "d" (sides | "%") {modifier}
brackets  = "(" sum {"," sum} ")" {modifier}
"""

import re
from functools import lru_cache

from rules.dice.notation import limits
from rules.dice.notation.spelling import DASHES, FLAGS, MODIFIERS, SIGNS, read_modifiers, read_number
from rules.dice.notation.tree import Formula, Group, Node, Operation, Pool, counts_successes
from rules.errors import Refusal

_BINDING = dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), 0) | {"+": 1, "-": 1}
_BINDING |= dict.fromkeys(("*", "/", "//", "%"), 2)

_REPEATS = re.compile(r"(\d+) ?[x#] ?", FLAGS)
# `2 d6` is two dice, but in `1d6+2 d3 juves` the 2 clings to its sign and the rest is a reason.
_COUNT = rf"\d*|(?<![-+*/{DASHES}])\d+ (?=d ?[\d%])"
_OPERAND = re.compile(
    rf" ?(?:(?P<count>{_COUNT})d(?: ?(?P<sides>\d+|%)(?P<modifiers>{MODIFIERS})|(?![a-z]))"
    rf"|(?P<number>\d*\.\d+|\d+)|(?P<mark>[-+({DASHES}]))",
    FLAGS,
)
_SIGN = re.compile(rf" ?(//|[=!<>]=|[-+*/%<>×÷≥≤{DASHES}]|x(?= ?[\d(]))", FLAGS)
_COMMA = re.compile(r" ?,")
_CLOSE = re.compile(rf" ?(, ?)?\)({MODIFIERS})", FLAGS)
_LABEL = re.compile(r" ?(\[[^\]]*\])")
_SUM_AHEAD = re.compile(rf"[-+ {DASHES}]*(?:$|[\d(]|\.\d|d(?![a-z]))", FLAGS)
_REASON = re.compile(rf"(?:$| |[,.:;](?!\d)|#)(?: ?[-,:;#{DASHES}] )? ?(.*)")
_ADVANTAGE = re.compile(r"(?:^| )(adv|dis)(?= |$)", FLAGS)


def parse(text: str) -> Formula:
    if len(text) > limits.LENGTH:
        raise Refusal(f"That roll is too long: the limit is {limits.LENGTH} characters. Try 2d6+1 dodge.")
    return read_formula(text)


@lru_cache(maxsize=1024)
def read_formula(text: str) -> Formula:
    return _Parser(" ".join(text.split())).formula()


def without_labels(expression: str) -> str:
    """A space stays after `!`, which would otherwise take a following `>4` as its selector."""
    return _LABEL.sub(lambda label: " " * (expression[label.start() - 1] == "!"), expression).strip()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.dice = 0
        self.leaves: list[Node] = []
        self.layout: list[str | None] = []

    def formula(self) -> Formula:
        if not self.text:
            raise Refusal("There is nothing to roll. Give some dice, such as 2d6+1.")
        repeats = self.repeats()
        root = self.sum(0, 0)
        if self.dice * repeats > limits.DICE:
            raise Refusal(f"That is too many dice: the limit is {limits.DICE:,} in one roll. Try 100d6.")
        expression, reason = self.text[: self.at], self.reason()
        if reason and (word := _ADVANTAGE.search(reason)) and self.roll_twice(word[1].lower()):
            expression += f" {word[1]}"
            reason = (reason[: word.start()] + reason[word.end() :]).strip()
        return Formula(root, repeats, self.layout, expression, reason)

    def repeats(self) -> int:
        if not (found := _REPEATS.match(self.text)):
            return 1
        if not 1 <= int(found[1]) <= limits.REPEATS:
            raise Refusal(f"A roll can repeat from 1 to {limits.REPEATS} times, as in 6x 4d6kh3.")
        self.at = found.end()
        return int(found[1])

    def reason(self) -> str:
        if self.at == len(self.text):
            return ""
        found = _REASON.match(self.text, self.at)
        if not found or found[1].startswith(")"):
            raise self.stuck("Try 4d6kh3+1, with a space before any reason.")
        if found[1] and None not in self.layout:
            raise Refusal("That roll has no dice. Put them first, as in 2d6+1 dodge.")
        return found[1]

    def roll_twice(self, word: str) -> bool:
        """Advantage and disadvantage only apply to a roll that starts with 1d20."""
        first = self.leaves[0]
        if not isinstance(first, Pool) or (first.count, first.sides) != (1, 20):
            return False
        keep = "kh1" if word == "adv" else "kl1"
        first.count, first.modifiers = 2, read_modifiers(keep, 20) + first.modifiers
        place = self.layout.index(None) - 1
        self.layout[place] = f"2d20{keep}{str(self.layout[place]).partition('d20')[2]}"
        return True

    def sum(self, binding: int, depth: int) -> Node:
        """Read operands for as long as the signs between them bind at least this tightly."""
        left = self.operand(depth)
        while found := _SIGN.match(self.text, self.at):
            sign = SIGNS.get(found[1], found[1])
            if _BINDING[sign] < binding or self.starts_reason(found, sign):
                break
            self.at = found.end()
            self.layout.append(f" {sign} ")
            left = Operation(left, sign, self.sum(_BINDING[sign] + 1, depth))
        return left

    def starts_reason(self, found: re.Match[str], sign: str) -> bool:
        """`1d6 - dodge` and `1d6 *ducks*` have reasons, but `1d6 + dodge` lacks a number."""
        if found[1] in "xX" and None not in self.layout:
            return True
        return sign != "+" and found[0][0] == " " and not _SUM_AHEAD.match(self.text, found.end())

    def operand(self, depth: int) -> Node:
        if depth > limits.NESTING:
            raise Refusal(f"Brackets and signs can nest {limits.NESTING} deep at most. Try (1d6+1)*2.")
        if not (found := _OPERAND.match(self.text, self.at)):
            raise self.stuck("Dice or a number should go there, as in 2d6+1.")
        self.at = found.end()
        count, sides, modifiers, digits, mark = found.groups()
        node: Node
        if mark == "(":
            node = self.brackets(depth + 1)
        elif mark:
            sign = SIGNS.get(mark, mark)
            self.layout.append(sign)
            return Operation(0, sign, self.operand(depth + 1))
        elif digits:
            node = read_number(digits)
            self.leaves.append(node)
            self.layout.append(digits)
        else:
            node = self.pool(int(count or 1), sides, modifiers)
        while label := _LABEL.match(self.text, self.at):
            if len(label[1]) - 2 > limits.LABEL_LENGTH:
                raise Refusal(f"A label can have {limits.LABEL_LENGTH} characters at most. Try 1d6[fire].")
            self.at = label.end()
            self.layout.append(f" {label[1]}")
        return node

    def pool(self, count: int, size: str | None, modifiers: str) -> Pool:
        if size is None:
            raise Refusal('The number of sides is missing after the "d". Try 1d6.')
        sides = 100 if size == "%" else int(size)
        if not 1 <= sides <= limits.SIDES:
            raise Refusal(f"A die can have from 1 to {limits.SIDES:,} sides. Try 1d6.")
        pool = Pool(count, sides, read_modifiers(modifiers, sides) if modifiers else ())
        self.dice += count
        self.leaves.append(pool)
        self.layout += f"{count}d{size if size == '%' else sides}{modifiers.lower()}", None
        return pool

    def brackets(self, depth: int) -> Node:
        self.layout.append("(")
        members = [self.sum(0, depth)]
        while not (close := _CLOSE.match(self.text, self.at)):
            if not (comma := _COMMA.match(self.text, self.at)):
                raise self.stuck("A closing bracket should go there, as in (1d6+1)*2.")
            self.at = comma.end()
            self.layout.append(", ")
            members.append(self.sum(0, depth))
        self.at = close.end()
        self.layout.append(f"){close[2].lower()}")
        modifiers = read_modifiers(close[2], 0)
        if any(modifier.action not in ("keep", "drop", "count") for modifier in modifiers):
            raise Refusal("Brackets can only keep, drop or count, as in (1d6, 1d8)kh1.")
        if len(members) == 1 and not close[1]:
            inner = members[0]
            if not modifiers:
                return inner
            if isinstance(inner, Pool | Group) and not counts_successes(inner.modifiers):
                inner.modifiers += modifiers  # (4d6)kh3 is 4d6kh3.
                return inner
        self.layout.append(None)
        return Group(members, modifiers)

    def stuck(self, advice: str) -> Refusal:
        rest = self.text[self.at :].strip()
        cause = f'I can\'t read the roll from "{rest[:20]}".' if rest else "The roll ends too soon."
        return Refusal(f"{cause} {advice}")
