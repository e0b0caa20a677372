"""How an event's dice read."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from bot.ui.text import small
from rules.dice import Roll

PASS, FAIL = "✅", "❌"
# More lines than this become one.
MOST_LINES = 8

_TARGET = re.compile(r"(\d+)(\+| or less)(?::|$|, (?:or a|but no) natural)")
_NATURAL = re.compile(r", (or a|but no) natural (\d+)")
_IN_LABEL = re.compile(r" \((\d+)(\+)\)$")


def passed(roll: Roll) -> bool | None:
    """Return whether a roll met the target in its note or its label, or None if it had no target."""
    if not (found := _TARGET.match(roll.why) or _IN_LABEL.search(roll.label)):
        return None
    total, target = sum(roll.faces), int(found[1])
    if (natural := _NATURAL.search(roll.why)) and total == int(natural[2]):
        return natural[1] == "or a"
    return total >= target if found[2] == "+" else total <= target


def mark(success: bool | None) -> str:
    return "🎲" if success is None else PASS if success else FAIL


def _faces(roll: Roll) -> str:
    """Format a roll's faces, added up if it is their total that meets a target."""
    if len(roll.faces) > 1 and passed(roll) is not None:
        return f"{'+'.join(map(str, roll.faces))} = **{sum(roll.faces)}**"
    return f"**{', '.join(map(str, roll.faces))}**"


def roll_text(roll: Roll, *repeats: Roll) -> str:
    if found := _IN_LABEL.search(roll.label):
        roll = replace(roll, label=roll.label[: found.start()], why=f"{found[1]}+")
    notes = [roll.why, "kept" if roll.kept else "", f"D{roll.sides}" if roll.sides != 6 else ""]
    note = ", ".join(filter(None, notes))
    faces = " · ".join(map(_faces, (roll, *repeats)))
    return f"{roll.label} {faces}" + (f" ({note})" if note else "")


def dice_line(rolls: Iterable[Roll]) -> str:
    """Return rolls as one line of small print."""
    ticks = {None: "", True: " ✓", False: " ✗"}
    return small(" · ".join(roll_text(roll) + ticks[passed(roll)] for roll in rolls))


def _kind(roll: Roll) -> tuple[bool | None, Roll]:
    """Return what the rolls that share a line have in common."""
    return passed(roll), replace(roll, faces=())


def _rows(rolls: Iterable[Roll]) -> list[str]:
    return [f"{mark(verdict)} {roll_text(*run)}" for (verdict, _), run in groupby(rolls, _kind)]


def dice_rows(rolls: Sequence[Roll]) -> str:
    """Return rolls for a card: a line for each, or for a run of like ones, with its pass or fail.

    If that takes too many lines, as a burst can, each roll joins the first that is like it.
    """
    if all(passed(roll) is None for roll in rolls):
        return dice_line(rolls)
    if len(rows := _rows(rolls)) > MOST_LINES:
        kinds = list(dict.fromkeys(map(_kind, rolls)))
        rows = _rows(sorted(rolls, key=lambda roll: kinds.index(_kind(roll))))
    return "\n".join(rows) if len(rows) <= MOST_LINES else dice_line(rolls)
