"""A file's cells, and the report of what became of each.

Every cell starts unread. It leaves that state only by being read or by being named in a mark, and
`ImportReport.marks` names all that remain. So a layout that nobody foresaw can't lose anything in silence.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from bot.games.underhive.rosters import cells
from bot.games.underhive.rosters.cells import quoted
from rules.errors import Refusal
from rules.names import tidy
from rules.value import Value

Rows = list[list[str]]

LONGEST_CELL = 10_000
MOST_FAULTS = 12
MOST_MARKS = 1000
# Past this many, unread cells are named by their rows and not quoted.
MOST_QUOTED = 40
# Stands for a cell of Excel's whose formula has no stored result.
UNCALCULATED = "\0formula"
# Comes before the text of a cell that is struck through.
STRUCK = "\0struck"


class Tab(Value):
    """Another sheet of the workbook. One that is hidden, or may be another gang's, is not `searched`."""

    title: str
    rows: Rows
    searched: bool = True


class Workbook(Value):
    """The roster's rows, the file's other sheets, and marks for what the file holds outside any cell."""

    rows: Rows
    others: tuple[Tab, ...] = ()
    marks: tuple[str, ...] = ()


class Cell(NamedTuple):
    """One cell. `tab` is empty on the roster's own sheet. `heading` is the sheet's word for what it holds."""

    tab: str
    row: int
    column: int
    text: str
    struck: bool = False
    heading: str = ""

    @property
    def place(self) -> tuple[str, int, int]:
        return self.tab, self.row, self.column

    @property
    def address(self) -> str:
        first, last = divmod(self.column, 26)
        return f"{chr(64 + first) if first else ''}{chr(65 + last)}{self.row}"

    @property
    def where(self) -> str:
        return ", ".join(filter(None, [self.tab, f"Row {self.row}", self.heading]))

    @property
    def shown(self) -> str:
        return "a formula" if self.text == UNCALCULATED else quoted(self.text)


Grid = list[list[Cell]]


def grid_of(rows: Rows, tab: str = "") -> Grid:
    return [
        [
            Cell(tab, number, column, text.removeprefix(STRUCK).strip(), text.startswith(STRUCK))
            for column, text in enumerate(row)
        ]
        for number, row in enumerate(rows, start=1)
    ]


class ImportReport:
    """Collects the marks for the preview, and the faults that stop an import."""

    def __init__(self, grids: Iterable[Grid]) -> None:
        every = (cell for grid in grids for row in grid for cell in row)
        self._unread = {cell.place: cell for cell in every if not cells.is_blank(cell.text)}
        self._marks: dict[str, dict[str, None]] = defaultdict(dict)
        self._count = 0
        self._faults: list[str] = []

    @contextmanager
    def reading(self, cell: Cell) -> Iterator[str]:
        """Yield a cell's text. A refusal is recorded against the cell, so that the rest are still read."""
        self.set_read([cell])
        try:
            yield cell.text
        except Refusal as refusal:
            self.fault(cell, str(refusal))

    def set_read(self, read: Iterable[Cell]) -> None:
        for cell in read:
            self._unread.pop(cell.place, None)
            if cell.struck:
                self.mark("Read, though struck through", f"{cell.address} {cell.shown}")
            if cell.text == UNCALCULATED:
                advice = "Open the file in Excel, and save it again."
                raise Refusal(f"{cell.where}: this formula has no result stored. {advice}")
            if len(cell.text) > LONGEST_CELL:
                raise Refusal(f"{cell.where}: a cell can have up to {LONGEST_CELL:,} characters.")

    def mark(self, text: str, entry: str = "", *, covers: Iterable[Cell] = ()) -> None:
        """Add a mark, which accounts for the cells that it `covers`. Entries under one text are listed."""
        if entry not in self._marks[text]:
            self._count += 1
        self._marks[text][entry] = None
        for cell in covers:
            self._unread.pop(cell.place, None)
        if self._count > MOST_MARKS:
            raise Refusal(
                f"The preview would need over {MOST_MARKS:,} marks. Keep only the roster in the sheet."
            )

    def is_unread(self, cell: Cell) -> bool:
        return cell.place in self._unread

    def fault(self, cell: Cell, text: str) -> None:
        self._faults.append(f"{cell.where}: {text}")
        if len(self._faults) > MOST_FAULTS:
            self.require_no_faults()

    def require_no_faults(self) -> None:
        if self._faults:
            listed = [f"• {tidy(fault)}" for fault in self._faults[:MOST_FAULTS]]
            if len(self._faults) > MOST_FAULTS:
                listed.append("There is more besides.")
            opening = "Nothing was imported. Put this right and upload the sheet again."
            raise Refusal("\n".join([opening, *listed]))

    def marks(self) -> Iterator[str]:
        for text, entries in self._marks.items():
            yield f"{text}: {', '.join(entries)}." if any(entries) else text
        for tab, group in groupby(self._unread.values(), key=lambda cell: cell.tab):
            unread = list(group)
            listed = [f"{cell.address} {cell.shown}" for cell in unread[:MOST_QUOTED]]
            if rest := unread[MOST_QUOTED:]:
                listed.append(f"and {len(rest):,} more cells in rows {rest[0].row} to {rest[-1].row}")
            yield f"Not read{f' in the sheet {quoted(tab)}' if tab else ''}: {', '.join(listed)}."
