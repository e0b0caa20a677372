"""The text of one cell: blanks, numbers, lists, and the guard against formulas."""

import re
from functools import lru_cache

from rules.errors import Refusal
from rules.names import fold, tidy

# A cell can be very long, and only this much of it is looked up as a name.
LONGEST_NAME = 100

# Wherever a spreadsheet might start a cell, since in some countries it splits a CSV at semicolons.
_STARTS_FORMULA = r"""(?=[\s"']*[=+\-@＝＋－＠])"""
_GUARD = re.compile(rf"(^|[;,\t]){_STARTS_FORMULA}")
_UNGUARD = re.compile(rf"(^|[;,\t])'{_STARTS_FORMULA}")

MONEY = r"(?:credits?|creds?|crs?|c|¢|pts?|points|gc)\.?"
_NUMBER = re.compile(
    r"[+¢$£€]? ?([0-9]{1,7}|[0-9]{1,3}(?:[, '][0-9]{3}){1,2})(?:[.,]0{1,2})?"
    rf""" ?(?:"|''|′′|in|m|xp|exp|{MONEY})?"""
)
_EXPONENT = re.compile(r"[0-9](\.[0-9]+)?e\+?0?[0-9]")
_ANNOTATED = re.compile(r"(.+?) ?(?:[(\[].*|\*+|/ ?[0-9]+)")
_SUM = re.compile(r"([0-9]{1,4}) ?(\+ ?[0-9]{1,4}|- ?[0-9])")
_BETWEEN = re.compile(r"\n|(?:[,;|•]|(?<=[a-z)]{3})(?<!hvy)\. )(?![^()]{0,80}\))")


def guard(text: str) -> str:
    """Keep text from becoming a formula, with the apostrophe that spreadsheets know."""
    return _GUARD.sub(r"\1'", text)


def unguard(text: str) -> str:
    return _UNGUARD.sub(r"\1", text)


@lru_cache(maxsize=4096)
def squash(text: str) -> str:
    """Return only the letters and digits, in lower case."""
    return "".join(filter(str.isalnum, fold(text)))


def words_in(listed: str) -> set[str]:
    return {squash(word) for word in listed.split(",")}


def is_blank(text: str) -> bool:
    return fold(text.strip()[:LONGEST_NAME]) in ("", "-", "--", "---", "none", "n/a", "na", "nil", "null")


def quoted(text: str) -> str:
    return f'"{tidy(text[:40])}…"' if len(text) > 40 else f'"{tidy(text)}"'


def plain_number(text: str) -> int | None:
    """Return the number, if the text holds nothing else but its unit."""
    typed = fold(text[:LONGEST_NAME])
    found = _NUMBER.fullmatch(f"{float(typed):.10g}" if _EXPONENT.fullmatch(typed) else typed)
    return int(re.sub(r"\D", "", found[1])) if found else None


def loose_number(text: str) -> int | None:
    """Also read "1(2)", "4*" and "24/31" as their first number, and "60+4" as its sum."""
    typed = fold(text[:LONGEST_NAME])
    if found := _SUM.fullmatch(typed):
        return int(found[1]) + int(found[2].replace(" ", ""))
    found = _ANNOTATED.fullmatch(typed)
    return plain_number(found[1] if found else typed)


def in_range(value: int | None, text: str, most: int) -> int:
    if value is None or not 0 <= value <= most:
        raise Refusal(f"{quoted(text)} has to be a whole number from 0 to {most:,}, in plain digits.")
    return value


def pieces(text: str) -> list[str]:
    """Split a list at commas, semicolons and line breaks, but not inside brackets."""
    return [piece.strip() for piece in _BETWEEN.split(text) if not is_blank(piece)]
