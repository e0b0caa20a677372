"""The 3D6 roll, for skills and attacks alike."""

from fractions import Fraction

from rules.dice import odds
from rules.party.odds import Odds

UNTRAINED = 8
ALWAYS_PASSES, ALWAYS_FAILS = 3, 18
# The farthest distance in metres for each step of the Range Modifier.
RANGE_BANDS = (8, 16, 32, 64, 125, 250, 500, 1000)
FURTHEST = RANGE_BANDS[-1]


def passes(total: int, target: int) -> bool:
    return total == ALWAYS_PASSES or (total <= target and total != ALWAYS_FAILS)


def needed(target: int) -> str:
    """Return what a roll needs, in words, where a natural 3 or 18 may overrule its target."""
    if target < ALWAYS_PASSES:
        return f"{target} or less, or a natural {ALWAYS_PASSES}"
    return f"{target} or less" + (f", but no natural {ALWAYS_FAILS}" if target >= ALWAYS_FAILS else "")


def to_hit(ocv: int, dcv: int) -> int:
    return 11 + ocv - dcv


def range_modifier(metres: int, rmod: int = 0) -> int:
    """Return the OCV penalty for range. A weapon's RMod counts only where range does, and makes no bonus."""
    steps = sum(metres > band for band in RANGE_BANDS)
    return min(0, rmod - 2 * steps) if steps else 0


def chance(target: int) -> Fraction:
    return odds(lambda dice: passes(dice.total(3, "Roll"), target))[True]


def odds_of(ocv: int, dcv: int, activation: int | None = None, block: int | None = None) -> Odds:
    """Return an attack's odds. `activation` is a gun's roll to fire, and `block` the target's Block roll."""
    stopped = {}
    if activation:
        stopped["misfire"] = 1 - chance(activation)
    elif block is not None:
        stopped["blocked"] = chance(block)
    rolled = Fraction(1) - sum(stopped.values())
    hit = rolled * chance(to_hit(ocv, dcv))
    return {"hit": hit, "miss": rolled - hit} | stopped
