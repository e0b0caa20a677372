"""Numbers in the rulebook that may be rolled: "30", "D3", "40+3D6", "2D6x10"."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.dice import Dice
from rules.errors import Refusal

_AMOUNT = re.compile(r"(\d{1,4})|(?:(\d{1,4})\+)?(\d?)d([1-9]\d?)(?:\+(\d{1,4}))?(?:x(\d{1,2}))?")


class Rolled(NamedTuple):
    """Marks a field of text as an amount, with the least and the most that it may come to."""

    least: int
    most: int


class Amount(NamedTuple):
    plus: int
    dice: int = 0
    sides: int = 6
    times: int = 1

    @property
    def average(self) -> float:
        return self.plus + self.dice * (self.sides + 1) / 2 * self.times


@lru_cache(maxsize=256)
def parse(text: str) -> Amount:
    found = _AMOUNT.fullmatch(text.lower().replace(" ", ""))
    if not found:
        raise Refusal(f'"{text[:40]}" is not an amount. Write it like 2, D3, 2D6 or D6+1.')
    fixed, before, count, sides, after, times = found.groups()
    if fixed:
        return Amount(int(fixed))
    return Amount(int(before or 0) + int(after or 0), int(count or 1), int(sides), int(times or 1))


def amount(dice: Dice, text: str, label: str) -> int:
    plus, count, sides, times = parse(text)
    return plus + (dice.total(count, label, sides=sides) * times if count else 0)
