"""A post, cut down to one line."""

import re

from bot.ui.text import split

LONGEST = 110
LONGEST_WHOLE = 180

_EMPHASIS = re.compile(r"(\\.)|\*\*|__|^(?:#+|>|-) ")


def brief(text: str) -> str:
    """Return the first line that is not small print or a table, with no emphasis left open by the cut."""
    return _cut(next(iter(_prose(text)), ""), LONGEST)


def on_one_line(text: str) -> str:
    """Join all the lines that are not small print or a table. An ellipsis marks a cut."""
    *first, last = _prose(text) or [""]
    ended = (each if each.endswith(tuple(".:!?…")) else f"{each}." for each in first)
    return _cut(" ".join([*ended, last]), LONGEST_WHOLE)


def _prose(text: str) -> list[str]:
    rows = "".join(text.split("```")[::2]).splitlines()
    return [
        _EMPHASIS.sub(r"\1", each).strip() for each in rows if each.strip() and not each.startswith("-# ")
    ]


def _cut(line: str, limit: int) -> str:
    first, *rest = split(line, limit)
    return f"{first}…" if rest else first
