"""Finding a roster's headings, under whatever titles, and whatever a club calls its columns."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise

from bot.underhive.rosters import cells
from bot.underhive.words import HEADINGS
from rules.errors import Refusal
from rules.names import tidy
from rules.underhive.effects import STAT_NAMES
from rules.value import Value

Rows = list[list[str]]

MOST_TITLE_ROWS = 100
MOST_COLUMNS = 100
LONGEST_CELL = 10_000
NO_HEADINGS = (
    "No row has both a Name heading and a Class heading (or Type, or Rank). Put them above the fighters,"
    " with one fighter to a row. /roster export shows the layout."
)
# Stands for a cell of Excel's whose formula has no stored result.
UNCALCULATED = "\0formula"

_CALLED = {
    "name": "name, fighter, fighter name, model, model name, ganger name, character, member",
    "class": "class, type, rank, role, fighter type, position",
    "origin": "started as",
    **{stat: f"{short}, {name}" for short, (stat, name) in zip(HEADINGS, STAT_NAMES.items(), strict=True)},
    "xp": "xp, exp, experience, experience points, total xp",
    "due": "advances due",
    "kit": "weapon, equipment, gear, wargear, kit, item, armour, armor, grenade, ammo, stash, melee, ranged,"
    " melee weapon, ranged weapon, primary weapon, secondary weapon, pistol, sidearm",
    "skills": "skill, power, psychic power, mutation",
    "injuries": "injury, injuries, serious injuries, lasting injuries",
    "status": "status",
    "gang": "gang, gang name",
    "house": "house",
    "credits": "credits, gang credits",
    "lands": "territory, territories",
    # These are worked out, and never read.
    "worth": "cost, worth, value, total, total cost, rating, points",
}
_FIELDS = {cells.squash(name): field for field, called in _CALLED.items() for name in called.split(",")}
_FIELDS |= {"move": "move", "str": "strength", "init": "initiative"}
# A sheet may spread these over several columns.
LISTS = ("kit", "skills", "injuries", "lands", "traits", "worth")
# What a sheet may say of the whole gang, above its headings.
_LABELS = {"gang": "gang", "gangname": "gang", "house": "house", "territories": "lands"}
_LABELS |= dict.fromkeys(("credits", "gangcredits", "stash"), "credits")


class Line(Value):
    """A row by its fields. `headings` are the sheet's own words for them."""

    number: int
    values: dict[str, str]
    headings: dict[str, str]

    def word(self, field: str) -> str:
        """Give the start of a cell, to compare with a word such as "gang" or "dead"."""
        return cells.squash(self.values.get(field, "")[:20])

    def where(self, field: str) -> str:
        return f"Row {self.number}, {self.headings.get(field, field)}"


def field_of(heading: str) -> str | None:
    """A number or a note in brackets makes no difference: "Weapon 2", "Move (m)"."""
    bare = re.sub(r"\(.*\)|\d", "", heading[:60])
    if found := _field(bare):
        return found
    parts = {_field(part) for part in re.split(r"[&/,+]|\band\b", bare, flags=re.IGNORECASE)}
    if len(parts) == 1:
        return parts.pop()
    return "traits" if parts <= {"kit", "skills", "injuries"} else None


def _field(text: str) -> str | None:
    word = cells.squash(text)
    return _FIELDS.get(word) or (_FIELDS.get(word.removesuffix("s")) if len(word) > 3 else None)


def heading_row(rows: Rows) -> int | None:
    fields = ({field_of(cell) for cell in row[:MOST_COLUMNS] if cell} for row in rows[:MOST_TITLE_ROWS])
    return next((at for at, found in enumerate(fields) if {"name", "class"} <= found), None)


def lines(rows: Rows, notes: list[str]) -> Iterator[Line]:
    """Give the rows under the headings, less the empty ones. What is left unread is added to `notes`."""
    top = heading_row(rows)
    if top is None:
        raise Refusal(NO_HEADINGS)
    headings = [tidy(heading[:30]) for heading in rows[top][:MOST_COLUMNS]]
    fields = [field_of(heading) for heading in rows[top][:MOST_COLUMNS]]
    called = _called(fields, headings)
    classes = (cell for row in rows[top + 1 :] for cell in row[fields.index("class") :][:1])
    has_gang_row = any(cells.squash(cell[:20]) == "gang" for cell in classes)
    yield from _labelled(rows[:top], [*called, *["gang"] * has_gang_row])
    unread: dict[str, None] = {}
    for number, row in enumerate(rows[top + 1 :], start=top + 2):
        if any(cell.strip() for cell in row[len(fields) :]):
            raise Refusal(f"Row {number} has more cells than there are headings. Put a list in quotes.")
        values: dict[str, str] = {}
        for field, heading, cell in zip(fields, headings, row, strict=False):
            if _is_empty(field, cell) or field == "worth":
                continue
            if field is None:
                unread[heading or "one with no heading"] = None
            else:
                _require_readable(cell, f"Row {number}, {heading}")
                values[field] = f"{values[field]}\n{cell}" if field in values else cell.strip()
        if values and not _repeats_headings(values):
            yield Line(number, values, called)
    if unread:
        notes.append(f"These columns are left out: {', '.join(unread)}.")


def _is_empty(field: str | None, cell: str) -> bool:
    """A word for nothing, such as Nil, can still be a fighter's name."""
    return cells.is_blank(cell) and not (field == "name" and cell.strip().isalpha())


def _repeats_headings(values: dict[str, str]) -> bool:
    return all(field_of(values.get(field, "")) == field for field in ("name", "class"))


def _labelled(rows: Rows, given_below: Container[str]) -> Iterator[Line]:
    """Read "House: Goliath", in one cell or two, as a row about the gang. The table itself comes first."""
    for number, row in enumerate(rows, start=1):
        parts = [part.strip() for cell in row[:MOST_COLUMNS] for part in cell.split(":", 1) if part.strip()]
        for label, value in pairwise(parts):
            field = _LABELS.get(cells.squash(label[:30]))
            if field and field not in given_below and not (cells.is_blank(value) or field_of(value)):
                _require_readable(value, f"Row {number}")
                yield Line(number, {"class": "Stash", field: value}, {field: tidy(label[:30])})


def _called(fields: list[str | None], headings: list[str]) -> dict[str, str]:
    called: dict[str, str] = {}
    for field, heading in zip(fields, headings, strict=True):
        if field in called and field not in LISTS:
            raise Refusal(f"The columns {called[field]} and {heading} mean the same. Rename or remove one.")
        if field:
            called[field] = f"{called[field]} or {heading}" if field in called else heading
    return called


def _require_readable(cell: str, where: str) -> None:
    if cell == UNCALCULATED:
        raise Refusal(
            f"{where}: this formula has no result stored. Open the file in Excel, and save it again."
        )
    if len(cell) > LONGEST_CELL:
        raise Refusal(f"{where}: a cell can have up to {LONGEST_CELL:,} characters.")
