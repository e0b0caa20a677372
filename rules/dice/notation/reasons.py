"""Find notation in a roll's reason, so that none is passed over in silence."""

import re

from rules.dice.notation.spelling import DASHES, FLAGS
from rules.errors import Refusal

_DICE = r"(?<![a-z\d])[\d½]*d(?:\d+|%|f\b)"
_MINUS = rf"[-{DASHES}]"
# Almost surely meant to count.
_CERTAIN = re.compile(
    rf"{_DICE}\w*"
    rf"|\+ ?\d+|(?<![a-z\d]){_MINUS}(?:\d+| \d+$)|(?<![a-z\d*])[*×÷/] ?\d+"
    r"|\b(?:(?:k[hlm]?|d[hl]|p[hl]|r[roa]|i[er]|xo|cs|min?|max?)(?:[<>]?=|[<>])?\d+|k[hl]|adv|dis)\b"
    r"|\b(?:dis)?advantage\b|\b(?:plus|minus|times) \d+"
    r"|\b(?:keep|drop)(?: the)? (?:high(?:est)?|low(?:est)?|best|worst|\d+)\b|\bre-?roll(?:ing)? (?:\d+|ones)"
    r"|^(?:exploding|explodes?|!+|[-+(]?\d+\)?|[a-z]{1,2}\d+)$",
    FLAGS,
)
# As likely to be prose: "wound on T4", "3 juves", "R2-D2".
_POSSIBLE = re.compile(
    rf"\b\d+\+|{_MINUS} ?\d+|[<>≤≥=]=? ?\d+|\b(?:[befprstx]|tl|rg|cf)[<>=]*\d+\b|^\(?\d+\b(?! ?m\b)", FLAGS
)
# "d3 juves" counts juves, and R2-D2 is a name.
_PROSE = re.compile(r"^d\d+(?= [a-z]{3})|(?<=\w-)d\d+", FLAGS)
# Most reasons have none of these, and need no closer look.
_HINT = re.compile(r"[\d%!]|adv|dis|df|k[hl]|keep|drop|roll|explod", FLAGS)


def note_on(text: str) -> str | None:
    """Return a note that names the notation in a reason or label, if it holds any."""
    if not _HINT.search(text) or not (found := _CERTAIN.search(text) or _POSSIBLE.search(text)):
        return None
    return f'"{found[0].strip()[:20]}" was read as words, and didn\'t change the roll.'


def refuse_notation(reason: str, expression: str) -> None:
    """Refuse a reason that holds what was surely meant to be part of the roll."""
    if _HINT.search(reason) and (found := _CERTAIN.search(_PROSE.sub("", reason))):
        stray = found[0].strip()[:20]
        raise Refusal(
            f'"{stray}" is in the reason, so it wouldn\'t count. If it is only words, put # before them. '
            + _advice(stray, expression)
        )


def _advice(stray: str, expression: str) -> str:
    if re.fullmatch(r"adv(antage)?|dis(advantage)?", stray, FLAGS):
        keep = "kh1" if stray[0] in "aA" else "kl1"
        return f"To roll twice and take one, try 1d20+5 {stray[:3]} or ({expression}, {expression}){keep}."
    if re.fullmatch(_DICE, stray, FLAGS):
        return f"To roll it too, try {expression}+{stray} or {expression}; {stray}."
    if number := re.fullmatch(r"([-+*/])? ?(\d+)", stray):
        return f"If not, put it with the dice, as in {expression}{number[1] or '+'}{number[2]}."
    return "If not, put it straight after the dice, as in 4d6kh3+1."
