"""The cells that make up each fighter, however the sheet lays them out."""

import re
from dataclasses import dataclass, field

from bot.games.underhive.rosters import cells
from bot.games.underhive.rosters.grid import Cell
from bot.games.underhive.rosters.labels import Fact
from bot.games.underhive.rosters.name_index import CatalogueNames

_CLASS_LAST = re.compile(r"(.+?)\s*(?:[(\[,\n/:]|\s[-–—]\s)\s*([^(\[,\n/:]+?)[)\]]?")

Fields = dict[str, list[Cell]]


@dataclass
class Entry:
    """One fighter's cells, by field. `section` is the row above her that names a group, such as Juves.

    Besides the fields of `columns`, "repeated" holds what further rows say of her again, "apart" the lists
    that are hers only by standing under her, and "unticked" the cells that say that she lacks something.
    """

    fields: Fields
    section: Cell | None = None

    def text(self, field: str) -> str:
        return self.fields[field][0].text if self.fields.get(field) else ""

    def add(self, field: str, *more: Cell) -> None:
        self.fields.setdefault(field, []).extend(more)

    @property
    def cells(self) -> list[Cell]:
        return [cell for group in self.fields.values() for cell in group]


@dataclass
class Layout:
    """What was found on a sheet. `headings` are those that were understood, and `unknown` the others."""

    entries: list[Entry] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    headings: list[Cell] = field(default_factory=list)
    unknown: list[Cell] = field(default_factory=list)
    # Headings whose meaning comes from what is under them, or from one of their words.
    guessed: list[Cell] = field(default_factory=list)

    def places(self) -> set[object]:
        found = [*self.headings, *self.unknown, *self.guessed]
        found += (cell for entry in self.entries for cell in entry.cells)
        found += (cell for fact in self.facts for cell in (*fact.values, *fact.labels))
        return {cell.place for cell in found}


def name_and_class(text: str, names: CatalogueNames) -> tuple[str, str] | None:
    """Split "Vex (Leader)" or "Leader: Vex"."""
    found = _CLASS_LAST.fullmatch(text[: 2 * cells.LONGEST_NAME])
    orders = [(found[1], found[2]), (found[2], found[1])] if found else []
    return next(((name, role) for name, role in orders if names.role(role)), None)


def has_class(entry: Entry, names: CatalogueNames) -> bool:
    return bool(names.role(entry.text("class")) or name_and_class(entry.text("name"), names))


def is_filled(field: str, cell: Cell) -> bool:
    """Return whether a cell has a value. A word like Nil is blank, except as a fighter's name."""
    return not cells.is_blank(cell.text) or (field == "name" and cell.text.isalpha())
