"""The manual's pages, cut at their headings and reflowed for Discord."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import bot
from bot.features.guides import Topic

_PACKAGE = Path(bot.__file__).parent
# A wheel carries docs/ inside the package.
FOLDER = _PACKAGE / "manual" if (_PACKAGE / "manual").is_dir() else _PACKAGE.parent / "docs"

_HEADING = re.compile(r"^#{2,3} +(.+)\n", re.MULTILINE)
_WRAP = re.compile(r"(?<=[^\n|])\n *(?=[^\n |])(?![-*] |\d+\. |#)")
_TABLE = re.compile(r"(?:^\|.*\|\n)+", re.MULTILINE)
_PICTURE = re.compile(r"!\[[^]]*\]\([^)]*\)")
_LINK = re.compile(r"\[([^]]+)\]\([^)]*\)")


@cache
def sections(pattern: str) -> tuple[Topic, ...]:
    return tuple(topic for page in sorted(FOLDER.glob(pattern)) for topic in _cut(page.read_text("utf-8")))


def _cut(page: str) -> Iterator[Topic]:
    """Yield the sections that are for players. A page's opening is one only if it has a table."""
    opening, *parts = _HEADING.split(page)
    title, _, introduction = opening.removeprefix("# ").partition("\n")
    if _TABLE.search(introduction):
        parts = [title, introduction, *parts]
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        if "```python" not in body and (text := reflow(body)):
            yield Topic(name.replace("`", ""), "Rule", text)


def reflow(body: str) -> str:
    """Join wrapped lines and make table rows list items, since Discord keeps breaks and has no tables."""
    parts = body.split("```")
    for at in range(0, len(parts), 2):
        prose = _LINK.sub(r"\1", _PICTURE.sub("", _WRAP.sub(" ", parts[at])))
        parts[at] = _TABLE.sub(lambda table: "".join(_rows(table[0].splitlines())), prose)
    return "```".join(parts).strip()


def _rows(table: Iterable[str]) -> Iterator[str]:
    (_, *titles), _, *rows = ([each.strip() for each in re.split(r"(?<!\\)\|", row)[1:-1]] for row in table)
    # Words speak for themselves, but a figure needs its column's title.
    figures = [
        len(titles) > 1
        and any(re.match(r"[-+×½\d]|D\d", each) for each in column)
        and max(map(len, column)) < 20
        for column in list(zip(*rows, strict=True))[1:]
    ]
    for first, *cells in rows:
        named = zip(titles, figures, cells, strict=True)
        said = (f"{title} {cell}" if figure else cell for title, figure, cell in named if cell)
        yield f"- **{first.strip('*')}**: {' · '.join(said)}\n"
