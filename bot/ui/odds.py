"""A table of chances that fits a phone."""

from collections.abc import Mapping
from fractions import Fraction

from bot.ui.messages import lines

MOST_ROWS = 30
_BAR = 8


def percent(chance: Fraction | float) -> str:
    """Never round a real chance to none, or to certainty."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{float(chance):.1%}"


def table(outcomes: Mapping[str, Fraction], *, exact: bool = True) -> str:
    """The names are the game's own words. Fractions are shown while they are all short."""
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
    items = list(totals.items())
    step = -(-len(items) // MOST_ROWS)
    bands = (items[at : at + step] for at in range(0, len(items), step))
    return {
        f"{band[0][0]}" + f" to {band[-1][0]}" * (len(band) > 1): sum(
            (chance for _, chance in band), Fraction(0)
        )
        for band in bands
    }
