"""What players do. Each function marked `@scenario` is one round, played many times on two sizes."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from benchmarks.harness.campaigns import LARGE, USUAL, Size


@dataclass(frozen=True)
class Scenario:
    play: Callable
    system: str
    sizes: tuple[Size, ...]
    # Its share of the usual number of rounds.
    weight: float
    # It is judged against the floor, so a short run gives it all its rounds.
    everyday: bool

    @property
    def name(self):
        return f"{self.play.__module__.rpartition('.')[2]}.{self.play.__name__}"


_known = []


def scenario(system="underhive", *, sizes=(USUAL, LARGE), weight=1, everyday=False):
    def register(play):
        _known.append(Scenario(play, system, sizes, weight, everyday))
        return play

    return register


def scenarios():
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return _known
