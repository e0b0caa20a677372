"""Finding what a sheet says of the whole gang, beside or under labels such as "Credits:"."""

from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import takewhile

from bot.games.underhive.rosters import cells, columns
from bot.games.underhive.rosters.cells import squash, words_in
from bot.games.underhive.rosters.grid import Cell, Grid
from bot.games.underhive.rosters.name_index import CatalogueNames
from bot.games.underhive.rosters.vocabulary import by_word
from rules.names import tidy
from rules.value import Value

_LABELS = by_word(
    {
        "gang": "name of gang",
        "credits": "credits remaining, remaining credits, credits left, spare credits, credits in stash,"
        " money, stash credits, unspent credits, current credits, bank, treasury, funds, balance,"
        " credits in hand, credits available, available credits, credit stash, total credits",
        "stash": "stashed equipment, stash items, equipment stash, weapon stash, spare equipment",
        "lands": "gang territory, gang territories, territories held, territory held",
    }
)
_OTHER_LABELS = words_in(
    "player, player name, owner, campaign, date, updated, gang rating, reputation, income, games,"
    " games played, wins, losses, opponent, result, qty, quantity, worked by, subtotal, grand total, totals"
)
COUNTS = words_in("qty, quantity, count, number")
GANG_LISTS = ("stash", "lands")
# With more kinds than this, a list on another sheet is the rulebook's table and not a gang's holdings.
_MOST_KINDS = 12


class Fact(Value):
    """Cells that give one of the gang's fields, and the labels that say so."""

    field: str
    values: tuple[Cell, ...]
    labels: tuple[Cell, ...] = ()


@lru_cache(maxsize=4096)
def field_of(text: str) -> str | None:
    """Return the gang's field that a cell is the label of, with or without a value after a colon."""
    label = text[:60].partition(":")[0]
    field = _LABELS.get(squash(label)) or columns.field_of(label)
    # "Territory 2" is a label, and "85 credits" a value.
    is_numbered = any(map(str.isdigit, label)) and field != "lands"
    return field if field in columns.OF_THE_GANG and not is_numbered else None


def is_label(text: str) -> bool:
    """Return whether a cell names a value, whether or not that value is of any use here."""
    label = text[:60].partition(":")[0]
    named = field_of(text) or squash(label) in _OTHER_LABELS or columns.field_of(label) in ("worth", "notes")
    return bool(named) or text.endswith(":")


class LabelSearch:
    """Looks through one sheet, apart from the places that its table of fighters has `taken`."""

    def __init__(self, grid: Grid, taken: Container[object], names: CatalogueNames) -> None:
        self._names = names
        self._grid = grid
        self._free = {
            (cell.row, cell.column): cell
            for row in grid
            for cell in row
            if cell.text and cell.place not in taken
        }

    def facts(self) -> Iterator[Fact]:
        for at, cell in list(self._free.items()):
            field = field_of(cell.text) or self._bare_name(cell)
            if field and at in self._free and (fact := self._fact(field, cell)):
                for used in (*fact.values, *fact.labels):
                    self._free.pop((used.row, used.column), None)
                yield fact
        first = next(iter(self._free.values()), None)
        # A sheet called Stash or Territories needs no label.
        if first and (field := field_of(first.tab)) in GANG_LISTS:
            fact = self._list_from(field, first._replace(heading=first.tab), ())
            if fact and self._fits(field, fact.values[0]):
                yield fact

    def _bare_name(self, cell: Cell) -> str | None:
        return "gang" if not cell.tab and squash(cell.text[:60].partition(":")[0]) == "name" else None

    def _fact(self, field: str, label: Cell) -> Fact | None:
        heading, _, inline = label.text.partition(":")
        beside = list(takewhile(lambda cell: not is_label(cell.text), self._right_of(label)))
        if inline.strip():
            beside.insert(0, label._replace(text=inline.strip()))
        below = self._free.get((label.row + 1, label.column))
        if below and not inline.strip() and self._reads_downward(field, label, beside, below):
            fact = self._list_from(field, below, (label,))
        elif beside and field in GANG_LISTS:
            under = self._down_from(beside[0])[1:]
            more = takewhile(lambda cell: not self._has_other_label(cell, label), under)
            listed = [*beside, *(cell for cell in more if self._fits(field, cell))]
            # Further numbers are incomes or prices.
            rest = (cell for cell in listed[1:] if not cell.text[0].isdigit() or self._is_named(field, cell))
            fact = Fact(field, (listed[0], *rest), (label,))
        else:
            is_meant = beside and (":" in label.text or field != "credits" or self._fits(field, beside[0]))
            fact = Fact(field, (beside[0],), (label,)) if is_meant else None
        if fact is None:
            return None
        values = tuple(cell._replace(heading=tidy(heading[:30])) for cell in fact.values)
        return Fact(field, values, fact.labels)

    def _reads_downward(self, field: str, label: Cell, beside: list[Cell], below: Cell) -> bool:
        if field == "gang":
            return not is_label(below.text) and (not beside or self._heads_values(label))
        if beside and self._fits(field, beside[0]):
            return False
        is_heading = field in GANG_LISTS or (field == "house" and ":" not in label.text)
        return self._fits(field, below) or (is_heading and not beside)

    def _heads_values(self, label: Cell) -> bool:
        """Return whether the label's row is one of headings, going by the other labels in it."""
        others = (
            (field_of(cell.text), self._free.get((cell.row + 1, cell.column)))
            for cell in self._right_of(label)
        )
        return any(field and below and self._fits(field, below) for field, below in others)

    def _list_from(self, field: str, first: Cell, labels: tuple[Cell, ...]) -> Fact | None:
        """Read down a column, which may have headings of its own, such as Item and Qty."""
        counts = None
        if field in GANG_LISTS:
            if columns.field_of(first.text) in ("name", "kit", "class"):
                labels = (*labels, first)
                first = first._replace(row=first.row + 1)
            beside = self._right_of(labels[-1]) if labels else ()
            counts = next((cell for cell in beside if squash(cell.text[:20]) in COUNTS), None)
        listed = self._down_from(first)
        # Several values under Credits are a log of games.
        if not listed or (field not in GANG_LISTS and len(listed) > 1 and self._fits(field, listed[1])):
            return None
        if first.tab and field == "lands" and len({cell.text for cell in listed}) > _MOST_KINDS:
            return None
        for at, cell in enumerate(listed):
            count = counts and self._free.get((cell.row, counts.column))
            if counts and count and count.text.isdigit():
                listed[at] = cell._replace(text=f"{cell.text} x{count.text}")
                labels = (*labels, counts, count)
        return Fact(field, tuple(listed if field in GANG_LISTS else listed[:1]), labels)

    def _right_of(self, cell: Cell) -> Iterator[Cell]:
        row = self._grid[cell.row - 1][cell.column + 1 :]
        return (each for each in row if (each.row, each.column) in self._free)

    def _down_from(self, cell: Cell) -> list[Cell]:
        found: list[Cell] = []
        while (below := self._free.get((cell.row + len(found), cell.column))) and not is_label(below.text):
            found.append(below)
        return found

    def _has_other_label(self, cell: Cell, label: Cell) -> bool:
        """Return whether a cell belongs to another label, which stands under this one."""
        return cell.column != label.column and (cell.row, label.column) in self._free

    def _is_named(self, field: str, cell: Cell) -> bool:
        return self._names.knows("kit" if field == "stash" else field, cell.text)

    def _fits(self, field: str, cell: Cell) -> bool:
        if field == "gang":
            return True
        if field == "house":
            return bool(self._names.house(cell.text))
        is_money = field != "lands" and cells.loose_number(cell.text) is not None
        return is_money or (field != "credits" and self._is_named(field, cell))
