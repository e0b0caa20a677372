"""Show how a roll fell, as plain text or as Discord's Markdown."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rules.dice.notation.evaluation import Fallen, Repeats
from rules.dice.notation.modifiers import Die
from rules.dice.notation.tree import Formula

Escape = Callable[[str], str]

LINE_LENGTH = 900
# Short enough to fit a line even when every character is escaped.
_STRETCH = re.compile(r".{1,280}(?: |$)|.{280}")
# Of an expression, only a label or a star can be taken for markup.
_MARKUP = re.compile(r"[\[*]")


class _Marks(NamedTuple):
    struck: str
    success: str
    failure: str
    becomes: str


_PLAIN = _Marks("~{}~", "{}*", "{}-", "->")
_MARKDOWN = _Marks("~~{}~~", "**{}**", "__{}__", "→")


def plain(formula: Formula, repeats: Repeats) -> str:
    text = ""
    for subtotal, fallen, tested in repeats:
        if text:
            text += "\n"
        pools = iter(fallen)
        for piece in formula.layout:
            text += piece or f" ({', '.join(_faces(next(pools), _PLAIN))})"
        text += f": {tested} {_verdict(subtotal)}" if formula.is_test else f" = {subtotal}"
    if formula.repeats > 1:
        total = sum(subtotal for subtotal, _, _ in repeats)
        text += f"\n{total} of {len(repeats)} pass" if formula.is_test else f"\nTotal {total}"
    if formula.reason:
        text += f" for {formula.reason.removeprefix('for ')}"
    return "\n".join([text, *formula.notes]) if formula.notes else text


def markdown(formula: Formula, repeats: Repeats, escape: Escape) -> str:
    layout = [_escaped(part, escape) if part and _MARKUP.search(part) else part for part in formula.layout]
    lines = [[f"**{shown}** = ", *_pieces(layout, fallen)] for _, fallen, shown in repeats]
    if formula.is_test:
        for line, (passes, _, _) in zip(lines, repeats, strict=True):
            line.append(f": **{_verdict(passes)}**")
    if len(lines) > 1:
        total = sum(subtotal for subtotal, _, _ in repeats)
        lines.insert(0, [f"**{total}** of {len(lines)} pass" if formula.is_test else f"**{total}** in all"])
    if formula.reason:
        lines[0] += " · ", *(_escaped(stretch, escape) for stretch in _STRETCH.findall(formula.reason))
    lines += [[f"-# {escape(note)}"] for note in formula.notes]
    return "\n".join(map(_wrapped, lines))


def _verdict(passes: int) -> str:
    return "passes" if passes else "fails"


def _escaped(piece: str, escape: Escape) -> str:
    """Escape a piece of text, and keep the spaces at its ends even if `escape` trims."""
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
        if die.compounded:
            text = f"{'!+'.join(map(str, (die.face, *die.compounded)))}{marks.becomes}{die.value}"
        elif die.exploded:
            text += "!"
        if not die.kept:
            text = marks.struck.format(text)
        elif die.success:
            text = marks.success.format(text)
        if die.failure:
            text = marks.failure.format(text)
        shown.append(text)
    return shown


def _wrapped(pieces: list[str]) -> str:
    """Join pieces into lines. A continued line opens with dots, so a sign never starts a list or quote."""
    lines = [""]
    for piece in pieces:
        if len(lines[-1]) + len(piece) > LINE_LENGTH:
            lines.append("… ")
        lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)
