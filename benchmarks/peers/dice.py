"""Time rolls against d20, and exact odds against icepool."""

import functools
import gc
import sys
import time
from collections.abc import Callable
from fractions import Fraction

import d20
import icepool

from rules.dice import chances, roll
from rules.dice.notation.grammar import parse
from rules.dice.notation.spelling import read_modifiers

ROLLS = (
    "1d20",
    "1d20+5",
    "2d20kh1+5",
    "4d6kh3",
    "8d6",
    "2d6ro<3+4",
    "3d6e6",
    "1d8[slashing]+2d6[fire]+3",
    "(1d6+2)*3",
    "100d6",
)
POOLS: dict[str, Callable[[], icepool.Die]] = {
    "3d6": lambda: 3 @ die(6),
    "10d6": lambda: 10 @ die(6),
    "100d6": lambda: 100 @ die(6),
    "4d6kh3": lambda: die(6).highest(4, 3),
    "10d10kh3": lambda: die(10).highest(10, 3),
    "30d12kh10": lambda: die(12).highest(30, 10),
    "8d6cs>=5": lambda: 8 @ die(6).map(lambda face: int(face >= 5)),
    "2d6ro<3": lambda: 2 @ die(6).reroll([1, 2], depth=1),
    "2d20kh1+5": lambda: die(20).highest(2, 1) + 5,
    "4d8+3d6+2d4+1": lambda: 4 @ die(8) + 3 @ die(6) + 2 @ die(4) + 1,
}
ROUNDS = 9


def die(sides: int) -> icepool.Die:
    """Make a new die each time, since icepool keeps its sums on the die."""
    return icepool.Die(range(1, sides + 1))


def race(
    ours: Callable[[], object], theirs: Callable[[], object], calls: int, reset: Callable[[], None]
) -> tuple[float, float]:
    """Return each side's best time for a call. They take turns, so that other load falls on both."""
    best = [float("inf")] * 2
    for _ in range(ROUNDS):
        for side, work in enumerate((ours, theirs)):
            reset()
            start = time.perf_counter()
            for _ in range(calls):
                work()
            best[side] = min(best[side], (time.perf_counter() - start) / calls)
    return best[0], best[1]


def forget_parses() -> None:
    parse.cache_clear()
    read_modifiers.cache_clear()


def time_roll(text: str, *, cold: bool) -> tuple[float, float]:
    roller = d20.Roller()

    def ours() -> str:
        if cold:
            forget_parses()
        return str(roll(text))

    def theirs() -> str:
        return str(roller.roll(d20.diceast.parser.parse(text, start="expr") if cold else text))

    return race(ours, theirs, 100, lambda: None)


def cache_clearer() -> Callable[[], None]:
    """Return a function that empties every cache of ours and of icepool's."""
    cached = type(functools.cache(int))
    caches = [
        found
        for found in gc.get_objects()
        if type(found) is cached and found.__module__.startswith(("icepool", "rules"))
    ]

    def reset() -> None:
        for cache in caches:
            cache.cache_clear()
        # icepool's shared evaluators remember their subproblems too.
        for evaluator in vars(sys.modules["icepool.evaluator"]).values():
            if isinstance(evaluator, icepool.MultisetEvaluator):
                getattr(evaluator, "_cache", {}).clear()

    return reset


def time_odds(text: str) -> tuple[float, float]:
    def theirs() -> dict[int, Fraction]:
        result = POOLS[text]()
        return dict(zip(result.outcomes(), result.probabilities(), strict=True))

    assert chances(text).outcomes == theirs()
    return race(lambda: chances(text), theirs, 1, cache_clearer())


def time_rolls(*, cold: bool) -> list[tuple[str, float, float]]:
    """Return each case's name, our seconds and the peer's seconds."""
    return [(f"`{text}`" + ", first time" * cold, *time_roll(text, cold=cold)) for text in ROLLS]


def time_pools() -> list[tuple[str, float, float]]:
    return [(f"odds of `{text}`", *time_odds(text)) for text in POOLS]
