"""Comparing a title or a name with Discord's copy, whose spaces and punctuation may have been altered."""

import re

# Anything but the blocks that hold letters and digits. Postgres's own classes would depend on its locale.
_ALTERABLE = r"[^0-9A-Za-z\u00c0-\u1fff\u3040-\ud7ff\U00010000-\U0001efff\U00020000-\U0003ffff]"


def letters(title: str) -> str:
    """Return the part of a title or a name that Discord never alters."""
    return re.sub(_ALTERABLE, "", title)


def letters_in_sql(title: str) -> str:
    """Return the same, as SQL, for a column or a parameter."""
    return f"regexp_replace({title}, '{_ALTERABLE}', '', 'g')"
