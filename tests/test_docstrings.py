"""Docstrings say what a thing returns or guarantees, in ordinary words."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
OPENS_WITH_GIVE = re.compile(r'^ *r?"""\s*Gives?\b.*', re.MULTILINE)


def test_no_docstring_in_the_source_opens_with_give():
    files = [file for folder in ("bot", "rules", "migrations") for file in (ROOT / folder).rglob("*.py")]
    found = [
        f"{file.relative_to(ROOT)}: {line.strip()}"
        for file in files
        for line in OPENS_WITH_GIVE.findall(file.read_text(encoding="utf-8"))
    ]
    assert files
    assert found == []
