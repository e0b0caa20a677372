"""The kinds of place that the generator makes. Each lays out a northern half, which is then turned round."""

import random
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rules.underhive.battle.field import edges, squares
from rules.underhive.battle.field.edges import Barrier, Edge
from rules.underhive.battle.field.layout import Field, Label, box
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain

# The rows on each side of a station's middle that its track takes.
TRACK = 3


class _Half:
    """The northern half of a field, as it is being laid out."""

    def __init__(self, width: int, depth: int, chance: random.Random) -> None:
        self.width, self.depth, self.chance = width, depth, chance
        self.signs: dict[Square, str] = {}
        self.barriers: dict[Edge, Barrier] = {}
        self.labels: list[tuple[Square, str, str]] = []
        self._doorways: set[Square] = set()

    def fill(self, first: Square, last: Square, sign: str) -> None:
        self.signs |= dict.fromkeys(box(first, last), sign)

    def room(self, first: Square, last: Square) -> None:
        self.barriers |= dict.fromkeys(edges.outline(first, last), "wall")

    def door(self, square: Square, side: str, state: Barrier = "shut") -> None:
        self.barriers[edge := edges.on_side(square, side)] = state
        self._doorways.update(edge)

    def label(self, square: Square, north: str, south: str) -> None:
        self.labels.append((square, north, south))

    def scatter(self, first: Square, last: Square, signs: str) -> None:
        """Set each piece of cover on open ground, clear of doorways and of the other pieces."""
        spots = box(first, last)
        self.chance.shuffle(spots)
        clear = (
            at
            for at in spots
            if at not in self._doorways
            and all(self.signs.get(near, ".") == "." for near in (at, *squares.around(at)))
        )
        for sign, at in zip(signs, clear, strict=False):
            self.signs[at] = sign

    def whole(self, place: str) -> Field:
        def turned(square: Square) -> Square:
            return self.width - 1 - square[0], 2 * self.depth - 1 - square[1]

        signs = {at: sign for at, sign in self.signs.items() if at[1] < self.depth}
        south = {edges.between(turned(a), turned(b)): kind for (a, b), kind in self.barriers.items()}
        labels = [
            Label(at, text)
            for square, north, other in self.labels
            for at, text in ((square, north), (turned(square), other))
        ]
        bare = Field(("." * self.width,) * (2 * self.depth), labels=tuple(labels), place=place)
        signs |= {turned(at): sign for at, sign in signs.items()}
        doors = {edge: kind for edge, kind in self.barriers.items() if kind != "wall"}
        return bare.with_signs(signs).with_barriers({**self.barriers, **south, **doors})


def _settlement(half: _Half) -> None:
    """Shacks with two doors each, on crooked alleys, round a market."""
    chance = half.chance
    names = chance.sample(["Doc", "Stores", "Chapel", "Forge", "Bunks", "Guilder", "Still", "Cells"], 4)
    for top in range(3, half.depth - 6, 6):
        for left in range(1, half.width - 5, 6):
            wide, deep = chance.randint(4, 5), chance.randint(3, 4)
            x, y = left + chance.randrange(6 - wide), top + chance.randrange(5 - deep)
            last = x + wide - 1, y + deep - 1
            if chance.random() < 0.2:
                half.fill((x, y + 1), last, "1")
                half.signs |= {(x + 1, y): "H", (x + 2, last[1]): "a"}
                continue
            half.room((x, y), last)
            half.door((x + chance.randrange(1, wide - 1), last[1]), "south", chance.choice(("shut", "open")))
            half.door(*chance.choice((((x + 1, y), "north"), ((x, y + 1), "west"))))
            half.signs[last[0], y] = chance.choice("oX")
            if names and chance.random() < 0.4:
                half.label((x + wide // 2, y + 1), names.pop(), names.pop())
    half.scatter((1, half.depth - 2), (half.width - 2, half.depth - 2), "oXoo" * (half.width // 12))
    half.scatter((1, 1), (half.width - 2, 1), "oXoo")


def _tunnels(half: _Half) -> None:
    """Caves in solid rock, joined by passages two squares wide. Few lines of fire are long."""
    chance, right = half.chance, half.width - 1
    half.fill((0, 0), (right, half.depth - 1), "#")
    half.fill((4, 0), (right - 4, 2), ".")
    columns = range(4, right, 8)
    caves = [
        [(x + chance.randint(-1, 2), y + chance.randint(-1, 1)) for x in columns]
        for y in range(6, half.depth - 2, 6)
    ]
    mouths = [(min(max(x + chance.choice((-3, 3)), 4), right - 5), 2) for x in columns]
    # These are set so that each meets one of the south's.
    crossings = [(x, half.depth - 1) for x in (2, half.width // 2 - 1, right - 3)]
    passages = [pair for rows in pairwise([mouths, *caves]) for pair in zip(*rows, strict=True)]
    passages += [(min(caves[-1], key=lambda cave: squares.apart(cave, at)), at) for at in crossings]
    passages += [chance.choice(list(pairwise(row))) for row in caves]
    for (x0, y0), (x1, y1) in passages:
        half.fill((min(x0, x1), y0), (max(x0, x1) + 1, y0 + 1), ".")
        half.fill((x1, min(y0, y1)), (x1 + 1, max(y0, y1)), ".")
    for x, y in (cave for row in caves for cave in row):
        radius = chance.uniform(1.5, 2.9)
        near = box((max(1, x - 3), y - 3), (min(right - 1, x + 3), y + 3))
        half.signs |= {at: "." for at in near if squares.apart(at, (x, y)) <= radius}
    half.scatter((1, 1), (right - 1, half.depth - 2), "ooX" * len(columns))


def _factory(half: _Half) -> None:
    """Lines of machines under a catwalk, with long aisles between them."""
    chance, right = half.chance, half.width - 1
    walk = half.depth - chance.randint(4, 5)
    for x in range(2 + chance.randrange(2), right - 2, 5):
        for top in range(3 + chance.randrange(2), walk - 4, 7):
            length = chance.randint(3, 4)
            half.fill((x, top), (x, top + length), "o")
            half.fill((x, y := top + chance.randrange(length)), (x + 1, y + 1), chance.choice("XXX#"))
    left = chance.randint(2, 4)
    end = left + half.width // 2 + chance.randrange(3)
    half.fill((left, walk), (end, walk + 1), "1")
    half.fill((end - 2, walk - 1), (end, walk + 1), "2")
    half.signs |= {(left - 1, walk): "H", (left + 5, walk + 2): "H", (end - 3, walk): "h"}
    half.signs |= {(left + 2, walk + 1): "a", (left + 7, walk + 1): "a", (end - 1, walk + 1): "b"}
    half.room((right - 4, walk), (right - 1, walk + 2))
    half.door((right - 4, walk + 1), "west")
    half.door((right - 2, walk + 2), "south")
    half.label((right - 2, walk + 1), "Control", "Tools")
    half.scatter((1, half.depth - 1), (half.width // 2 - 2, half.depth - 1), "Xo")
    half.scatter((1, 1), (right - 1, walk - 2), "XoX" * (half.width // 8))


def _bar(half: _Half) -> None:
    """One crowded taproom, entered from the street or through the back rooms."""
    chance, right, bottom = half.chance, half.width - 1, half.depth - 1
    half.room((1, 4), (right - 1, 2 * half.depth - 5))
    snug, store = chance.randint(4, 5), right - chance.randint(4, 6)
    for first, last, names in (
        ((1, 4), (snug, 7), ("Cards", "Snug")),
        ((store, 4), (right - 1, 6), ("Cellar", "Kitchen")),
    ):
        half.room(first, last)
        half.door((first[0] + 1, 4), "north")
        half.door((last[0] - 1, last[1]), "south", chance.choice(("shut", "open")))
        half.label(((first[0] + last[0] + 1) // 2, 5), *names)
    half.signs |= {(1, 7): "o", (right - 1, 4): "X"}
    entrance = chance.randint(snug + 2, store - 3)
    half.door((entrance, 4), "north")
    half.door((entrance + 1, 4), "north")
    half.fill((half.width // 2 - 3, bottom - 1), (half.width // 2 + 1, bottom - 1), "X")
    half.signs[half.width // 2 - 3, bottom] = "X"
    half.scatter((2, 6), (right - 2, bottom), "o" * (half.width * half.depth // 20))
    half.scatter((1, 1), (right - 1, 1), "oo")


def _station(half: _Half) -> None:
    """Two platforms that face each other over an open track, with a carriage at each and a footbridge."""
    chance, right, bottom = half.chance, half.width - 1, half.depth - 1
    edge = half.depth - TRACK
    nose = chance.randint(1, 2)
    tail = half.width // 2 - 3
    half.room((nose, edge), (tail, bottom - 1))
    for x in (nose + 1, tail - 2):
        half.door((x, edge), "north", "open")
    half.door((nose + 4, bottom - 1), "south")
    half.door((tail, edge), "east")
    half.signs |= {(nose + 2, bottom - 1): "o", (tail - 1, bottom - 1): "o"}
    bridge = half.width // 2
    half.fill((bridge - 1, edge - 2), (bridge, bottom), "1")
    half.signs |= {(bridge, edge - 3): "H", (bridge - 1, edge + 1): "a"}
    for x in range(3, right, 5):
        if abs(x - bridge) > 2:
            half.signs |= {(x, edge - 3): "#", (x + 1, edge - 5): "o", (x + 2, edge - 5): "o"}
    office = chance.choice((2, right - 7))
    half.room((office, 3), (office + 5, 5))
    half.door((office + 1, 3), "north")
    half.door((office + 4, 5), "south")
    half.label((office + 3, 4), "Tickets", "Freight")
    half.scatter((1, 1), (right - 1, edge - 7), "XXoX" * (half.width // 12))
    half.scatter((bridge + 3, edge), (right - 1, bottom - 1), "X")


class Location(NamedTuple):
    """`size` is the width and half the depth. `lands` are the territories that are fought over here."""

    name: str
    lay_out: Callable[[_Half], None]
    size: tuple[int, int]
    lands: tuple[str, ...]


LOCATIONS = {
    "settlement": Location(
        "a settlement",
        _settlement,
        (26, 16),
        ("settlement", "holestead", "friendly_doc", "guilder_contact", "slave_market", "green_hivers"),
    ),
    "tunnels": Location(
        "tunnels",
        _tunnels,
        (26, 16),
        ("tunnels", "sector_tunnels", "vents", "mine_workings", "mineral_outcrop", "spore_cave"),
    ),
    "factory": Location(
        "a factory", _factory, (26, 16), ("workshop", "chem_pit", "water_still", "archeotech_hoard")
    ),
    "bar": Location("a bar", _bar, (20, 14), ("drinking_hole", "gambling_den")),
    "station": Location("a Maglev station", _station, (26, 16), ("junction",)),
}
LARGE = 38, 24


@lru_cache(maxsize=32)
def generate(place: str, seed: int, fighters: int = 20) -> Field:
    """Lay a place out until all of its floor can be walked to, which the first try nearly always can."""
    kind, chance = LOCATIONS[place], random.Random(seed)
    while True:
        half = _Half(*(kind.size if fighters <= 40 else LARGE), chance)
        kind.lay_out(half)
        field = half.whole(place)
        if len(largest_connected_area(Terrain(field))) == sum(it.footing for it in field.tiles.values()):
            return field


def suited_to(land: str) -> str:
    """Return the key of the place that suits a territory. Any other is fought over in random ruins."""
    return next((key for key, place in LOCATIONS.items() if land in place.lands), "random")
