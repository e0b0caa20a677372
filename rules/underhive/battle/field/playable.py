"""Whether a battle can be fought on a field that somebody has made, and where its sides start."""

from itertools import islice

from rules.errors import Refusal
from rules.underhive.battle.field.layout import MOST_COLUMNS, MOST_ROWS, Field
from rules.underhive.battle.field.paths import Mobility, Search, connected_areas, largest_connected_area
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain, terrain_of

SHORTEST_SIDE = 6
LEAST_FLOOR = 24
# A side that is given a start gets up to this many squares.
START_SQUARES = 24


def require_size(width: float, depth: float) -> None:
    if not (SHORTEST_SIDE <= width <= MOST_COLUMNS and SHORTEST_SIDE <= depth <= MOST_ROWS):
        raise Refusal(
            f"That map is {width:g} by {depth:g} squares. A field is from {SHORTEST_SIDE} to {MOST_COLUMNS} "
            f"squares wide, and from {SHORTEST_SIDE} to {MOST_ROWS} deep."
        )


def require_playable(field: Field) -> None:
    area = set(largest_connected_area(terrain_of(field)))
    if len(area) < LEAST_FLOOR:
        raise Refusal(
            f"There is no room to fight: the floor that joins up is {len(area)} squares, and a battle needs "
            f"{LEAST_FLOOR}. Add doors or ladders, or take walls away."
        )
    for side, start in field.start_squares.items():
        if area.isdisjoint(start):
            raise Refusal(
                f"Side {side + 1} would start with no way to the rest of the field. "
                "Start it on open floor, or add a door or a ladder."
            )


def with_starts(field: Field) -> Field:
    """Start two sides at the far ends of the floor, unless the field says where or is open at both ends."""
    terrain = terrain_of(field)
    if field.starts:
        return field
    doorways = {edge[0] for edge, kind in field.barriers.items() if kind != "wall"}
    area = max(connected_areas(terrain), key=lambda each: _promise(field, doorways, each), default=set())
    rows = [y for _, y in area]
    if len(area) < LEAST_FLOOR or min(rows.count(0), rows.count(field.depth - 1)) > field.width / 2:
        return field
    one = _outward(terrain, min(area), area)[-1]
    from_one = _outward(terrain, one, area)
    ends = sorted([from_one, _outward(terrain, from_one[-1], area)], key=lambda end: end[0][::-1])
    size = min(START_SQUARES, len(area) // 6)
    return field.with_starts({at: side for side, end in enumerate(ends) for at in islice(end, size)})


def _promise(field: Field, doorways: set[Square], area: set[Square]) -> tuple[bool, int, float]:
    """Rank an area as a place to fight: by doors before size, as the blank round some rooms may be larger."""
    corners = sum((x, y) in area for x in (0, field.width - 1) for y in (0, field.depth - 1))
    return len(area) >= LEAST_FLOOR, len(area & doorways), len(area) / (1 + corners)


def _outward(terrain: Terrain, start: Square, area: set[Square]) -> list[Square]:
    return [at for at in Search(terrain, start, Mobility()).spread() if at in area]
