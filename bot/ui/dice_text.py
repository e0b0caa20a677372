"""How an event's dice read."""

import re
from collections.abc import Iterable, Sequence

from bot.ui.text import small
from rules.dice import Roll

PASS, FAIL = "✅", "❌"
# More rolls than this share a line.
MOST_LINES = 8

_TARGET = re.compile(r"(\d+)(\+| or less)(?::|$)")
_IN_LABEL = re.compile(r" \((\d+)(\+)\)$")


def passed(roll: Roll) -> bool | None:
    """Return whether a roll met the target in its note or its label, or None if it had no target."""
    if not (found := _TARGET.match(roll.why) or _IN_LABEL.search(roll.label)):
        return None
    total, target = sum(roll.faces), int(found[1])
    return total >= target if found[2] == "+" else total <= target


def mark(success: bool | None) -> str:
    return "🎲" if success is None else PASS if success else FAIL


def roll_text(roll: Roll) -> str:
    notes = [roll.why, "kept" if roll.kept else "", f"D{roll.sides}" if roll.sides != 6 else ""]
    note = ", ".join(filter(None, notes))
    return f"{roll.label} **{', '.join(map(str, roll.faces))}**" + (f" ({note})" if note else "")


def dice_line(rolls: Iterable[Roll]) -> str:
    """Return rolls as one line of small print."""
    ticks = {None: "", True: " ✓", False: " ✗"}
    return small(" · ".join(roll_text(roll) + ticks[passed(roll)] for roll in rolls))


def dice_rows(rolls: Sequence[Roll]) -> str:
    """Return rolls for a card: one to a line with its pass or fail, unless none was a test."""
    if len(rolls) > MOST_LINES or all(passed(roll) is None for roll in rolls):
        return dice_line(rolls)
    return "\n".join(f"{mark(passed(roll))} {roll_text(roll)}" for roll in rolls)
