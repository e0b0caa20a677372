"""A table of chances that fits a phone."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from bot.ui.messages import lines

MOST_ROWS = 30
_BAR = 8


def percent(chance: Fraction | float) -> str:
    """Format a chance, never rounding it to 0% or 100% unless it is exactly that."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{float(chance):.1%}"


def table(outcomes: Mapping[str, Fraction], *, exact: bool = True) -> str:
    """Format chances by name, unescaped, with fractions if all of them are short."""
    width, peak = max(map(len, outcomes)), max(outcomes.values())
    fractions = exact and all(chance.denominator < 10**5 for chance in outcomes.values())
    rows = (
        f"{name.replace('_', ' '):>{width}} {percent(chance):>6} "
        + (str(chance) if fractions else "█" * round(_BAR * chance / peak))
        for name, chance in outcomes.items()
    )
    return lines("```", rows, "```")


def banded(totals: Mapping[int, Fraction]) -> dict[str, Fraction]:
    """Gather totals, lowest first, into few enough rows."""
    every, step = list(totals), ceil(len(totals) / MOST_ROWS)
    rows = {}
    for band in (every[at : at + step] for at in range(0, len(every), step)):
        name = f"{band[0]} to {band[-1]}" if len(band) > 1 else str(band[0])
        rows[name] = sum((totals[total] for total in band), Fraction(0))
    return rows
