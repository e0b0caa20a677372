"""The test to use a psychic power."""

from typing import NamedTuple

from rules.dice import Dice


class Focus(NamedTuple):
    success: bool
    perils: bool


def focus(dice: Dice, leadership: int, *, shadow: bool = False) -> Focus:
    """Under the Shadow in the Warp, the two highest of three dice count."""
    high, low = dice.pool(3 if shadow else 2, "Power")[:2]
    return Focus(high + low <= leadership, high == low and high in (1, 6))
