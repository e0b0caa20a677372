"""What a draft's panel can put on a field, and how the squares for each are typed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rules import names
from rules.errors import Refusal
from rules.underhive.battle.field import edges, squares
from rules.underhive.battle.field.edges import Barrier, Edge
from rules.underhive.battle.field.layout import LONGEST_LABEL, MOST_LABELS, STARTS, TILES, Field, Label, box
from rules.underhive.battle.field.squares import Square

LONGEST_TYPED = 1000

_SQUARE = r"(A?[A-Z] ?\d+)"
_SIDE = r"(north|east|south|west|[nesw])"
_AREA = re.compile(
    rf"\s*{_SQUARE}(?:\s*(?:[-–—:]|to)\s*{_SQUARE})?(?:\s+{_SIDE}\b(?! ?\d))?\s*", re.IGNORECASE
)
_LABEL = re.compile(rf"\s*{_SQUARE}[\s:]*(.*)", re.IGNORECASE)


class Area(NamedTuple):
    first: Square
    last: Square
    side: str


class Tool(NamedTuple):
    """One way to edit a draft. `prompt` heads the box of its form, and so has up to 45 characters."""

    name: str
    prompt: str
    apply: Callable[[Field, str], Field]


def _areas(field: Field, typed: str) -> Iterator[Area]:
    """Read squares and rectangles, each perhaps with a side, parted by commas, spaces or new lines."""
    for part in filter(str.strip, re.split(r"[,;\n]", typed)):
        at = 0
        while at < len(part):
            if (found := _AREA.match(part, at)) is None:
                raise Refusal(
                    f'"{part[at:].strip()[:40]}" is not a square like F7, or a rectangle like F7-H9.'
                )
            first, last = (field.require(squares.parse(it)) for it in (found[1], found[2] or found[1]))
            side = next((it for it in edges.SIDES if it[0] == (found[3] or " ")[0].lower()), "")
            yield Area(first, last, side)
            at = found.end()


def _squares(field: Field, typed: str) -> set[Square]:
    return {at for first, last, _ in _areas(field, typed) for at in box(first, last)}


def _fill(sign: str, field: Field, typed: str) -> Field:
    return field.with_signs(dict.fromkeys(_squares(field, typed), sign))


def _build(kind: Barrier | None, field: Field, typed: str) -> Field:
    """Put up or clear barriers. With no side, a wall goes round the rectangle, and clearing empties it."""
    chosen: set[Edge] = set()
    for first, last, side in _areas(field, typed):
        if side:
            chosen.update(edges.on_side(at, side) for at in box(first, last))
        elif kind == "wall":
            chosen.update(edges.outline(first, last))
        elif kind is None:
            chosen.update(edge for at in box(first, last) for edge in edges.outline(at, at))
        else:
            raise Refusal(f"Say which side of the square the door is on, as in {squares.name(first)} north.")
    return field.with_barriers(dict.fromkeys(chosen, kind))


def _start(side: int, field: Field, typed: str) -> Field:
    others = {at: each for each, start in field.start_squares.items() if each != side for at in start}
    return field.with_starts(others | dict.fromkeys(_squares(field, typed), side))


def _label(field: Field, typed: str) -> Field:
    """Set labels from lines such as "F7 Cellar". A square with no words loses its label."""
    texts = {each.at: each.text for each in field.labels}
    for line in filter(str.strip, typed.splitlines()):
        if (found := _LABEL.fullmatch(line)) is None:
            raise Refusal("Give one label on each line: a square and then its words, as in F7 Cellar.")
        if len(text := names.tidy(found[2])) > LONGEST_LABEL:
            raise Refusal(f'A label can have up to {LONGEST_LABEL} characters, and "{text[:40]}" has more.')
        texts[field.require(squares.parse(found[1]))] = text
    labels = tuple(Label(at, text) for at, text in texts.items() if text)
    if len(labels) > MOST_LABELS:
        raise Refusal(f"A field can have up to {MOST_LABELS} labels.")
    return replace(field, labels=labels)


def _tile(sign: str) -> Tool:
    name = "solid wall" if sign == "#" else TILES[sign].name
    return Tool(name.capitalize(), "Squares or rectangles, like: C3, F7-H9", partial(_fill, sign))


TOOLS = {
    **{sign: _tile(sign) for sign in "oX"},
    "wall": Tool("Thin wall", "A room, or one side: C3-H8, or C3-H3 north", partial(_build, "wall")),
    "shut": Tool("Door", "A square and its side, like: D3 north", partial(_build, "shut")),
    "open": Tool("Open door", "A square and its side, like: D3 north", partial(_build, "open")),
    "clear": Tool("Remove thin walls and doors", "Like: C3-H8, or D3 north", partial(_build, None)),
    "label": Tool("Label", "One on each line, like: F7 Cellar", _label),
    **{
        f"start {sign}": Tool(
            f"Start of side {sign}", "Like: A1-H3 (leave it empty for none)", partial(_start, side)
        )
        for side, sign in enumerate(STARTS)
    },
    **{sign: _tile(sign) for sign in ".#1H2haAb~=+"},
}
