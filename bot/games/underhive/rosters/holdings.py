"""From what a sheet says of the whole gang to its name, house, credits, stash and territories."""

import re
from dataclasses import replace
from itertools import pairwise

from bot.games.underhive.rosters import cells, fighters, lists
from bot.games.underhive.rosters.cells import quoted
from bot.games.underhive.rosters.grid import Cell, ImportReport
from bot.games.underhive.rosters.labels import GANG_LISTS, Fact
from bot.games.underhive.rosters.lists import ListReader
from bot.games.underhive.rosters.name_index import CatalogueNames, split_list
from rules import names
from rules.errors import Refusal
from rules.underhive import trading
from rules.underhive.records import Gang

MOST_LANDS = 100

_PURSES = "Only the gang has credits, so these columns are left out"


class HoldingsReader:
    """Reads the gang's fields: from the table, or else labels on its sheet, or else other sheets."""

    def __init__(self, catalogue_names: CatalogueNames, report: ImportReport) -> None:
        self._names, self._report = catalogue_names, report
        self._held = ListReader(
            "The gang", self._names, report, {"kit": trading.MOST_STASH, "lands": MOST_LANDS}
        )
        self._gang = Gang(0, "", "", None)
        # The fields that have been given, and by which part of the file.
        self._given: dict[str, str | None] = {}
        self._texts: dict[str, str] = {}

    @property
    def lands(self) -> tuple[str, ...]:
        return tuple(self._held.keys["lands"])

    def gang(self) -> Gang:
        return replace(self._gang, stash=tuple(self._held.keys["kit"]), notes=self._held.notes())

    def from_table(self, facts: list[Fact], count: int, rating: int) -> None:
        """Read the gang's fields from the table. Credits on several fighters' rows are not the gang's."""
        loose = [
            cell for fact in facts if fact.field == "credits" and not fact.labels for cell in fact.values
        ]
        has_own_row = any(fact.labels for fact in facts)
        says_so = any("gang" in cell.heading.lower() for cell in loose)
        is_shared = not has_own_row and (says_so or len(loose) == 1 < count)
        for cell in loose:
            if is_shared and cell.text == loose[0].text:
                text = f"The {cell.heading} column is taken for the gang's credits."
                self._report.mark(text, covers=[cell])
            else:
                self._report.mark(_PURSES, cell.heading, covers=[cell])
        if is_shared:
            self._read("credits", loose[0], None)
        for fact in facts:
            for cell in fact.values:
                if fact.field == "worth" and cells.plain_number(cell.text) == rating:
                    self._report.set_read([cell])
                elif fact.field == "worth":
                    self._report.mark(fighters.COSTS, cell.heading, covers=[cell])
                elif fact.labels or fact.field != "credits":
                    self._read(fact.field, cell, None)

    def from_label(self, fact: Fact) -> None:
        source = fact.values[0].tab
        if fact.field in self._given and (self._given[fact.field] != source or fact.field not in GANG_LISTS):
            return
        if source and fact.field == "credits" and cells.loose_number(fact.values[0].text) is None:
            return
        self._report.set_read(fact.labels)
        for cell in fact.values:
            if not cells.is_blank(cell.text):
                self._read(fact.field, cell, source)
        if source:
            self._report.mark(f"Read from the sheet {quoted(source)}", fact.values[0].heading or source)

    def from_title(self, title: Cell) -> None:
        """Take the house from a title such as "Rust Kin, an Orlock gang", if nothing else gives it."""
        words = re.findall(r"\w+", title.text[: cells.LONGEST_NAME])
        pairs = map("".join, pairwise(words))
        found = {key for text in (*words, *pairs) if (key := self._names.houses.find(text))}
        if len(found) == 1 and "house" not in self._given:
            self._given["house"] = ""
            self._gang = replace(self._gang, house=found.pop())
            self._report.mark(f"The house is taken from the title {title.shown}.", covers=[title])

    def _read(self, field: str, cell: Cell, source: str | None) -> None:
        if cell.struck:
            self._report.mark(lists.STRUCK_OUT, f"{cell.address} {cell.shown}", covers=[cell])
            return
        if field == "credits":
            self._credits(cell, source)
        elif field == "stash":
            self._stash(cell, source)
        elif field in ("gang", "house"):
            self._name(field, cell)
        else:
            self._held.read(field, cell)
        self._given.setdefault(field, source)

    def _credits(self, cell: Cell, source: str | None) -> None:
        if "credits" in self._given and (source is not None or not self._gang.credits):
            self._report.mark(f"{cell.where}: {cell.shown} is left out, as the credits are given already.")
            return
        if "credits" in self._given:
            self._report.mark("The credits of several rows are added up.")
        self._given["credits"] = source
        more = fighters.read_number(cell, fighters.MOST_NUMBER - self._gang.credits, self._report, "the gang")
        self._gang = replace(self._gang, credits=self._gang.credits + (more or 0))

    def _stash(self, cell: Cell, source: str | None) -> None:
        """Read a stash, which is credits in the rulebook and often spare kit on a club's sheet."""
        with self._report.reading(cell) as text:
            for piece in [text] if cells.plain_number(text) is not None else split_list(text):
                money, _, rest = piece.partition(" + ")
                if cells.plain_number(money) is not None:
                    self._report.mark("Read as", f"{cell.heading} {quoted(money)} → credits")
                    self._credits(cell._replace(text=money), source)
                    piece = rest
                if piece:
                    self._held.add("kit", piece, cell)

    def _name(self, field: str, cell: Cell) -> None:
        with self._report.reading(cell) as text:
            house = self._names.house(text)
            meant = house if field == "house" and house else names.fold(text)
            if self._texts.setdefault(field, meant) != meant:
                raise Refusal("An earlier row gives another. A sheet holds one gang.")
            if field == "gang":
                self._gang = replace(self._gang, name=self._gang.name or names.new_name(text))
            elif house:
                self._gang = replace(self._gang, house=house)
            else:
                self._held.note(f"{cell.heading}: {text}")
                close = self._names.houses.closest(text)
                self._gang = replace(self._gang, house=close or "")
                nearest = f" The nearest is {self._names.houses.names[close]}." if close else ""
                self._report.mark(f"There is no house {cell.shown}.{nearest}")
