"""The test to use a psychic power."""

from typing import NamedTuple

from rules.dice import Dice


class PowerTest(NamedTuple):
    success: bool
    perils: bool


def roll_power(dice: Dice, leadership: int, *, shadow: bool = False) -> PowerTest:
    """Take a power's test. Under the Shadow in the Warp, the two highest of three dice count."""
    high, low = dice.pool(3 if shadow else 2, "Power")[:2]
    return PowerTest(high + low <= leadership, high == low and high in (1, 6))
