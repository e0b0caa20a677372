"""Reading a field from text, with one sign for each square."""

import re
from textwrap import dedent

from rules.errors import Refusal
from rules.underhive.battle.field import edges, playable, squares
from rules.underhive.battle.field.edges import Edge
from rules.underhive.battle.field.layout import TILES, Field
from rules.underhive.battle.field.squares import Square

# Enough for the largest field, with a separator after each sign.
MOST_BYTES = 32 * 2**10
DOOR, SIDES = "D", "NSWE"
KEY = (
    ". ground, # wall, o partial cover, X heavy cover, D door, 1 level 1, H ladder, ~ liquid, N and S starts"
)

_SEPARATORS = re.compile(r"[\t,;]")
# What a phone or a spreadsheet makes of the signs.
_RETYPED = str.maketrans({"…": "...", "\xa0": " ", "x": "X", "O": "o", '"': None, "\ufeff": None})


def read(text: str) -> Field:
    rows = _rows(text)
    for number, row in enumerate(rows, start=1):
        if odd := next((sign for sign in row if sign not in TILES and sign not in DOOR + SIDES), None):
            raise Refusal(
                f"Row {number} has {odd!r}, which is not a sign of a text grid. The signs are: {KEY}."
            )
        if len(row) != len(rows[0]):
            raise Refusal(
                f"Row {number} has {len(row)} squares, and row 1 has {len(rows[0])}. "
                "Make them all as long, with a dot for open ground."
            )
    playable.require_size(len(rows[0]), len(rows))
    signs = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    field = Field(tuple(re.sub(f"[{DOOR}{SIDES}]", ".", row) for row in rows))
    field = field.with_barriers({_door(signs, at): "shut" for at, sign in signs.items() if sign == DOOR})
    return field.with_starts({at: SIDES.index(sign) for at, sign in signs.items() if sign in SIDES})


def _rows(text: str) -> list[str]:
    """Split a grid into rows of signs, which spaces, tabs or commas may part. Any other blank is ground."""
    lines = [line for line in text.translate(_RETYPED).splitlines() if _is_row(line)]
    if not any(map(str.strip, lines)):
        raise Refusal("That grid is empty. Give one sign for each square, and one line for each row.")
    if all(_SEPARATORS.search(line.strip(" ").lstrip("\t") or line) for line in lines):
        return ["".join(cell.strip() or "." for cell in _SEPARATORS.split(line)) for line in lines]
    lines = [line.rstrip() for line in dedent("\n".join(lines)).splitlines()]
    spaced = not any(line[1::2].strip() for line in lines)
    return [(line[::2] if spaced else line).replace(" ", ".") for line in lines]


def _is_row(line: str) -> bool:
    """Whether a line is a row of the grid. A row of empty cells is, but not an empty line or a code fence."""
    return not line.startswith("```") and (bool(line.strip()) or len(line) >= playable.SHORTEST_SIDE - 1)


def _door(signs: dict[Square, str], at: Square) -> Edge:
    """Return the edge for a door, in line with the walls or doors on each side of it, or refuse."""
    north, east, south, west = (
        signs.get(near, "#") in "#" + DOOR for near in squares.around(at, squares.SIDEWAYS)
    )
    if east and west:
        return edges.on_side(at, "south")
    if north and south:
        return edges.on_side(at, "east")
    raise Refusal(f"The door on {squares.name(at)} needs a wall on each side of it, as in #D#.")
