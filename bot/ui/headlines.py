"""A post, cut down to one line."""

import re

from bot.ui.text import split

LONGEST = 110

_EMPHASIS = re.compile(r"(\\.)|\*\*|__|^(?:#+|>) ")


def brief(text: str) -> str:
    """Return the first line that is not small print or a table, with no emphasis left open by the cut."""
    prose = "".join(text.split("```")[::2]).splitlines()
    line = next((each for each in prose if each.strip() and not each.startswith("-# ")), "")
    first, *rest = split(_EMPHASIS.sub(r"\1", line), LONGEST)
    return first + ("…" if rest else "")
