"""Finding a sheet's fighters: in rows under headings, in columns beside them, or on a card each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from bot.underhive.rosters import cells, columns, labels
from bot.underhive.rosters.columns import LISTS, OF_THE_GANG, Column
from bot.underhive.rosters.glossary import Glossaries
from bot.underhive.rosters.grid import Cell, Grid
from bot.underhive.rosters.labels import Fact
from bot.underhive.rosters.vocabulary import means_gone
from rules.errors import Refusal
from rules.underhive.effects import STAT_NAMES

MOST_TITLE_ROWS = 100
# Each row of headings starts a table, and a sheet may repeat them for every fighter.
_ROWS_SAMPLED = 50
_GROUPS = ("profile", "characteristics", "stats", "statistics", "1", "2", "3", "4")
_SECTIONS = cells.words_in("hired guns, hired gun, active, alive, reserves")
_CLASS_LAST = re.compile(r"(.+?)\s*(?:[(\[,\n/:]|\s[-–—]\s)\s*([^(\[,\n/:]+?)[)\]]?")

Fields = dict[str, list[Cell]]


@dataclass
class Entry:
    """One fighter's cells, by field. `section` is the row above her that names a group, such as Juves."""

    fields: Fields
    section: Cell | None = None

    def text(self, field: str) -> str:
        return self.fields[field][0].text if self.fields.get(field) else ""

    @property
    def cells(self) -> list[Cell]:
        return [cell for group in self.fields.values() for cell in group]


@dataclass
class Layout:
    """What was found. `headings` are the cells that say what others mean, and `unknown` those that don't."""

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


def find(grid: Grid, names: Glossaries) -> Layout | None:
    if any(columns.are_headings(row, names.role) for row in grid[:MOST_TITLE_ROWS]):
        return _Table(names).read(grid)
    turned = [list(each) for each in zip_longest(*grid[:MOST_TITLE_ROWS], fillvalue=Cell("", 0, 0, ""))]
    for column in turned:
        fields = [columns.field_of(cell.text) for cell in column]
        if fields.count("name") == 1 and "class" in fields and columns.are_headings(column, names.role):
            return _Table(names).read(turned)
    return _cards(grid)


def name_and_class(text: str, names: Glossaries) -> tuple[str, str] | None:
    """Split "Vex (Leader)" or "Leader: Vex"."""
    found = _CLASS_LAST.fullmatch(text[: 2 * cells.LONGEST_NAME])
    orders = [(found[1], found[2]), (found[2], found[1])] if found else []
    return next(((name, role) for name, role in orders if names.role(role)), None)


def has_class(entry: Entry, names: Glossaries) -> bool:
    return bool(names.role(entry.text("class")) or name_and_class(entry.text("name"), names))


def _is_filled(field: str, cell: Cell) -> bool:
    """A word for nothing, such as Nil, can still be a fighter's name."""
    return not cells.is_blank(cell.text) or (field == "name" and cell.text.isalpha())


class _Table:
    def __init__(self, names: Glossaries) -> None:
        self._names = names
        self._layout = Layout()
        self._columns: list[Column] = []
        self._width = 0
        self._section: Cell | None = None
        # The fighter that a row of lists would go on from, or the gang's own row.
        self._above: Entry | None = None
        self._in_stash = False
        # Whether the last row was a fighter or headings, and whether a footer has begun since.
        self._adjoins = False
        self._in_footer = False

    def read(self, grid: Grid) -> Layout:
        at = 0
        while at < len(grid):
            row = grid[at]
            if columns.are_headings(row, self._names.role):
                at += self._headings(grid, at)
                continue
            if not any(cell.text for cell in row):
                self._adjoins = False
            elif not self._lone_heading(row) and self._columns:
                self._row(row)
            at += 1
        return self._layout

    def _headings(self, grid: Grid, at: int) -> int:
        """Read headings on one row or two, and return how many rows to move on by."""
        upper, lower = _before_labels(grid[at]), []
        body = grid[at + 1 : at + _ROWS_SAMPLED]
        if body and columns.are_subheadings(body[0]) and not any(self._names.role(c.text) for c in body[0]):
            lower = body.pop(0)
        headings = columns.combined(upper, lower)
        self._columns = columns.columns_of(headings, body, self._names.role)
        self._width = max(len(grid[at]), len(lower))
        for row in (upper, lower):
            for cell, heading, column in zip(row, headings, self._columns, strict=False):
                if cell.text == heading and column.field in ("other", "later"):
                    self._layout.unknown.append(cell)
                elif columns.field_of(cell.text) or cell.text.lower() in _GROUPS:
                    self._layout.headings.append(cell)
                elif cell.text and cell.text == heading:
                    self._layout.guessed.append(cell._replace(heading=column.field))
        self._above, self._adjoins, self._in_footer, self._in_stash = None, True, False, False
        return 2 if lower else 1

    def _lone_heading(self, row: list[Cell]) -> bool:
        """Take note of a row such as "Juves" or "Graveyard", which speaks for the rows under it."""
        filled = [cell for cell in row if cell.text]
        if len(filled) > 1:
            return False
        [cell] = filled
        at = row.index(cell)
        if at and at < len(self._columns) and self._columns[at].field not in ("name", "class"):
            return False
        text = re.sub(r"(?i)(?<=heav)ies\b", "y", cell.text).rstrip(":")
        if not (self._names.role(text) or means_gone(text) or cells.squash(text) in _SECTIONS):
            return False
        self._section, self._above, self._adjoins = cell._replace(text=text), None, True
        self._in_footer = False
        return True

    def _row(self, row: list[Cell]) -> None:
        fields = self._fields(row)
        first = next(cell for cell in row if cell.text)
        entry = Entry({key: each for key, each in fields.items() if key not in OF_THE_GANG}, self._section)
        if self._is_gang_row(entry, fields):
            self._gang_row(entry, fields)
            return
        if self._above and self._is_labelled_list(first, entry):
            self._labelled_lists(self._above, row)
            return
        if self._is_fighter(entry, first):
            if any(cell.text for cell in row[self._width :]) and not labels.is_label(row[self._width].text):
                raise Refusal(
                    f"Row {first.row} has more cells than there are headings. Put a list in quotes."
                )
            self._add(entry)
        elif fields.keys() & {"name", "class"} or labels.is_label(first.text):
            self._in_footer |= labels.is_label(first.text)
            self._above, self._adjoins, self._in_stash = None, False, False
        elif self._in_stash:
            fields["stash"] += fields.pop("kit", [])
        elif self._above and entry.fields.keys() & {*LISTS, "profile"}:
            for key in entry.fields.keys() & {*LISTS, "profile", "worth", "other"}:
                self._above.fields.setdefault(key, []).extend(entry.fields[key])
        if not self._in_footer:
            self._layout.facts += (Fact(key, tuple(fields[key])) for key in OF_THE_GANG if fields.get(key))

    def _fields(self, row: list[Cell]) -> Fields:
        """Sort a row's cells by field. A label beside the table ends the columns from there on."""
        fields: Fields = defaultdict(list)
        for at, (cell, column) in enumerate(zip(row, self._columns, strict=False)):
            is_beside = any(each.field == "name" for each in self._columns[:at]) if cell.text else False
            if (
                is_beside
                and column.field in ("other", "lands", "stash", "credits")
                and labels.field_of(cell.text)
            ):
                self._columns[at:] = [
                    each if each.field in (*LISTS, *STAT_NAMES, "class", "xp") else Column("", "")
                    for each in self._columns[at:]
                ]
            elif self._columns[at].field and _is_filled(column.field, cell):
                fields[column.field].append(cell._replace(heading=column.heading))
        return fields

    def _is_gang_row(self, entry: Entry, fields: Fields) -> bool:
        word = (entry.text("class") or entry.text("name")).lower()
        holds = fields.keys() & {"kit", *OF_THE_GANG}
        return word in ("gang", "stash") and bool(holds or (word == "gang" and entry.text("name")))

    def _gang_row(self, entry: Entry, fields: Fields) -> None:
        label = (fields.get("class") or fields["name"])[0]
        if label.text.lower() == "gang" and "class" in fields:
            fields["gang"] += fields.pop("name", [])
        fields["stash"] += fields.pop("kit", [])
        self._layout.headings.append(label)
        found = (key for key in (*OF_THE_GANG, "notes", "worth") if fields.get(key))
        self._layout.facts += (Fact(key, tuple(fields[key]), (label,)) for key in found)
        self._above, self._adjoins, self._in_stash, self._in_footer = None, True, True, False

    def _is_labelled_list(self, first: Cell, entry: Entry) -> bool:
        field = columns.field_of(first.text[:60].partition(":")[0])
        starts_row = first.text in (entry.text("name"), entry.text("class")) or ":" in first.text
        return field in LISTS and starts_row and self._adjoins and not has_class(entry, self._names)

    def _labelled_lists(self, entry: Entry, row: list[Cell]) -> None:
        """Read a row such as "Weapons: Lasgun" under a fighter's profile."""
        field = heading = ""
        for cell in row:
            label, _, text = cell.text.partition(":")
            if (found := columns.field_of(label)) in LISTS:
                field, heading, cell = found, label, cell._replace(text=text.strip())
                self._layout.headings.append(cell)
            elif labels.is_label(cell.text):
                return
            if field and not cells.is_blank(cell.text):
                entry.fields.setdefault(field, []).append(cell._replace(heading=heading))

    def _is_fighter(self, entry: Entry, first: Cell) -> bool:
        name, role = entry.text("name"), entry.text("class")
        names, fields = self._names, entry.fields
        is_armed = any(names.knows("kit", cell.text) for cell in fields.get("kit", ()))
        if has_class(entry, names):
            return bool(name) or "kit" in fields
        if not any(map(str.isalpha, name)) or any(map(labels.is_label, (first.text, name, role))):
            return False
        if (
            cells.squash(name[:20]).startswith("total")
            or name.startswith("#")
            or names.lists["kit"].find(name)
        ):
            return False
        has_profile = sum(bool(cells.loose_number(entry.text(stat))) for stat in STAT_NAMES) > 1
        if has_profile or (is_armed and not self._in_footer):
            return True
        if role:
            return self._adjoins and any(map(str.isalpha, role))
        order = [column.field for column in self._columns]
        under_merged_class = "class" in order[: order.index("name")]
        in_section = self._section is not None and "class" not in order
        return self._adjoins and bool(under_merged_class or in_section or fields.keys() & {*LISTS, "xp"})

    def _add(self, entry: Entry) -> None:
        above = self._above
        self._adjoins, self._in_footer, self._in_stash = True, False, False
        if above and _repeats(above, entry):
            for key, group in entry.fields.items():
                if key in (*LISTS, "profile", "worth", "other"):
                    above.fields.setdefault(key, []).extend(group)
                else:
                    above.fields.setdefault("repeated", []).extend(group)
        else:
            self._layout.entries.append(entry)
            self._above = entry


def _repeats(above: Entry, entry: Entry) -> bool:
    """Return whether a row is the same fighter again, with another of her weapons or skills."""
    single = entry.fields.keys() - {*LISTS, "profile", "worth", "other"}
    same = "name" in single and all(entry.text(key) == above.text(key) for key in single)
    return same and any(entry.text(key) not in ("", above.text(key)) for key in LISTS)


def _before_labels(row: list[Cell]) -> list[Cell]:
    """Cut off "Credits: 85" and the like, where they stand on the same row as the headings."""
    for at, cell in enumerate(row):
        after = row[at + 1].text if at + 1 < len(row) else ""
        has_value = (
            cell.text.partition(":")[2]
            or after.isdigit()
            or (":" in cell.text and after and ":" not in after)
        )
        if (
            has_value
            and labels.field_of(cell.text)
            and any(columns.field_of(c.text) == "name" for c in row[:at])
        ):
            return row[:at]
    return row


def _cards(grid: Grid) -> Layout | None:
    """Read a card for each fighter, from one Name label to the next. Cards may stand side by side."""
    layout = Layout()
    cards: dict[int, Entry] = {}
    for at, row in enumerate(grid):
        for cell in row:
            label, _, inline = cell.text.partition(":")
            field = columns.field_of(label)
            if not field or field in OF_THE_GANG:
                continue
            if field == "name":
                cards[cell.column] = Entry({})
                layout.entries.append(cards[cell.column])
            card = cards.get(max((start for start in cards if start <= cell.column), default=-1))
            if card is None or (field in card.fields and field not in LISTS):
                continue
            values = (
                [cell._replace(text=inline.strip())] if inline.strip() else _values(grid, at, cell, field)
            )
            layout.headings.append(cell._replace(text=label))
            for value in values:
                if _is_filled(field, value):
                    card.fields.setdefault(field, []).append(value._replace(heading=label.strip()))
    layout.entries = [each for each in layout.entries if "name" in each.fields and len(each.fields) > 1]
    return layout if layout.entries else None


def _values(grid: Grid, at: int, label: Cell, field: str) -> Iterator[Cell]:
    """Yield the cells to the right of a card's label or, in a row of labels, the one under it."""

    def is_value(cell: Cell) -> bool:
        return bool(cell.text) and not (
            columns.field_of(cell.text.partition(":")[0]) or labels.is_label(cell.text)
        )

    beside = grid[at][label.column + 1 :]
    below = grid[at + 1][label.column :][:1] if at + 1 < len(grid) else []
    for cell in beside if beside and is_value(beside[0]) else below:
        if not is_value(cell):
            return
        yield cell
        if field not in LISTS:
            return
