"""The names that players give things: what is allowed, and when two are the same."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.errors import Refusal

LONGEST = 60

_LOOKALIKES = str.maketrans("‘’ʼ`´“”‐‑–—", "'''''\"\"----")
_REVERSING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@lru_cache(maxsize=16384)
def fold(name: str) -> str:
    """Drop the differences that a phone makes: case, accents, curly quotes, spacing, invisible marks."""
    letters = unicodedata.normalize("NFKD", name.translate(_LOOKALIKES)).casefold()
    visible = (each for each in letters if unicodedata.category(each) != "Cf" and not _is_accent(each))
    return " ".join("".join(visible).split())


def _is_accent(letter: str) -> bool:
    return "\u0300" <= letter <= "\u036f"


def printable(line: str) -> str:
    """Drop control codes, and whatever reverses the text after it."""
    if line.isascii() and line.isprintable():
        return line
    signs = (each for each in line if unicodedata.category(each) not in ("Cc", "Cs"))
    return "".join(each for each in signs if unicodedata.bidirectional(each) not in _REVERSING)


def tidy(text: str) -> str:
    """Put text on one printable line."""
    return printable(" ".join(text.split())).strip()


def at_most(most: int, text: str, what: str) -> str:
    """Return a player's text, or refuse it if it is too long. `what` is such as "A name"."""
    if len(text) > most:
        raise Refusal(f"{what} can have up to {most:,} characters, and that one has {len(text):,}.")
    return text


def new_name(text: str, taken: Iterable[str] = ()) -> str:
    """Check a name that a player has typed."""
    name = at_most(LONGEST, tidy(text), "A name")
    if not fold(name):
        raise Refusal("A name needs at least one letter, digit or sign.")
    if same := next((other for other in taken if fold(other) == fold(name)), None):
        raise Refusal(f"The name {same} is taken. Choose another.")
    return name


def spare_name(stem: str, taken: Iterable[str]) -> str:
    """Make a name that is free, by numbering the stem if need be."""
    used = set(map(fold, taken))
    name, number = stem[:LONGEST].rstrip(), 1
    while fold(name) in used:
        number += 1
        name = f"{stem[: LONGEST - 5].rstrip()} {number}"
    return name


def a(noun: str) -> str:
    """Put "a" or "an" before a noun."""
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def capital_a(noun: str) -> str:
    return f"A{a(noun)[1:]}"
