"""Show how a roll fell, as plain text or as Discord's Markdown."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rules.dice.notation.evaluation import Fallen
from rules.dice.notation.modifiers import Die
from rules.dice.notation.tree import Formula

Repeats = list[tuple[int, list[Fallen]]]
Escape = Callable[[str], str]

LINE_LENGTH = 900
# Short enough to fit a line even when every character is escaped.
_STRETCH = re.compile(r".{1,280}(?: |$)|.{280}")
# Of an expression, only a label or a star can be taken for markup.
_MARKUP = re.compile(r"[\[*]")


class _Marks(NamedTuple):
    struck: str
    success: str
    becomes: str


_PLAIN = _Marks("~{}~", "{}*", "->")
_MARKDOWN = _Marks("~~{}~~", "**{}**", "→")


def plain(formula: Formula, repeats: Repeats, total: int) -> str:
    lines = []
    for subtotal, fallen in repeats:
        line, pools = "", iter(fallen)
        for piece in formula.layout:
            line += piece or f" ({', '.join(_faces(next(pools), _PLAIN))})"
        lines.append(f"{line} = {subtotal}")
    if len(lines) > 1:
        lines.append(f"Total {total}")
    text = "\n".join(lines)
    return f"{text} for {formula.reason}" if formula.reason else text


def markdown(formula: Formula, repeats: Repeats, total: int, escape: Escape) -> str:
    layout = [_escaped(part, escape) if part and _MARKUP.search(part) else part for part in formula.layout]
    lines = [[f"**{subtotal}** = ", *_pieces(layout, fallen)] for subtotal, fallen in repeats]
    if len(lines) > 1:
        lines.insert(0, [f"**{total}** in all"])
    if formula.reason:
        lines[0] += " · ", *(_escaped(stretch, escape) for stretch in _STRETCH.findall(formula.reason))
    return "\n".join(map(_wrapped, lines))


def _escaped(piece: str, escape: Escape) -> str:
    """The spaces at the ends are layout, and must survive an `escape` that trims."""
    words = piece.strip()
    return piece.replace(words, escape(words), 1)


def _pieces(layout: list[str | None], fallen: list[Fallen]) -> Iterator[str]:
    pools = iter(fallen)
    for piece in layout:
        if piece is not None:
            yield piece
            continue
        *faces, last = list(_faces(next(pools), _MARKDOWN)) or [""]
        yield " ("
        yield from (f"{face}, " for face in faces)
        yield f"{last})"


def _faces(pool: Fallen, marks: _Marks) -> Iterable[str]:
    if not pool or not isinstance(pool[0], Die):
        return map(str, pool)
    shown: list[str] = []
    for die in pool:
        assert isinstance(die, Die)
        if die.rerolled:
            shown += map(marks.struck.format, die.rerolled)
        text = f"{die.face}" if die.value == die.face else f"{die.face}{marks.becomes}{die.value}"
        if die.exploded:
            text += "!"
        if not die.kept:
            text = marks.struck.format(text)
        elif die.success:
            text = marks.success.format(text)
        shown.append(text)
    return shown


def _wrapped(pieces: list[str]) -> str:
    """A continued line opens with dots, so that a sign is never read as a list or a quote."""
    lines = [""]
    for piece in pieces:
        if len(lines[-1]) + len(piece) > LINE_LENGTH:
            lines.append("… ")
        lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)
