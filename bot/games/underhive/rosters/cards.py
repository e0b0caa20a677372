"""Finding fighters who have a card each, with a label for every value."""

from collections.abc import Iterator

from bot.games.underhive.rosters import columns, labels
from bot.games.underhive.rosters.columns import LISTS, OF_THE_GANG
from bot.games.underhive.rosters.entries import Entry, Layout, is_filled
from bot.games.underhive.rosters.grid import Cell, Grid


def read(grid: Grid) -> Layout | None:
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
            inline = inline.strip()
            values = [cell._replace(text=inline)] if inline else _values(grid, at, cell, field)
            layout.headings.append(cell._replace(text=label))
            for value in values:
                if is_filled(field, value):
                    card.add(field, value._replace(heading=label.strip()))
    layout.entries = [each for each in layout.entries if "name" in each.fields and len(each.fields) > 1]
    return layout if layout.entries else None


def _values(grid: Grid, at: int, label: Cell, field: str) -> Iterator[Cell]:
    """Yield the cells to the right of a card's label or, in a row of labels, the one under it."""

    def is_value(cell: Cell) -> bool:
        is_label = columns.field_of(cell.text.partition(":")[0]) or labels.is_label(cell.text)
        return bool(cell.text) and not is_label

    beside = grid[at][label.column + 1 :]
    below = grid[at + 1][label.column :][:1] if at + 1 < len(grid) else []
    for cell in beside if beside and is_value(beside[0]) else below:
        if not is_value(cell):
            return
        yield cell
        if field not in LISTS:
            return
