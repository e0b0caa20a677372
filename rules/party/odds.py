"""Exact odds under the names that players know the outcomes by."""

from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from typing import TypeVar

E = TypeVar("E", bound=Enum)

Odds = dict[str, Fraction]


def by_name(outcomes: type[E], found: Mapping[E, Fraction]) -> Odds:
    """Return the chance of each outcome by its name, the impossible ones too."""
    return {each.name.lower(): found.get(each, Fraction(0)) for each in outcomes}
