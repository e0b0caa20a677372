"""Roll a logged roll again on its own faces, to show it or to check its total."""

import re

from rules.dice import Rolled, ScriptedDice, roll

NOTATION_VERSION = 2

# What version 1 read differently, and the spelling that means the same today.
_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"k(?=\d)", "k="),
        (r"!+(?=!(?!=))", ""),
        (r"^((?:\d+ ?[x#] ?)?[-+])d", r"\g<1>1d"),
        (r"1/2(?= ?d)", "1 / 2"),
        (r" x(?=\d+(?: adv| dis)?$)", "*"),
        (r"(?<=[\d %])([<>]=?|[≥≤]) ?(\d+)(?![\d.]| ?d)", r"\1(\2)"),
    )
]


def replay(bare: str, typed: str, version: int, dice: ScriptedDice) -> tuple[Rolled, str]:
    """Return the roll, and any of what was typed that it doesn't show. `typed` may have been erased."""
    if version == NOTATION_VERSION:
        return roll(typed or bare, dice), ""
    words = typed.removeprefix(bare).lstrip(" ,.:;#")
    for pattern, replacement in _RESPELLINGS:
        bare = pattern.sub(replacement, bare)
    return roll(bare, dice), words
