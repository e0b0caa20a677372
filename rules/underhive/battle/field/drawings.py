"""Ground that is drawn as text, with its thin walls and doors.

    +--D--+
    |. . o|.
    +----d+

Each square is a sign of `TILES`, with its west side before it. A line with a + in it holds no squares,
only the north sides of the next row.
"""

from typing import NamedTuple

from rules.underhive.battle.field import edges
from rules.underhive.battle.field.edges import Barrier, Edge
from rules.underhive.battle.field.squares import Square

_BARRIERS: dict[str, Barrier] = {"|": "wall", "-": "wall", "D": "shut", "d": "open"}


class Drawn(NamedTuple):
    signs: dict[Square, str]
    barriers: dict[Edge, Barrier]


def read(drawing: str, corner: Square) -> Drawn:
    """Return what a drawing holds, with its north-west square at `corner`."""
    found, (left, y) = Drawn({}, {}), corner
    for line in drawing.splitlines():
        side, marks = ("north", line[1::2]) if "+" in line else ("west", line[::2])
        for x, mark in enumerate(marks, left):
            if mark in _BARRIERS:
                found.barriers[edges.on_side((x, y), side)] = _BARRIERS[mark]
        if side == "west":
            found.signs.update(((x, y), sign) for x, sign in enumerate(line[1::2], left))
            y += 1
    return found


def mirrored(drawing: str) -> str:
    """Swap east and west."""
    lines = drawing.splitlines()
    # A line ends with the east side of its last square, which is left off if it is blank.
    length = max(map(len, lines)) | 1
    return "\n".join(line.ljust(length)[::-1] for line in lines)
