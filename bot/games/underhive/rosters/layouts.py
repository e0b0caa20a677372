"""Finding a sheet's fighters: in rows under headings, in columns beside them, or on a card each."""

from itertools import zip_longest

from bot.games.underhive.rosters import cards, columns
from bot.games.underhive.rosters.entries import Layout
from bot.games.underhive.rosters.grid import Cell, Grid
from bot.games.underhive.rosters.name_index import CatalogueNames
from bot.games.underhive.rosters.tables import TableReader

MOST_TITLE_ROWS = 100


def find(grid: Grid, names: CatalogueNames) -> Layout | None:
    if any(columns.are_headings(row, names.role) for row in grid[:MOST_TITLE_ROWS]):
        return TableReader(names).read(grid)
    turned = [list(each) for each in zip_longest(*grid[:MOST_TITLE_ROWS], fillvalue=Cell("", 0, 0, ""))]
    for column in turned:
        fields = [columns.field_of(cell.text) for cell in column]
        if fields.count("name") == 1 and "class" in fields and columns.are_headings(column, names.role):
            return TableReader(names).read(turned)
    return cards.read(grid)
