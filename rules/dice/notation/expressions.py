"""Read the dice and arithmetic of one roll.

expression = sum [" " number ("+" | "-")]
sum        = operand {sign operand}
operand    = ("+" | "-") operand | (dice | number | brackets) {"[" label "]"}
dice       = [count] "d" (sides | "%" | "F") {modifier} | [count] "½d6"
brackets   = ["floor" | "ceil" | "round"] "(" sum {"," sum} ")" {modifier}
"""

import re
from fractions import Fraction

from rules.dice.notation import limits
from rules.dice.notation.evaluation import evaluate
from rules.dice.notation.modifiers import DiceSource
from rules.dice.notation.reasons import note_on
from rules.dice.notation.spelling import DASHES, FLAGS, MODIFIERS, SIGNS, read_modifiers, read_number
from rules.dice.notation.tree import FATE, Group, Node, Operation, Pool, counts_successes
from rules.errors import Refusal

_BINDING = dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), 0) | {"+": 1, "-": 1}
_BINDING |= dict.fromkeys(("*", "/", "//", "%"), 2)

# `2 d6` is two dice, but in `1d6+2 d3 juves` the 2 clings to its sign and the rest is a reason.
_COUNT = rf"\d*|(?<![-+*/{DASHES}])\d+ (?=d ?[\d%]|df\b)"
_OPERAND = re.compile(
    rf" ?(?:(?P<count>{_COUNT})d(?:(?P<sides>f| ?\d+| ?%)(?P<modifiers>{MODIFIERS})|(?![a-z]))"
    r"|(?P<half>\d* ?½|(?:\d+ )?1/2|\d*\.5) ?d(?P<halved>\d+)"
    rf"|(?P<number>\d*\.\d+|\d+)|(?P<mark>[-+({{{DASHES}]|(?:floor|ceil|round) ?\())",
    FLAGS,
)
_SIGN = re.compile(rf" ?(//|[=!<>]=|[-+*/%<>×÷≥≤{DASHES}]|x(?= ?[\d(]))", FLAGS)
_COMMA = re.compile(r" ?,")
_CLOSE = re.compile(rf" ?(, ?)?[)}}]({MODIFIERS})", FLAGS)
_AFTER_COUNT = re.compile(rf" ?[)}}]d(?P<sides>\d+|%|f\b)(?P<modifiers>{MODIFIERS})", FLAGS)
LABEL = re.compile(r" ?(\[[^\]]*\])")
_SUM_AHEAD = re.compile(rf"[-+ {DASHES}]*(?:$|[\d({{½]|\.\d|d(?![a-z])|df\b|(?:floor|ceil|round) ?\()", FLAGS)
_COMPARED = re.compile(r" ?([<>]=?|[≥≤=]) ?(\d+)(?![\d.d])( ?f[<>]?=?\d+)?", FLAGS)
_TARGET = re.compile(r" (\d+)([-+])(?=$|[,;]| (?![\d(]|d[\d%]))", FLAGS)
_LOOSE_DROP = re.compile(r" d(\d+)", FLAGS)
_LEADING_SIGN = re.compile(r"[-+]d(20\b|(?<=\+d)[\d%]+)", FLAGS)
_COMMON_SIDES = (3, 4, 6, 8, 10, 12, 20)


class ExpressionParser:
    """Reads from `at` in the text, and builds the layout and the notes as it goes."""

    def __init__(self, text: str, at: int) -> None:
        self.text = text
        self.at = at
        self.end = len(text)
        self.dice = 0
        # Each pool, with the place of its spelling in the layout.
        self.pools: list[tuple[Pool, int]] = []
        self.layout: list[str | None] = []
        self.notes: list[str] = []

    def expression(self) -> Node:
        side = self.leading_advantage() if self.text[self.at] in "+-" else None
        root = self.sum(0, 0)
        if side and self.roll_twice(side):
            self.notes.append(f"Read as: {'advantage' if side == 'adv' else 'disadvantage'}.")
        if self.at < self.end and (found := _TARGET.match(self.text, self.at)):
            return self.target(root, found)
        return root

    def leading_advantage(self) -> str | None:
        """Read a leading `+d20` as advantage and `-d20` as disadvantage, as Dice Maiden writes them."""
        if not (found := _LEADING_SIGN.match(self.text, self.at)):
            return None
        if found[1] != "20":
            raise Refusal(f"Leave out the plus sign. For the better of two dice, try 2d{found[1][:7]}kh1.")
        self.at += 1
        return "adv" if found[0][0] == "+" else "dis"

    def roll_twice(self, side: str) -> bool:
        """Roll the first or only d20 with advantage or disadvantage, and return whether there is one."""
        twenties = [(pool, place) for pool, place in self.pools if (pool.count, pool.sides) == (1, 20)]
        if not twenties or (len(twenties) > 1 and twenties[0] != self.pools[0]):
            return False
        pool, place = twenties[0]
        keep = "kh1" if side == "adv" else "kl1"
        pool.count, pool.modifiers = 2, read_modifiers(keep, 20)[0] + pool.modifiers
        self.layout[place] = f"2d20{keep}{str(self.layout[place]).partition('d20')[2]}"
        return True

    def target(self, root: Node, found: re.Match[str]) -> Node:
        """Read a target number: `5d6 4+` counts dice, while `2d6 7+` and `3d6 11-` test the total."""
        self.at = found.end()
        number, sign = read_number(found[1]), ">=" if found[2] == "+" else "<="
        countable = isinstance(root, Pool) and root.count > 1 and not counts_successes(root.modifiers)
        if countable and sign == ">=" and number <= self.pools[-1][0].faces[-1]:
            self.count_successes(f"cs>={number}")
            return root
        self.layout += f" {sign} ", f"{number}"
        return Operation(root, sign, number)

    def sum(self, binding: int, depth: int) -> Node:
        """Read operands for as long as the signs between them bind at least this tightly."""
        left = self.operand(depth)
        while self.at < self.end and (found := _SIGN.match(self.text, self.at)):
            sign = SIGNS.get(found[1], found[1])
            if _BINDING[sign] < binding or (sign != "+" and self.starts_reason(found)):
                break
            self.at = found.end()
            self.layout.append(f" {sign} ")
            left = Operation(left, sign, self.sum(_BINDING[sign] + 1, depth))
        return left

    def starts_reason(self, found: re.Match[str]) -> bool:
        """Return whether a sign starts the reason, as in `1d6 - dodge` or `1d6 *ducks*`, and not a sum."""
        if found[1] in "xX" and None not in self.layout:
            return True
        return found[0][0] == " " and not _SUM_AHEAD.match(self.text, found.end())

    def operand(self, depth: int) -> Node:
        if depth > limits.NESTING:
            raise Refusal(f"Brackets and signs can nest {limits.NESTING} deep at most. Try (1d6+1)*2.")
        if not (found := _OPERAND.match(self.text, self.at)):
            raise self.stuck("Dice or a number should go there, as in 2d6+1.")
        self.at = found.end()
        count, sides, modifiers, half, halved, digits, mark = found.groups()
        node: Node
        if digits:
            node = read_number(digits)
            self.layout.append(digits)
        elif half:
            node = self.half_dice(half, halved)
        elif not mark:
            node = self.pool(int(count or 1), sides, modifiers)
        elif mark[-1] in "({":
            node = self.brackets(mark.lower().replace(" ", ""), depth + 1)
        else:
            sign = SIGNS.get(mark, mark)
            self.layout.append(sign)
            return Operation(0, sign, self.operand(depth + 1))
        if self.at == self.end or self.text[self.at] in "+-":
            return node
        while label := LABEL.match(self.text, self.at):
            if len(label[1]) - 2 > limits.LABEL_LENGTH:
                raise Refusal(f"A label can have {limits.LABEL_LENGTH} characters at most. Try 1d6[fire].")
            self.at = label.end()
            self.layout.append(f" {label[1]}")
            if note := note_on(label[1][1:-1]):
                self.notes.append(note)
        if (
            sides
            and isinstance(node, Pool)
            and node.count > 1
            and (compared := _COMPARED.match(self.text, self.at))
        ):
            self.count_if_meant(node, compared)
        return node

    def pool(self, count: int, size: str | None, modifiers: str) -> Pool:
        if size is None:
            raise Refusal('The number of sides is missing after the "d". Try 1d6.')
        if size[-1] in "%fF":
            sides, size = (100, "%") if size[-1] == "%" else (FATE, "F")
        elif 1 <= (sides := int(size)) <= limits.SIDES:
            size = size.lstrip()
        else:
            raise Refusal(f"A die can have from 1 to {limits.SIDES:,} sides. Try 1d6.")
        pool = self.add_pool(Pool(count, sides), f"{count}d{size}")
        if modifiers:
            self.modify(pool, self.without_stray_die(count, modifiers) if " " in modifiers else modifiers)
        return pool

    def add_pool(self, pool: Pool, spelling: str) -> Pool:
        self.dice += pool.count
        self.pools.append((pool, len(self.layout)))
        self.layout += spelling, None
        return pool

    def modify(self, pool: Pool, text: str) -> None:
        modifiers, spelling, readings = read_modifiers(text, pool.sides)
        if readings or "d" in spelling:
            action, ((test, number), *_) = modifiers[0]
            most = pool.count - 1 if action == "drop" else pool.count
            if (action, test) in (("keep", "h"), ("drop", "l")) and number > most:
                raise Refusal(
                    f"There are too few dice to {action} {number}. To choose by face, try 4d6{action[0]}=6."
                )
        pool.modifiers += modifiers
        place = self.pools[-1][1]
        self.layout[place] = f"{self.layout[place]}{spelling}"
        if readings:
            self.notes.append(f"Read as: {', '.join(readings)}.")
        elif pool.count == 1 and "cs" in spelling:
            self.notes.append("Read as: count successes.")

    def without_stray_die(self, count: int, modifiers: str) -> str:
        """Return the modifiers without a last `d3` that starts the reason, as in `2d6 d3 juves`.

        `4d6 d1` drops a die. `4d6 d3 juves` could mean either, and is refused.
        """
        if not (drop := _LOOSE_DROP.search(modifiers)):
            return modifiers
        if int(drop[1]) >= count:
            self.at -= len(modifiers) - drop.start()
            return modifiers[: drop.start()]
        if int(drop[1]) in _COMMON_SIDES and re.match(" [a-z]", self.text[self.at :], FLAGS):
            raise Refusal(
                f'"d{drop[1]}" could be a die or a drop. If it is only words, put # before it. '
                f"To drop the lowest, try {count}d6dl{drop[1]}."
            )
        return modifiers

    def count_if_meant(self, pool: Pool, found: re.Match[str]) -> None:
        """Read `5d6>=4` as a count of dice, since nobody would test a total that is all but certain."""
        sign, target, failures = SIGNS.get(found[1], found[1]), int(found[2]), found[3] or ""
        summed = any(action in ("keep", "drop") for action, _ in pool.modifiers)
        mixed = not all(counts_successes(other.modifiers) for other, _ in self.pools[:-1])
        if not 0 < target <= pool.faces[-1]:
            return
        if summed or mixed or counts_successes(pool.modifiers):
            return
        dice = self.layout[self.pools[-1][1]]
        enough = 3 if sign[0] == ">" else 4
        lowest = pool.count if sign == "<=" else pool.count + 1
        if pool.count < enough and target >= lowest and sign != "=" and not failures:
            if sign[0] == ">":
                self.notes.append(f"Read as: a test of the total. {dice}cs{sign}{target} counts the dice.")
            return
        if failures and sign in "<>":  # Only Roll20 writes this, and there the number itself is included.
            sign += "="
            failures = re.sub(r"([<>])=?", r"\1=", failures)
        elif sign in "<>":
            raise Refusal(
                f"Rollers disagree on what that means. To test the total, type ({dice}){sign}{target}. "
                f"To count dice, try {dice}cs{sign}={target} or {dice}cs{sign}{target}."
            )
        self.at = found.end()
        self.count_successes(f"cs{sign}{target}{failures}")
        self.notes.append(f"Read as: count the dice that are {sign} {target}.")

    def count_successes(self, text: str) -> None:
        self.modify(self.pools[-1][0], text)

    def half_dice(self, half: str, sides: str) -> Node:
        """Read a number of dice that ends in a half. Half a D6 is a D3, as in Hero System."""
        if sides != "6":
            raise Refusal(f"Only a D6 has a half die. To halve a roll, try 1d{sides[:6]}/2.")
        whole = int(re.sub(r" ?(½|1/2|\.5)$", "", half) or 0)
        if not whole:
            return self.add_pool(Pool(1, 3), "1d3")
        self.layout.append("(")
        dice = self.add_pool(Pool(whole, 6), f"{whole}d6")
        self.layout.append(" + ")
        node = Operation(dice, "+", self.add_pool(Pool(1, 3), "1d3"))
        self.layout.append(")")
        return node

    def brackets(self, opening: str, depth: int) -> Node:
        start, pools_before = len(self.layout), len(self.pools)
        self.layout.append(opening.replace("{", "("))
        members = [self.sum(0, depth)]
        while not (close := _CLOSE.match(self.text, self.at)):
            if not (comma := _COMMA.match(self.text, self.at)):
                raise self.stuck("A closing bracket should go there, as in (1d6+1)*2.")
            self.at = comma.end()
            self.layout.append(", ")
            members.append(self.sum(0, depth))
        if len(members) == 1 and (dice := _AFTER_COUNT.match(self.text, self.at)):
            if len(self.pools) > pools_before or opening != "(":
                raise Refusal("A number of dice can't itself be rolled. Roll it first, then try 3d6.")
            del self.layout[start:]
            return self.counted_pool(members[0], dice)
        self.at = close.end()
        text = self.without_stray_die(len(members), close[2]) if " " in close[2] else close[2]
        modifiers, spelling, readings = read_modifiers(text, 0) if text else ((), "", ())
        self.layout.append(f"){spelling}")
        if readings:
            self.notes.append(f"Read as: {', '.join(readings)}.")
        if any(modifier.action not in ("keep", "drop", "count", "subtract") for modifier in modifiers):
            raise Refusal("Brackets can only keep, drop or count, as in (1d6, 1d8)kh1.")
        alone = len(members) == 1 and not close[1]
        inner = members[0]
        if len(opening) > 1:
            if modifiers or not alone:
                raise Refusal(f"{opening[:-1]} takes one sum, as in {opening}1d6/2).")
            return _rounded(opening[:-1], inner)
        if opening == "{" and (
            _COMPARED.match(self.text, self.at) or (alone and modifiers and not isinstance(inner, Pool))
        ):
            raise Refusal("Braces here hold whole rolls, and not their dice one by one. Try {1d6, 1d8}kh1.")
        if alone and readings and not isinstance(inner, Pool | Group):
            raise Refusal("Put the modifier straight after the dice, as in 4d6kh3+1.")
        if alone and not modifiers:
            return inner
        if alone and isinstance(inner, Pool | Group) and not counts_successes(inner.modifiers):
            inner.modifiers += modifiers  # (4d6)kh3 is 4d6kh3.
            return inner
        self.layout.append(None)
        return Group(members, modifiers)

    def counted_pool(self, count: Node, dice: re.Match[str]) -> Pool:
        """Return a pool whose number of dice is worked out, as in `(3+2)d6`."""
        number = evaluate(count, DiceSource(lambda count, sides: ()), [])
        if number < 0 or number.denominator != 1:
            raise Refusal(f"{number} is not a number of dice. Try (3+2)d6.")
        self.at = dice.end()
        return self.pool(int(number), dice["sides"], dice["modifiers"])

    def stuck(self, advice: str) -> Refusal:
        rest = self.text[self.at :].strip()
        cause = f'I can\'t read the roll from "{rest[:20]}".' if rest else "The roll ends too soon."
        return Refusal(f"{cause} {advice}")


def _rounded(how: str, node: Node) -> Node:
    if how == "ceil":
        return Operation(0, "-", Operation(Operation(0, "-", node), "//", 1))
    return Operation(Operation(node, "+", Fraction(1, 2)) if how == "round" else node, "//", 1)
