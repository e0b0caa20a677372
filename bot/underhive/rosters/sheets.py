"""From a CSV or Excel file to rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable
from typing import Any

from bot.ui.text import listing
from bot.underhive.rosters import cells, columns
from bot.underhive.rosters.columns import Rows
from rules.errors import Refusal
from rules.names import fold

LARGEST = 2**21
LARGEST_CSV = 2**19
# A workbook is a zip file, and a small one can unpack to gigabytes.
LARGEST_UNPACKED = 2**22
MOST_SHEETS = 30
MOST_ROWS = 2000
LONGEST_TITLE = 31

Grid = list[list[Any]]

_END = "\0end"
_SAVE_AS = "Save it as .xlsx or as CSV UTF-8, and try again."

# openpyxl warns of each feature of Excel's that it leaves out, and only the values matter here.
warnings.filterwarnings("ignore", module="openpyxl")


def read(data: bytes, sheet: str | None = None) -> Rows:
    """What a file is goes by what is in it, and not by its name."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(f"That is an old .xls workbook, or one with a password. {_SAVE_AS}")
    return _workbook(data, sheet) if data.startswith(b"PK\x03\x04") else _csv(data)


def _csv(data: bytes) -> Rows:
    if len(data) > LARGEST_CSV:
        raise Refusal(f"A CSV file can be up to {LARGEST_CSV / 2**20:g} MB. Keep only the roster in it.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"That file is neither a workbook nor UTF-8 text. {_SAVE_AS}") from None
    tries = (_split(text, separator) for separator in ",;\t|")
    rows = next((rows for rows in tries if columns.heading_row(rows) is not None), None)
    if rows is None:
        raise Refusal(columns.NO_HEADINGS)
    if rows.pop() != [_END]:
        raise Refusal(f'Row {len(rows) + 1} opens a quote (") and never closes it.')
    while not any(rows[-1]):
        rows.pop()
    if len(rows) > MOST_ROWS:
        raise Refusal(f"A sheet can have up to {MOST_ROWS:,} rows. Keep only the roster in it.")
    return [[cells.unguard(cell) for cell in row] for row in rows]


def _split(text: str, separator: str) -> Rows:
    """A last row of our own shows whether an open quote has swallowed the rest of the file."""
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise Refusal('A cell is far too long. Look for a quote (") that is never closed.') from None


def _workbook(data: bytes, wanted: str | None) -> Rows:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise Refusal("That workbook holds too much. Copy the roster into a new one, or save it as CSV.")
        book = _open(data, values=True)
        title, values = _roster_in(book, wanted)
        formulas = _grid(_open(data, values=False)[title], lambda cell: cell.data_type == "f")
    except Refusal:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file: it raises whatever it trips over.
        raise Refusal(f"That file can't be read as an Excel workbook. {_SAVE_AS}") from error
    return [
        [
            columns.UNCALCULATED if formula and value is None else _text(value)
            for value, formula in zip(*pair, strict=True)
        ]
        for pair in zip(values, formulas, strict=True)
    ]


def _open(data: bytes, *, values: bool) -> Any:
    """openpyxl gives either a formula's stored result or the formula, and never both."""
    import openpyxl  # It is slow to load, and few campaigns need it.

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
    if len(book.worksheets) > MOST_SHEETS:
        raise Refusal(f"A workbook can have up to {MOST_SHEETS} sheets. Copy the roster into a new one.")
    return book


def _roster_in(book: Any, wanted: str | None) -> tuple[str, Grid]:
    """The sheet option can't be completed, so each refusal names the sheets. A hidden one must be named."""
    contents = f"The workbook has {_titles(book.sheetnames, 'and')}."
    if wanted:
        sheets = [each for each in book.worksheets if fold(each.title) == fold(wanted)]
        if not sheets:
            raise Refusal(f"There is no such sheet. {contents}")
    else:
        sheets = [each for each in book.worksheets if each.sheet_state == "visible"]
    grids = ((each.title, _grid(each, _value)) for each in sheets)
    rosters = {title: grid for title, grid in grids if _has_headings(grid)}
    if len(rosters) > 1:
        raise Refusal(f"Which sheet: {_titles(rosters, 'or')}? Say so with the sheet option.")
    if not rosters:
        raise Refusal(f"{columns.NO_HEADINGS} {contents}")
    return rosters.popitem()


def _grid(sheet: Any, read: Callable[[Any], Any]) -> Grid:
    rows = sheet.iter_rows(max_row=MOST_ROWS, max_col=columns.MOST_COLUMNS)
    return [[read(cell) for cell in row] for row in rows]


def _value(cell: Any) -> Any:
    """A formula that came to empty text is stored with no value too, but it has a type."""
    return "" if cell.value is None and cell.data_type == "str" else cell.value


def _has_headings(grid: Grid) -> bool:
    top = [[_text(value) for value in row] for row in grid[: columns.MOST_TITLE_ROWS]]
    return columns.heading_row(top) is not None


def _titles(titles: Iterable[str], last: str) -> str:
    return listing((title[:LONGEST_TITLE] for title in titles), last)


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else str(value)
