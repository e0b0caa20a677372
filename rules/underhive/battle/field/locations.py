"""The kinds of place that the generator makes, from the plots that are drawn in locations.toml."""

import random
import tomllib
from dataclasses import replace
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from rules.underhive.battle.field import drawings, edges
from rules.underhive.battle.field.drawings import Drawn
from rules.underhive.battle.field.generation import MOST_ON_A_SMALL_FIELD
from rules.underhive.battle.field.layout import Field, Label, from_half
from rules.underhive.battle.field.squares import Square

# The rows on each side of a station's middle that its track takes.
TRACK = 3
# The signs of a drawing that are left to chance, and what each may become.
CHANCES = {"*": "ooX", "?": "..oX", ":": ".oo", "%": "XXX#", "/": "Dd"}
LABEL = "@"


class Location(NamedTuple):
    name: str
    # The territories that are fought over here.
    lands: list[str]
    # The rows of plots in the northern half, on a small field and on a large one.
    small: list[str]
    large: list[str]
    # What runs down the west and east sides.
    rim: str = "."


class Plot(NamedTuple):
    drawings: list[str]
    # It joins what lies beside it, and so is never mirrored.
    fixed: bool = False
    labels: tuple[str, ...] = ()


_FILE = tomllib.loads(files(__package__).joinpath("locations.toml").read_text("utf-8"))
LOCATIONS = {key: Location(**each) for key, each in _FILE["places"].items()}
PLOTS = {key: Plot(**each) for key, each in _FILE["plots"].items()}


@lru_cache(maxsize=32)
def generate(place: str, seed: int, fighters: int = 20) -> Field:
    kind = LOCATIONS[place]
    plan = kind.small if fighters <= MOST_ON_A_SMALL_FIELD else kind.large
    return replace(lay_out(plan, kind.rim, random.Random(seed)), place=place)


def lay_out(plan: list[str], rim: str, chance: random.Random) -> Field:
    """Set the plots side by side and row under row, and turn that half round to make the other."""
    half, top = Drawn({}, {}), 0
    names = {key: chance.sample(plot.labels, len(plot.labels)) for key, plot in PLOTS.items()}
    labels: list[tuple[Square, str, str]] = []
    for row in plan:
        left = 1
        for key in row.split():
            signs, barriers = drawings.read(_pick(PLOTS[key], chance), (left, top))
            for at in (at for at, sign in signs.items() if sign == LABEL):
                signs[at] = "."
                if names[key]:
                    labels.append((at, names[key].pop(), names[key].pop()))
            half.signs.update(signs)
            half.barriers.update(barriers)
            left, bottom = (end + 1 for end in max(signs))
        top = bottom
    rows = Field((rim * (left + 1),) * top).with_signs(half.signs).rows
    return _completed(from_half(rows), half, labels)


def _pick(plot: Plot, chance: random.Random) -> str:
    """Return one of a plot's drawings, either way round, with all that it leaves to chance settled."""
    mirrored = [] if plot.fixed else map(drawings.mirrored, plot.drawings)
    drawing = chance.choice([*plot.drawings, *mirrored])
    return "".join(chance.choice(CHANCES[sign]) if sign in CHANCES else sign for sign in drawing)


def _completed(field: Field, half: Drawn, labels: list[tuple[Square, str, str]]) -> Field:
    """Add the north's barriers to both halves. Each label has a twin in the south, under another name."""
    turned = field.opposite
    south = {edges.between(turned(a), turned(b)): kind for (a, b), kind in half.barriers.items()}
    both = (each for at, one, other in labels for each in (Label(at, one), Label(turned(at), other)))
    return replace(field.with_barriers(half.barriers | south), labels=tuple(both))


def suited_to(land: str) -> str:
    """Return the key of the place that suits a territory. Any other is fought over in random ruins."""
    return next((key for key, place in LOCATIONS.items() if land in place.lands), "random")
