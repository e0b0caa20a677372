"""The default sector, and a generator for sectors of other sizes.

In both, every station has six blank hexes of its own, and the Maglev joins every station and town.
"""

import random
from collections import Counter
from dataclasses import field
from itertools import cycle, pairwise, permutations, starmap

from rules.underhive.sector import grid
from rules.underhive.sector.hexes import TOWNS, Ground, Line, Town
from rules.value import Value

FEWEST_GANGS, MOST_GANGS = 2, 24
SEEDS = 9999
DEFAULT_SUITS = range(6, 11)
# Stations this far apart have a hex of open ground between their gangs.
SPACING = 4
HEXES_A_STATION, TRIES = 13, 8
# How often stations are moved to even out their room. A large sector gets few moves, since each costs more.
MOST_MOVES, EVENING_EFFORT = 100, 12_500
# Each town and landmark goes to the remotest of this many free hexes.
SITES_WEIGHED = 12
LANDMARKS = ("junction", "slave_market", "sector_tunnels")
RIVERS = ("sewage", "chemical", "boiling", "harmless")
LINE_NAMES = ("Expressway", "Spire Line", "Martyr Line", "Harbor Line", "Slag Spur", "Ash Spur")


class Layout(Value):
    columns: int
    rows: int
    grounds: dict[str, Ground]
    towns: dict[str, Town]
    lines: tuple[Line, ...]
    landmarks: dict[str, str] = field(default_factory=dict)
    rivers: dict[str, str] = field(default_factory=dict)


def for_gangs(gangs: int, seed: int) -> Layout:
    """Return the default sector if it suits that many gangs, and otherwise one made to measure."""
    return dust_falls() if gangs in DEFAULT_SUITS else generate(gangs, seed)


def dust_falls() -> Layout:
    """Return the default sector, for eight gangs and two latecomers. Each station has a twin opposite."""
    places: dict[Ground, str] = {
        "station": "C3 I2 N2 P5 L7 F6 B8 D11 I12 O11",
        "neutral": "H6 J7 L13 M13 A13",
        "precinct": "I6 I8 L10 F3",
        "guilder": "H7 J6 L12 F1",
    }
    routes = ("B8 F6 I7 L7 P5", "I2 I7 I12", "C3 F2 I2 N2", "A12 D11 I12 L11 O11", "C3 B8 D11", "N2 P5 O11")
    return Layout(
        columns=17,
        rows=13,
        grounds={spot: ground for ground, spots in places.items() for spot in spots.split()},
        towns=dict(zip(("I7", "F2", "L11", "A12"), TOWNS, strict=True)),
        lines=tuple(
            Line(name, grid.track(*stops.split())) for name, stops in zip(LINE_NAMES, routes, strict=True)
        ),
        landmarks=dict(zip(("I4", "G10", "L4"), LANDMARKS, strict=True)),
        rivers={"K13": "sewage", "K12": "sewage", "K11": "sewage", "E8": "chemical", "F9": "chemical"}
        | {"M5": "boiling", "N5": "boiling", "A5": "harmless"},
    )


def generate(gangs: int, seed: int) -> Layout:
    """Make the smallest sector that the seed finds room in, with a spare station for every four gangs."""
    chance, wanted = random.Random(seed), gangs + max(1, gangs // 4)
    columns, rows, stations = _find_room(chance, wanted)
    stations = _even_out(chance, columns, rows, stations, gangs)
    capital = _middle(columns, rows)
    reserved = {spot for centre in (capital, *stations) for spot in (centre, *grid.around(centre))}
    free = [spot for spot in grid.block(0, 0, columns, rows) if spot not in reserved]
    chance.shuffle(free)
    sites = [capital]
    for _ in range(len(TOWNS) - 1 + len(LANDMARKS)):
        sites.append(grid.farthest(free[:SITES_WEIGHED], sites))
        free.remove(sites[-1])
    towns = dict(zip(sites, TOWNS, strict=False))
    suburbs = [*grid.around(capital)]
    for town in list(towns)[1:]:
        suburbs += [spot for spot in grid.around(town) if spot in free and spot not in suburbs][:2]
    kinds: tuple[Ground, ...] = ("precinct", "guilder", "neutral")
    grounds: dict[str, Ground] = dict.fromkeys(stations, "station")
    wet = [spot for spot in free if spot not in suburbs][:wanted]
    return Layout(
        columns,
        rows,
        grounds | dict(zip(suburbs, cycle(kinds))),
        towns,
        _lay_lines(capital, [*stations, *list(towns)[1:]]) + (_through(stations) if gangs == 2 else ()),
        dict(zip(sites[len(TOWNS) :], LANDMARKS, strict=True)),
        dict(zip(wet, cycle(RIVERS))),
    )


def _middle(columns: int, rows: int) -> str:
    return grid.name(columns // 2, rows // 2)


def _find_room(chance: random.Random, wanted: int) -> tuple[int, int, list[str]]:
    """Return the columns, the rows and the stations. Each size gets a few tries before a row is added."""
    rows = int((HEXES_A_STATION * wanted) ** 0.5) + 2
    while True:
        columns = rows * 5 // 4
        for _ in range(TRIES):
            if len(stations := _scatter(chance, columns, rows)) >= wanted:
                return columns, rows, stations[:wanted]
        rows += 1


def _scatter(chance: random.Random, columns: int, rows: int) -> list[str]:
    capital = _middle(columns, rows)
    inside = _inside(columns, rows)
    chance.shuffle(inside)
    stations: list[str] = []
    for spot in inside:
        if _has_space(spot, capital, stations):
            stations.append(spot)
    return stations


def _has_space(spot: str, capital: str, stations: list[str]) -> bool:
    return grid.distance(spot, capital) > 2 and all(grid.distance(spot, each) >= SPACING for each in stations)


def _even_out(chance: random.Random, columns: int, rows: int, stations: list[str], gangs: int) -> list[str]:
    """Move stations about, keeping each move that leaves the gangs' shares of the ground no less even.

    The ground that is nearer to a gang than to any rival does more than anything else to win it a season.
    """
    capital = _middle(columns, rows)
    ground = [spot for spot in grid.block(0, 0, columns, rows) if grid.distance(spot, capital) > 1]
    inside, spread = _inside(columns, rows), _spread(ground, stations, gangs)
    for _ in range(min(MOST_MOVES, EVENING_EFFORT // gangs**3)):
        others = chance.sample(stations, len(stations) - 1)
        moved = [*others, chance.choice([spot for spot in inside if _has_space(spot, capital, others)])]
        if (new := _spread(ground, moved, gangs)) <= spread:
            stations, spread = moved, new
    return stations


def _spread(ground: list[str], stations: list[str], gangs: int) -> int:
    """Return how unevenly the ground falls to gangs that take their stations by default."""
    taken: list[str] = []
    for _ in range(gangs):
        taken.append(grid.farthest(sorted(stations, key=grid.place), taken))
    shares = Counter[int]()
    for spot in ground:
        steps = [grid.distance(spot, each) for each in taken]
        if steps.count(fewest := min(steps)) == 1:
            shares[steps.index(fewest)] += 1
    return max(shares.values()) - min(shares.values())


def _inside(columns: int, rows: int) -> list[str]:
    return grid.block(1, 1, columns - 2, rows - 2)


def _through(stations: list[str]) -> tuple[Line]:
    """Return one line that calls at every station. Two gangs with no line between them seldom meet."""
    stops = min(permutations(stations), key=lambda order: sum(starmap(grid.distance, pairwise(order))))
    return (Line("Grudge Line", grid.track(*stops)),)


def _lay_lines(capital: str, waiting: list[str]) -> tuple[Line, ...]:
    """Return Maglev lines to all `waiting`. Each branches from a served stop to up to three more."""
    joined, lines = [capital], list[Line]()
    while waiting:
        pairs = ((old, new) for old in joined for new in waiting)
        stops = list(min(pairs, key=lambda pair: grid.distance(*pair)))
        waiting.remove(stops[-1])
        while len(stops) < 4 and (onward := grid.nearest(stops[-1], waiting)):
            if grid.distance(stops[-1], onward) > SPACING + 2:
                break
            stops.append(onward)
            waiting.remove(onward)
        joined += stops[1:]
        name = LINE_NAMES[len(lines)] if len(lines) < len(LINE_NAMES) else f"Line {len(lines) + 1}"
        lines.append(Line(name, grid.track(*stops)))
    return tuple(lines)
