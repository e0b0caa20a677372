"""From a file's cells to a gang. Whatever is dropped or reinterpreted on the way gets a mark."""

from itertools import chain

from bot.games.underhive.rosters import columns, fighters, layouts
from bot.games.underhive.rosters.cells import quoted
from bot.games.underhive.rosters.grid import ImportReport, Workbook, grid_of
from bot.games.underhive.rosters.holdings import HoldingsReader
from bot.games.underhive.rosters.labels import LabelSearch
from bot.games.underhive.rosters.name_index import names_in
from rules.errors import Refusal
from rules.names import tidy
from rules.underhive.catalogue import Catalogue
from rules.underhive.profiles import worth
from rules.underhive.rosters.arrival import Roster


def read(book: Workbook, catalogue: Catalogue) -> Roster:
    """Return the roster in a file. The gang's name and house are empty unless the sheet gives them."""
    names, grid = names_in(catalogue), grid_of(book.rows)
    layout = layouts.find(grid, names)
    if layout is None:
        raise Refusal(columns.NO_HEADINGS)
    fighters.require_classic_edition(layout.entries)
    others = [(tab, grid_of(tab.rows, tab.title)) for tab in book.others]
    report = ImportReport([grid, *(each for _, each in others)])
    report.set_read(layout.headings)

    reader = fighters.FighterReader(names, report)
    for entry in layout.entries:
        reader.read(entry)
    used_headings = {
        cell.heading
        for entry in layout.entries
        for key in ("move", "kit")
        for cell in entry.fields.get(key, ())
    }
    for cell in layout.unknown:
        if cell.text in used_headings:
            report.mark("Read as", f"the column {cell.shown} → a profile or a quantity", covers=[cell])
        else:
            report.mark(fighters.OTHER_COLUMNS, tidy(cell.text[:30]), covers=[cell])
    for cell in layout.guessed:
        report.mark("Read as", f"the column {cell.shown} → {cell.heading}", covers=[cell])

    holdings = HoldingsReader(names, report)
    holdings.from_table(layout.facts, len(reader.found), sum(worth(each, catalogue) for each in reader.found))
    for fact in LabelSearch(grid, layout.places(), names).facts():
        holdings.from_label(fact)
    for tab, cells in others:
        facts = list(LabelSearch(cells, (), names).facts()) if tab.searched else []
        for fact in facts:
            holdings.from_label(fact)
        if not facts:
            report.mark("These sheets are left out", quoted(tab.title), covers=chain.from_iterable(cells))
    for row in grid[: min(cell.row for cell in layout.headings if cell.text) - 1]:
        if len(filled := [cell for cell in row if cell.text]) == 1 and report.is_unread(filled[0]):
            holdings.from_title(filled[0])

    gang = holdings.gang()
    report.require_no_faults()
    if not reader.found:
        raise Refusal("There are no fighters under the headings. Each needs a row with a name and a class.")
    return Roster(gang, tuple(reader.found), holdings.lands, tuple(map(tidy, (*report.marks(), *book.marks))))
