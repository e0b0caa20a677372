"""Replace the names in a roll with a sheet's numbers and with saved rolls, which leaves plain notation."""

import re
from collections.abc import Callable, Mapping

from rules.dice.notation import limits
from rules.dice.notation.grammar import parse, without_labels
from rules.dice.notation.spelling import DASHES
from rules.errors import Refusal
from rules.names import LONGEST, fold

_SIGNS = rf"[-+*/×÷<>=≤≥{DASHES}]"
_NOTATION = r"d ?[\d%@]|df\b|(?:floor|ceil|round) ?\(|(?<!.)r(?:oll)? "
_CANDIDATE = re.compile(
    rf"\[[^\]]*\]|(?P<marked>@\{{?)(?=[^\W\d_])"
    rf"|(?:^(?:\d+ ?[x#])?|{_SIGNS}|[(,;]|: ) ?(?!{_NOTATION})(?=[^\W\d_])",
    re.IGNORECASE,
)
_WORD_END = re.compile(r"(?<=\w)(?![\w'’])")
_ROLL_START = re.compile(r"(?:^|[;,] ?)(?:[^():;]+: ?|\([^()]*\) )?(?:\d+ ?[x#] ?)?$")
_TITLE_END = re.compile(r"[^():;#]*: ?(?:[\w@(]|[-+]d)|[^()]*\)(?: ?\d| [\w@(]| [-+]d20)")
_MORE_SUM = re.compile(rf" ?(?:{_SIGNS} ?[\w@(]|x ?\d|\))")
_ROLL_END = re.compile(r" ?(?:$|[;,])")
_POOL = re.compile(r"(?<![\w)])\(((?: ?[-+]* ?\d+)+) ?\)(?=d[\d%f])", re.IGNORECASE)
# Stands in for a name, to ask the parser whether a number would count there.
_PROBE = "987654"


def may_hold_names(text: str) -> bool:
    return _CANDIDATE.search(text[: limits.LENGTH]) is not None


class Substitution:
    """Replaces the names in a roll, calling `values` only if needed. `used` and `notes` say what was done."""

    def __init__(self, values: Callable[[], Mapping[str, int]], macros: Mapping[str, str]) -> None:
        self._values = values
        self._macros = macros
        self._expanding: list[str] = []
        self.used: dict[str, int] = {}
        self.macros_used: list[str] = []
        self.notes: list[str] = []

    def apply(self, text: str) -> str:
        at = 0
        while len(text) <= limits.LENGTH and (found := _CANDIDATE.search(text, at)):
            at = max(found.end(), found.start() + 1)
            if found[0].startswith("["):
                continue
            before = text[: found.start() if found["marked"] else found.end()]
            if replaced := self._replace(before, text[found.end() :], found["marked"] or ""):
                text, at = before + "".join(replaced), len(before + replaced[0])
        if not self.used:
            return text
        text = _POOL.sub(_pool_size, text)
        if re.search(r"(?<![a-z])\([-+*/ \d]+\)d\d", text, re.IGNORECASE):
            raise Refusal("A number of dice can only be a sum, as in (STR+2)d6.")
        return text

    def _replace(self, before: str, rest: str, mark: str) -> tuple[str, str] | None:
        """Return the notation for the name that starts `rest`, and what follows it, or None for words."""
        if not mark and re.search(r"(?:^|; ?)\(?$", before) and _TITLE_END.match(rest):
            return None
        opens = before.count("(") <= before.count(")") and bool(_ROLL_START.search(before))
        counts = _counts(before)
        if not counts and not opens:
            self._refuse_in_reason(before, rest)
            return None
        macro, after_macro = _longest(rest, [it for it in self._macros if it not in self._expanding], mark)
        name, after = _longest(rest, self._values(), mark)
        if macro and (not name or (len(after_macro), not opens) < (len(after), True)):
            name, after = macro, after_macro
        else:
            macro = ""
        ends = bool(_ROLL_END.match(after) or _MORE_SUM.match(after))
        if not counts and not (name and (ends or before.rstrip().endswith(";")) and "#" not in before):
            return None
        if not mark and self._is_reason(before, name, ends=ends):
            return None
        if not name:
            raise self._unknown(rest)
        if before[-1:].isdigit() or re.match(r" ?\d| d[\d%]", after):
            raise Refusal(
                f"A sign is missing beside {name}. Try d6+{name}, or ({name})d6 for that many dice."
            )
        if macro:
            return self._expand(macro, alone=opens and not _MORE_SUM.match(after)), after
        self.used[name] = self._values()[name]
        return str(self.used[name]), after

    def _is_reason(self, before: str, name: str, *, ends: bool) -> bool:
        """Return whether the word after a sign starts the reason, as in `1d6 - dodge` or `1d6 *ducks*`."""
        sign = re.search(rf" ([-*/{DASHES}]) ?$", before)
        if not sign or before.count("(") > before.count(")"):
            return False
        if name and ends and (sign[1] in "*/" or self.used):
            return False
        if name and ends:
            raise Refusal(
                f"To take {name} off, leave out the spaces: d20-{name}. If it is words, put # first."
            )
        if len(name) > 1:
            self.notes.append(f'"{name}" was read as words, and didn\'t change the roll.')
        return True

    def _refuse_in_reason(self, before: str, rest: str) -> None:
        if not re.search(r"^[^#]*(?:\+ ?| -)$", before):
            return
        if name := _longest(rest, [*self._values(), *self._macros], "")[0]:
            raise Refusal(
                f"{name} is in the reason, so it wouldn't count. Put it with the dice, as in d20+{name} "
                "attack. If it is only words, put # before them."
            )

    def _expand(self, macro: str, *, alone: bool) -> str:
        if len(self.macros_used) >= limits.REPEATS:
            raise Refusal(f"A roll can use {limits.REPEATS} saved rolls at most.")
        self.macros_used.append(macro)
        self._expanding.append(macro)
        text = self.apply(self._macros[macro])
        self._expanding.pop()
        if alone:
            return text
        formula = parse(text)
        bracketed = f"({without_labels(formula.expression)})"
        if formula.next or formula.repeats > 1 or not _counts(f"{bracketed}+"):
            raise Refusal(f"{macro} is {text}, which can't be part of a sum. Roll it by itself.")
        return bracketed

    def _unknown(self, rest: str) -> Refusal:
        word = re.split(r"[^\w']", rest)[0][:LONGEST]
        offers = {"The sheet has": self._values(), "Your saved rolls are": self._macros}
        listed = [f"{title}: {', '.join(names)}." for title, names in offers.items() if names]
        advice = "Put the dice first and any reason after a space, as in 2d6+1 dodge."
        return Refusal(" ".join((f'"{word}" is not dice, a number or a name that I know.', *listed, advice)))


def _longest(text: str, names: Mapping[str, object] | list[str], mark: str) -> tuple[str, str]:
    """Return the longest of the names with which the text starts, if any, and the text after it."""
    folded = {fold(name): name for name in names}
    for end in reversed([each.end() for each in _WORD_END.finditer(text[: LONGEST + 1])]):
        if name := folded.get(fold(text[:end])):
            return name, text[end:].removeprefix("}" if "{" in mark else "")
    return "", text


def _counts(before: str) -> bool:
    """Return whether a number that followed this text would be part of the roll, and not of its reason."""
    if not before.strip("("):
        return True
    try:
        formula = parse(before + _PROBE + ")" * (before.count("(") - before.count(")")))
    except Refusal:
        return before[-1].isdigit() and " " not in before
    while formula.next:
        formula = formula.next
    return _PROBE in formula.expression


def _pool_size(found: re.Match[str]) -> str:
    terms = re.findall(r"([-+]*)(\d+)", found[1].replace(" ", ""))
    size = sum(int(digits) * (-1) ** signs.count("-") for signs, digits in terms)
    if size < 1:
        raise Refusal(f"That comes to {size} dice, so there is nothing to roll.")
    return str(size)
