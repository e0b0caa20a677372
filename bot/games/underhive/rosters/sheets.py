"""From a CSV, Excel or JSON file to rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from typing import Any

from bot.games.underhive.rosters import cells, columns, layouts, yaktribe
from bot.games.underhive.rosters.entries import has_class
from bot.games.underhive.rosters.grid import STRUCK, UNCALCULATED, Rows, Tab, Workbook, grid_of
from bot.games.underhive.rosters.name_index import names_in
from bot.games.underhive.rosters.vocabulary import means_gone
from bot.ui.text import listing
from rules.errors import Refusal
from rules.names import fold
from rules.underhive.catalogue import standard

LARGEST = 2**21
LARGEST_CSV = 2**19
# A workbook is a zip file, and a small one can unpack to gigabytes.
LARGEST_UNPACKED = 2**22
MOST_SHEETS = 30
MOST_ROWS = 2000
MOST_CELLS = 250_000
LONGEST_TITLE = 31

_JSON = re.compile(r'\A\s*(?:\[\s*)?\{|"gangers" ?:')
_END = "\0end"
_SAVE_AS = "Save it as .xlsx or as CSV UTF-8, and try again."
_TOO_MUCH = "That workbook holds too much. Copy the roster into a new one, or save it as CSV."
_BATTLESCRIBE = (
    "That is a BattleScribe roster, which can't be imported. Put the fighters in a spreadsheet, with a row"
    " for each under the headings Name and Class. /roster export shows the layout."
)
_OTHER_FORMATS: dict[bytes | tuple[bytes, ...], str] = {
    b"\xd0\xcf\x11\xe0": f"That is an old .xls workbook, or one with a password. {_SAVE_AS}",
    b"%PDF": "That is a PDF, which can't be imported. Send the spreadsheet that it was made from.",
    (b"\x89PNG", b"\xff\xd8\xff"): "That is a picture, which can't be imported. Send a spreadsheet.",
}
# Other formats that are zip files, by how the name of one of their parts ends.
_OTHER_ARCHIVES = {
    ".ros": _BATTLESCRIBE,
    "content.xml": f"That is an OpenDocument file. {_SAVE_AS}",
    ".iwa": f"That is a Numbers file. {_SAVE_AS}",
    "word/document.xml": "That is a Word document. Copy its table into a spreadsheet, and send that.",
}

# openpyxl warns of each feature of Excel's that it leaves out, and only the values matter here.
warnings.filterwarnings("ignore", module="openpyxl")


def read(data: bytes, sheet: str | None = None) -> Workbook:
    """Read a file in the format that its content shows, whatever its name."""
    for start, advice in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Refusal(advice)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, sheet)
    if b"battlescribe" in data[:2000].lower() and b"<roster" in data[:2000]:
        raise Refusal(_BATTLESCRIBE)
    if len(data) > LARGEST_CSV:
        raise Refusal(
            f"A CSV or JSON file can be up to {LARGEST_CSV / 2**20:g} MB. Keep only the roster in it."
        )
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"That file is neither a workbook nor UTF-8 text. {_SAVE_AS}") from None
    if text.lstrip().lower().startswith(("<?xml", "<!doctype", "<html")):
        raise Refusal(f"That is a web page or an XML file. Copy its table into a spreadsheet. {_SAVE_AS}")
    book = yaktribe.read(text) if _JSON.search(text) else Workbook(_csv(text))
    if len(book.rows) > MOST_ROWS:
        raise Refusal(f"A sheet can have up to {MOST_ROWS:,} rows. Keep only the roster in it.")
    return book


def _csv(text: str) -> Rows:
    rows = max((_split(text, separator) for separator in ",;\t|"), key=_count_headings)
    if not _count_headings(rows):
        raise Refusal(columns.NO_HEADINGS)
    if rows.pop() != [_END]:
        raise Refusal(f'Row {len(rows) + 1} opens a quote (") and never closes it.')
    while rows and not any(rows[-1]):
        rows.pop()
    if rows and "".join(rows[0]).strip() in ("sep=", "sep=,"):
        rows[0] = []
    if any(any(row[columns.MOST_COLUMNS :]) for row in rows):
        raise Refusal(f"A sheet can have up to {columns.MOST_COLUMNS} columns. Keep only the roster in it.")
    return [[cells.unguard(cell) for cell in row[: columns.MOST_COLUMNS]] for row in rows]


def _count_headings(rows: Rows) -> int:
    top = (cell for row in rows[: layouts.MOST_TITLE_ROWS] for cell in row[: columns.MOST_COLUMNS])
    return sum(columns.field_of(cell[:100].partition(":")[0]) is not None for cell in top)


def _split(text: str, separator: str) -> Rows:
    """Parse CSV, adding a last row that goes missing if a quote is never closed."""
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise Refusal('A cell is far too long. Look for a quote (") that is never closed.') from None


def _workbook(data: bytes, wanted: str | None) -> Workbook:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        for ending, advice in _OTHER_ARCHIVES.items():
            if any(part.filename.endswith(ending) for part in parts):
                raise Refusal(advice)
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise Refusal(_TOO_MUCH)
        sheets, formulas = _open(data, values=True).worksheets, _open(data, values=False)
        tabs: list[Tab] = []
        for each in sheets:
            tabs.append(Tab(each.title, _rows(each, formulas[each.title]), each.sheet_state == "visible"))
            if sum(len(row) for tab in tabs for row in tab.rows) > MOST_CELLS:
                raise Refusal(_TOO_MUCH)
    except Refusal:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file: it raises whatever it trips over.
        raise Refusal(f"That file can't be read as an Excel workbook. {_SAVE_AS}") from error
    marks = []
    if any("comments" in part.filename.lower() for part in parts):
        marks.append("Comments on cells are not read.")
    if any(part.filename.startswith("xl/media/") for part in parts):
        marks.append("Pictures are not read. /portrait sets a fighter's.")
    if any(
        (each.max_row or 0) > MOST_ROWS or (each.max_column or 0) > columns.MOST_COLUMNS for each in sheets
    ):
        marks.append(f"Only the first {MOST_ROWS:,} rows and {columns.MOST_COLUMNS} columns are read.")
    roster, is_alone = _roster_among(tabs, wanted)
    others = (each for each in tabs if each is not roster and any(map(any, each.rows)))
    rest = tuple(Tab(each.title[:LONGEST_TITLE], each.rows, each.searched and is_alone) for each in others)
    return Workbook(roster.rows, rest, tuple(marks))


def _open(data: bytes, *, values: bool) -> Any:
    """Open a workbook for its stored results or for its formulas. openpyxl can't give both."""
    import openpyxl  # It is slow to load, and few campaigns need it.

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
    if len(book.worksheets) > MOST_SHEETS:
        raise Refusal(f"A workbook can have up to {MOST_SHEETS} sheets. Copy the roster into a new one.")
    return book


def _roster_among(tabs: list[Tab], wanted: str | None) -> tuple[Tab, bool]:
    """Return the sheet to read, and whether no other has a roster. A hidden one must be named.

    The sheet option can't be completed, so each refusal names the sheets.
    """
    contents = f"The workbook has {_titles((each.title for each in tabs), 'and')}."
    scores = {each.title: _roster_score(each) for each in tabs if each.searched or wanted}
    best = max(scores.values(), default=0)
    rosters = [each for each in tabs if best and scores.get(each.title) == best]
    chosen = rosters
    if wanted:
        chosen = [each for each in tabs if fold(each.title) == fold(wanted)]
        if not chosen:
            raise Refusal(f"There is no such sheet. {contents}")
    if len(chosen) > 1:
        titles = _titles((each.title for each in chosen), "or")
        raise Refusal(f"Which sheet: {titles}? Say so with the sheet option.")
    if not chosen or not scores[chosen[0].title]:
        raise Refusal(f"{columns.NO_HEADINGS} {contents}")
    return chosen[0], rosters == chosen


def _roster_score(tab: Tab) -> int:
    """Return 2 for a sheet of fighters, 1 for a price list or a graveyard with like headings, or else 0."""
    names = names_in(standard())
    try:
        layout = layouts.find(grid_of(tab.rows), names)
    except Refusal:
        return 2
    if layout is None:
        return 0
    return 2 if any(has_class(each, names) for each in layout.entries) and not means_gone(tab.title) else 1


def _rows(values: Any, formulas: Any) -> Rows:
    """Return a sheet's text, in rows that are all as wide as the widest."""
    both = (each.iter_rows(max_row=MOST_ROWS, max_col=columns.MOST_COLUMNS) for each in (values, formulas))
    rows = [list(map(_cell_text, *pair)) for pair in zip(*both, strict=True)]
    width = max((at + 1 for row in rows for at, text in enumerate(row) if text), default=0)
    height = max((at + 1 for at, row in enumerate(rows) if any(row)), default=0)
    return [row[:width] for row in rows[:height]]


def _cell_text(cell: Any, formula: Any) -> str:
    """Return a cell's text. A formula with an empty result differs from an uncalculated one by type."""
    if cell.value is None:
        return UNCALCULATED if formula.data_type == "f" and cell.data_type != "str" else ""
    text = f"{cell.value:.10g}" if isinstance(cell.value, float) else str(cell.value)
    return STRUCK + text if cell.font.strike else text


def _titles(titles: Iterable[str], last: str) -> str:
    return listing((title[:LONGEST_TITLE] for title in titles), last)
