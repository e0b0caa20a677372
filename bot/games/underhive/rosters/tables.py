"""Finding fighters in rows under headings, among titles, groups, totals and footers."""

import re
from collections import defaultdict

from bot.games.underhive.rosters import cells, columns, labels
from bot.games.underhive.rosters.columns import LISTS, OF_THE_GANG, Column
from bot.games.underhive.rosters.entries import Entry, Fields, Layout, has_class, is_filled
from bot.games.underhive.rosters.grid import Cell, Grid
from bot.games.underhive.rosters.labels import Fact
from bot.games.underhive.rosters.name_index import CatalogueNames
from bot.games.underhive.rosters.vocabulary import NEAREST_CLASS, means_gone
from bot.games.underhive.words import HEADINGS
from rules.errors import Refusal
from rules.underhive.effects import STAT_NAMES

# Each row of headings starts a table, and a sheet may repeat them for every fighter.
_ROWS_SAMPLED = 50
_TICKS = ("x", "y", "yes", "true", "✓", "✔")
_NO_TICKS = ("0", "n", "no", "false")
_PROFILE = re.compile(
    r"[ ,/]+".join(rf'(?:{short} ?:? ?)?([0-9]{{1,2}})"?' for short in HEADINGS), re.IGNORECASE
)
_GROUPS = ("profile", "characteristics", "stats", "statistics", "1", "2", "3", "4")
_SECTIONS = cells.words_in("hired guns, hired gun, active, alive, reserves")
# The fields that a further row can add to.
_CONTINUED = {*LISTS, "profile", "worth", "other"}


class TableReader:
    def __init__(self, names: CatalogueNames) -> None:
        self._names = names
        self._layout = Layout()
        self._columns: list[Column] = []
        self._width = 0
        self._section: Cell | None = None
        # The fighter that a row of lists would go on from, or the gang's own row.
        self._above: Entry | None = None
        self._in_stash = False
        # The headings of a table of weapons under that fighter.
        self._weapon_headings: list[Cell] = []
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
                self._adjoins, self._weapon_headings = False, []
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
        found = columns.columns_of(headings, body, self._names.role)
        self._columns = [self._with_ticks(each) for each in found]
        self._weapon_headings = []
        self._width = max(len(grid[at]), len(lower))
        for row in (upper, lower):
            for cell, heading, column in zip(row, headings, self._columns, strict=False):
                if cell.text == heading and column.field in ("other", "later"):
                    self._layout.unknown.append(cell)
                elif columns.field_of(cell.text) or cell.text.lower() in _GROUPS:
                    self._layout.headings.append(cell)
                elif cell.text and cell.text == heading:
                    meant = "who has it" if column.field == "ticks" else column.field
                    self._layout.guessed.append(cell._replace(heading=meant))
        self._above, self._adjoins, self._in_footer, self._in_stash = None, True, False, False
        return 2 if lower else 1

    def _with_ticks(self, column: Column) -> Column:
        """Mark a column that is named after an item or a skill as holding ticks or counts."""
        is_named = any(self._names.lists[each].find(column.heading) for each in ("kit", "skills"))
        return Column("ticks", column.heading) if column.field == "other" and is_named else column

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
        if self._above and not has_class(entry, self._names) and self._weapon_row(self._above, row, first):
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
            if labels.is_label(first.text):
                self._in_footer = True
            if self._in_footer or len(fields) != 1:
                self._adjoins = False
            self._above, self._in_stash = None, False
        elif self._in_stash:
            fields["stash"] += fields.pop("kit", [])
        elif self._above and entry.fields.keys() & {*LISTS, "profile"}:
            for key in entry.fields.keys() & _CONTINUED:
                self._above.add(key, *entry.fields[key])
                if key in LISTS and not self._adjoins:
                    self._above.add("apart", *entry.fields[key])
        if not self._in_footer:
            self._layout.facts += (Fact(key, tuple(fields[key])) for key in OF_THE_GANG if fields.get(key))

    def _fields(self, row: list[Cell]) -> Fields:
        """Sort a row's cells by field. A label beside the table ends the columns from there on."""
        fields: Fields = defaultdict(list)
        for at, (cell, column) in enumerate(zip(row, self._columns, strict=False)):
            is_label = column.field in ("other", "lands", "stash", "credits") and labels.field_of(cell.text)
            if is_label and any(each.field == "name" for each in self._columns[:at]):
                self._columns[at:] = [
                    each if each.field in (*LISTS, *STAT_NAMES, "class", "xp") else Column("", "")
                    for each in self._columns[at:]
                ]
            elif self._columns[at].field and is_filled(column.field, cell):
                _store_cell(fields, column.field, cell._replace(heading=column.heading))
        return fields

    def _weapon_row(self, entry: Entry, row: list[Cell], first: Cell) -> bool:
        """Read a row of a table of weapons under a fighter's profile, or return False if it is none."""
        fields = [columns.field_of(cell.text) for cell in row]
        if columns.field_of(first.text) == "kit" and "profile" in fields and self._adjoins:
            self._weapon_headings = row
            self._layout.headings += (cell for cell, field in zip(row, fields, strict=True) if field)
            return True
        pairs = zip(self._weapon_headings, row, strict=False)
        given = [(heading, cell) for heading, cell in pairs if heading.text]
        if not given or given[0][1] != first or labels.is_label(first.text):
            return False
        for heading, cell in given:
            if not cells.is_blank(cell.text):
                field = "kit" if cell == first else "profile"
                entry.add(field, cell._replace(heading=heading.text[:30]))
        entry.add("apart", first)
        return True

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
                entry.add(field, cell._replace(heading=heading))

    def _is_fighter(self, entry: Entry, first: Cell) -> bool:
        name, role = entry.text("name"), entry.text("class")
        names, fields = self._names, entry.fields
        is_armed = any(names.knows("kit", cell.text) for cell in fields.get("kit", ()))
        if has_class(entry, names):
            return bool(name) or "kit" in fields
        if not any(map(str.isalpha, name)) or any(map(labels.is_label, (first.text, name, role))):
            return False
        is_total = cells.squash(name[:20]).startswith("total")
        if is_total or name.startswith("#") or names.lists["kit"].find(name):
            return False
        has_profile = sum(bool(cells.loose_number(entry.text(stat))) for stat in STAT_NAMES) > 1
        if has_profile or (is_armed and not self._in_footer):
            return True
        if role:
            words = role[: cells.LONGEST_NAME].lower().split()
            is_like_a_class = any(word in NEAREST_CLASS or names.role(word) for word in words)
            return is_like_a_class or (self._adjoins and any(map(str.isalpha, role)))
        order = [column.field for column in self._columns]
        under_merged_class = "class" in order[: order.index("name")]
        in_section = self._section is not None and "class" not in order
        return self._adjoins and bool(under_merged_class or in_section or fields.keys() & {*LISTS, "xp"})

    def _add(self, entry: Entry) -> None:
        above, self._weapon_headings = self._above, []
        self._adjoins, self._in_footer, self._in_stash = True, False, False
        if above and _repeats(above, entry):
            for key, group in entry.fields.items():
                above.add(key if key in _CONTINUED else "repeated", *group)
        else:
            self._layout.entries.append(entry)
            self._above = entry


def _store_cell(fields: Fields, field: str, cell: Cell) -> None:
    """Put a cell under its field. Ticks, quantities and a profile in one cell become what they stand for."""
    text = cell.text.lower()
    if field == "ticks" and text in _NO_TICKS:
        fields["unticked"].append(cell)
    elif field == "ticks" and (text in _TICKS or text in ("1", "2", "3", "4")):
        fields["traits"].append(cell._replace(text=f"{cell.heading} x{text if text.isdigit() else 1}"))
    elif field == "other" and (found := _PROFILE.fullmatch(text)) and not fields.keys() & STAT_NAMES.keys():
        for stat, value in zip(STAT_NAMES, found.groups(), strict=True):
            fields[stat].append(cell._replace(text=value))
    elif field == "other" and cells.squash(cell.heading) in labels.COUNTS and _is_count(fields, cell):
        item = fields["kit"].pop()
        fields["kit"] += [item._replace(text=f"{item.text} x{text}"), cell._replace(text="")]
    else:
        fields["other" if field == "ticks" else field].append(cell)


def _is_count(fields: Fields, cell: Cell) -> bool:
    """Return whether a cell is a number beside a single item."""
    if "kit" not in fields:
        return False
    item = fields["kit"][-1]
    return item.column == cell.column - 1 and cell.text.isdigit() and len(cells.pieces(item.text)) == 1


def _repeats(above: Entry, entry: Entry) -> bool:
    """Return whether a row is the same fighter again, with another of her weapons or skills."""
    single = entry.fields.keys() - _CONTINUED
    same = "name" in single and all(entry.text(key) == above.text(key) for key in single)
    return same and any(entry.text(key) not in ("", above.text(key)) for key in LISTS)


def _before_labels(row: list[Cell]) -> list[Cell]:
    """Cut off "Credits: 85" and the like, where they stand on the same row as the headings."""
    for at, cell in enumerate(row):
        after = row[at + 1].text if at + 1 < len(row) else ""
        _, colon, inline = cell.text.partition(":")
        has_value = inline or after.isdigit() or (colon and after and ":" not in after)
        is_label = has_value and labels.field_of(cell.text)
        if is_label and any(columns.field_of(each.text) == "name" for each in row[:at]):
            return row[:at]
    return row
