"""Read what was typed as one or more rolls, each with its reason.

text   = roll {(";" | ",") roll}
roll   = [title] [count ("x" | "#" | " ")] expression [reason]
title  = "(" words ")" | "[" words "]" | words ":"

A roll means what its typist meant, or is refused with the spelling to use.
"""

import re
from functools import lru_cache

from rules.dice.notation import limits
from rules.dice.notation.expressions import LABEL, ExpressionParser
from rules.dice.notation.modifiers import COMPARISONS
from rules.dice.notation.reasons import note_on, refuse_notation
from rules.dice.notation.spelling import DASHES, FLAGS
from rules.dice.notation.tree import Formula, Operation
from rules.errors import Refusal

_DICE = r"d(?: ?[\d%]|f\b)"
_COMMAND = re.compile(r"[/!]?r(?:oll)? |(?=\[\[(.*)\]\]$)", FLAGS)
_WORDS = rf"(?!{_DICE}|floor|ceil|round ?\()[^-+\d(){{\[\].½ {DASHES}][^():\[\]]*"
_TITLE = rf"(?:\(({_WORDS})\)|\[([^\]]*)\]|({_WORDS}):) ?"
_OPENING = re.compile(rf"(?!\d+d)(?:{_TITLE})?(?:(\d+)(?: ?[x#] ?| (?=\d+d)))?", FLAGS)
_NEXT_ROLL = re.compile(rf" ?([;,]) ?(?=(?:{_TITLE})?[-+(){{\d½/x#* ]*{_DICE})", FLAGS)
_REASON = re.compile(rf"(?:$| |[,.:;](?!\d)|(?=#))(?:[-,:;{DASHES}] (?!\d+$))? ?(#|!(?=.))? ?(.*)")
_LOOSE_TIMES = re.compile(r"(.+) x(\d+)", FLAGS)
_ADVANTAGE = re.compile(
    r"(?:^| )(adv|dis)(?= |$)"
    r"|(?:^|(?:^| )(?:with|at|w/) | ?\()(adv|dis)(?:antage|advantage)?(?:\)|,|(?= |$))",
    FLAGS,
)


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    if len(text) > limits.LENGTH:
        raise Refusal(f"That roll is too long: the limit is {limits.LENGTH} characters. Try 2d6+1 dodge.")
    text = " ".join(text.split())
    if not text[:1].isdigit() and (command := _COMMAND.match(text)):
        text = command[1] or text[command.end() :]
    first, rest = _read_roll(text)
    last, count = first, 1
    while rest:
        if (count := count + 1) > limits.REPEATS:
            raise Refusal(f"There can be {limits.REPEATS} rolls at once at most. Try 1d20; 2d6.")
        last.next, rest = _read_roll(rest)
        last = last.next
    return first


def without_labels(expression: str) -> str:
    # A space stays after `!`, which would otherwise take a following `>4` as its selector.
    return LABEL.sub(lambda label: " " if expression[label.start() - 1] == "!" else "", expression).strip()


def _read_roll(text: str) -> tuple[Formula, str]:
    """Return the first roll in the text, and the text of those after it."""
    start, dice_start, repeats, title = 0, 0, 1, ""
    if opening := _OPENING.match(text):
        dice_start = opening.end()
        start = opening.start(4) if opening[4] else dice_start
        if dice_start == len(text):
            raise Refusal("There is nothing to roll. Give some dice, such as 2d6+1.")
        title, repeats = (opening[1] or opening[2] or opening[3] or "").strip(), int(opening[4] or 1)
        if not 1 <= repeats <= limits.REPEATS:
            raise Refusal(f"A roll can repeat from 1 to {limits.REPEATS} times, as in 6x 4d6kh3.")
    parser = ExpressionParser(text, dice_start)
    root = parser.expression()
    if parser.dice * repeats > limits.DICE:
        raise Refusal(f"That is too many dice: the limit is {limits.DICE:,} in one roll. Try 100d6.")
    is_test = type(root) is Operation and root.sign in COMPARISONS
    formula = Formula(root, repeats, parser.layout, text[start : parser.at], "", parser.notes, is_test)
    if start == dice_start and " x" in formula.expression.lower():
        _refuse_loose_times(without_labels(formula.expression))
    rest = _read_reason(parser, formula) if parser.at < parser.end else ""
    if title:
        formula.reason = f"{title}, {formula.reason}" if formula.reason else title
    if formula.reason and (note := note_on(title) or note_on(formula.reason)):
        formula.notes.append(note)
    return formula, rest


def _refuse_loose_times(expression: str) -> None:
    """Refuse `4d6kh3 x6`, which could mean six rolls or one roll times six."""
    if found := _LOOSE_TIMES.fullmatch(expression):
        dice, times = found[1], int(found[2])
        product = f"{dice}*{times}" if dice.isalnum() else f"({dice})*{times}"
        repeat = f"For separate rolls, try {min(max(times, 1), limits.REPEATS)}x {dice}."
        raise Refusal(
            f'"x{times}" could repeat the roll or multiply it. {repeat} To multiply, try {product}.'
        )


def _read_reason(parser: ExpressionParser, formula: Formula) -> str:
    """Set the formula's reason from the text after its dice, and return the text of any further rolls."""
    text, rest = parser.text[parser.at :], ""
    for split in _NEXT_ROLL.finditer(text):
        if split[1] == ";" or not {"#", "!"} & set(text[: split.start()]):
            text, rest = text[: split.start()], text[split.end() :]
            break
    found = _REASON.match(text)
    if not found or found[2].startswith((")", "}")):
        raise parser.stuck("Try 4d6kh3+1, with a space before any reason.")
    marked, reason = found.groups()
    if (reason or rest) and None not in formula.layout:
        raise Refusal("That roll has no dice. Put them first, as in 2d6+1 dodge.")
    if not marked:
        dice = formula.expression
        if (word := _ADVANTAGE.search(reason)) and parser.roll_twice(side := (word[1] or word[2]).lower()):
            formula.expression += f" {side}"
            dice = "".join(filter(None, formula.layout))  # Nothing can be added after the word itself.
            reason = (reason[: word.start()] + reason[word.end() :]).strip()
        refuse_notation(reason.partition("#")[0], without_labels(dice))
    formula.reason = reason.removeprefix("#").strip()
    return rest
