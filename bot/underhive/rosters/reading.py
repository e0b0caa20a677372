"""From the rows of a sheet to a gang. Nothing is guessed, and nothing is dropped without a word."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.underhive.rosters import cells, columns
from bot.underhive.rosters.cells import Glossary, quoted
from bot.underhive.rosters.columns import Line, Rows
from rules import names
from rules.errors import Refusal
from rules.underhive import gangs, trading
from rules.underhive.catalogue import Catalogue
from rules.underhive.effects import HIGHEST, Stats
from rules.underhive.profiles import USELESS_HAND
from rules.underhive.records import Fighter, Gang, Injury
from rules.underhive.rosters.arrival import Roster
from rules.underhive.rosters.fitting import equipped, fitted

MOST_FAULTS = 12
MOST_NOTES = 20
MOST_INJURIES = 50
MOST_LANDS = 100
MOST_ADVANCES = 30
MOST_NUMBER = 10**6

# The class of a row that is about the gang itself.
GANG_ROW = ("gang", "stash")
SUMS = ("total", "subtotal", "grandtotal", "gangrating")
GONE = ("dead", "killed", "dismissed", "retired")
OF_A_FIGHTER = {"class", *Stats._fields, *columns.LISTS} - {"lands"}


def read(rows: Rows, catalogue: Catalogue) -> Roster:
    """The gang's name and house are empty unless the sheet gives them."""
    reader = _Reader(catalogue)
    for line in _joined(columns.lines(rows, reader.notes)):
        reader.take(line)
    if reader.faults:
        listed = (f"• {fault}" for fault in reader.faults[:MOST_FAULTS])
        more = ["There is more besides."] * (len(reader.faults) > MOST_FAULTS)
        advice = "Put this right and upload the sheet again. A GM can add what is missing with /houserules."
        raise Refusal("\n".join([f"Nothing was imported. {advice}", *listed, *more]))
    if not reader.fighters:
        raise Refusal("There are no fighters under the headings. Each needs a row with a name and a class.")
    more = [f"And {len(reader.notes) - MOST_NOTES} more like these."] * (len(reader.notes) > MOST_NOTES)
    return Roster(reader.gang, tuple(reader.fighters), reader.lands, (*reader.notes[:MOST_NOTES], *more))


def _joined(lines: Iterator[Line]) -> list[Line]:
    """A row with nothing but lists goes on from the one above, as where a name's cell is merged."""
    found: list[Line] = []
    for line in lines:
        if found and "class" in found[-1].values and line.values.keys() <= set(columns.LISTS):
            above = found[-1].values
            above |= {field: f"{above.get(field, '')}\n{cell}" for field, cell in line.values.items()}
            if sum(map(len, above.values())) > columns.LONGEST_CELL:
                raise Refusal(
                    f"Row {line.number} goes on from row {found[-1].number}, which is then too long."
                )
        else:
            found.append(line)
    return found


class _Reader:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.gang = Gang(0, "", "", None)
        self.fighters: list[Fighter] = []
        self.lands: tuple[str, ...] = ()
        self.faults: list[str] = []
        self.notes: list[str] = []
        self._roles = Glossary(catalogue.roles, "class")
        self._houses = Glossary(catalogue.houses, "house")
        self._lists = {
            "kit": Glossary(catalogue.items, "item"),
            "skills": Glossary(catalogue.skills, "skill"),
            "injuries": Glossary(catalogue.injuries, "injury"),
            "lands": Glossary(catalogue.lands, "territory"),
        }

    @contextmanager
    def _cell(self, line: Line, field: str) -> Iterator[str]:
        """A fault in one cell is noted, and the others are still read."""
        try:
            yield line.values.get(field, "")
        except Refusal as refusal:
            self.faults.append(f"{line.where(field)}: {refusal}")

    def take(self, line: Line) -> None:
        values = line.values
        if len(self.faults) > MOST_FAULTS:
            return
        if line.word("class" if "class" in values else "name") in GANG_ROW:
            self._gang_row(line)
        elif line.word("status") in GONE:
            self.notes.append(f"Row {line.number} is left out: its status is {quoted(values['status'])}.")
        elif "class" not in values and line.word("name").startswith(SUMS):
            self.notes.append(f"Row {line.number} is left out: it is a total.")
        elif values.keys() & OF_A_FIGHTER:
            self._about_the_gang(line, "gang")
            self._fighter(line)
        else:
            self.notes.append(
                f"Row {line.number} is left out: {quoted(next(iter(values.values())))} has no class."
            )
            return
        self.lands += tuple(self._listed(line, "lands", MOST_LANDS - len(self.lands)))

    def _gang_row(self, line: Line) -> None:
        named = line.word("class") == "gang"
        self._about_the_gang(line, "name" if named and "name" in line.values else "gang")
        stash = self._listed(line, "kit", trading.MOST_STASH - len(self.gang.stash))
        credits = self.gang.credits + (self._number(line, "credits", MOST_NUMBER - self.gang.credits) or 0)
        self.gang = replace(self.gang, stash=(*self.gang.stash, *stash), credits=credits)

    def _about_the_gang(self, line: Line, name_field: str) -> None:
        with self._cell(line, name_field) as cell:
            if cell:
                self.gang = replace(self.gang, name=_agreed(self.gang.name, names.new_name(cell)))
        with self._cell(line, "house") as cell:
            if cell:
                house = self._houses.find(cell) or self._houses.one(re.sub(r"(?i)^house\s", "", cell))
                self.gang = replace(self.gang, house=_agreed(self.gang.house, house))

    def _fighter(self, line: Line) -> None:
        name = role = origin = ""
        faults = len(self.faults)
        with self._cell(line, "name") as cell:
            if len(self.fighters) >= gangs.MOST_FIGHTERS:
                raise Refusal(f"A gang can have up to {gangs.MOST_FIGHTERS} fighters.")
            name = names.new_name(_given(cell), (each.name for each in self.fighters))
        with self._cell(line, "class") as cell:
            role = origin = self._roles.one(_given(cell))
        with self._cell(line, "origin") as cell:
            origin = self._roles.one(cell) if cell else role
        self._sort_traits(line)
        kit = self._listed(line, "kit", trading.MOST_KIT)
        skills = self._listed(line, "skills", len(self.catalogue.skills))
        injuries = self._injuries(line)
        stats = {stat: self._number(line, stat, HIGHEST.of(stat)) for stat in Stats._fields}
        xp, due = self._number(line, "xp", MOST_NUMBER), self._number(line, "due", MOST_ADVANCES)
        if "credits" in line.values:
            self.notes.append(
                f"Row {line.number}: credits are left out. Put the gang's in a row of class Gang."
            )
        if len(self.faults) > faults:
            return
        start = self.catalogue.roles[origin]
        fighter = Fighter(
            0, name, 0, None, origin, role, xp=start.xp if xp is None else xp, injuries=injuries
        )
        fighter = equipped(fighter, kit, skills, self.catalogue)
        wanted = {stat: value for stat, value in stats.items() if value is not None}
        self.fighters.append(fitted(fighter, wanted, due or 0, self.catalogue))

    def _number(self, line: Line, field: str, most: int) -> int | None:
        with self._cell(line, field) as cell:
            return cells.number(cell, most) if cell else None
        return None

    def _sort_traits(self, line: Line) -> None:
        """Share out a column such as "Skills and injuries"."""
        for piece in cells.pieces(line.values.get("traits", "")):
            readings = {"kit": piece, "skills": piece, "injuries": cells.without_details(piece)}
            fits = (field for field, text in readings.items() if self._lists[field].several(text))
            if field := next(fits, None):
                line.values[field] = f"{line.values.get(field, '')}\n{piece}"
            else:
                self.faults.append(f"{line.where('traits')}: {quoted(piece)} is no item, skill or injury.")

    def _listed(self, line: Line, field: str, most: int) -> list[str]:
        glossary, found = self._lists[field], []
        for piece in cells.pieces(line.values.get(field, "")):
            with self._cell(line, field):
                found += glossary.several(piece) or [glossary.one(piece)]
            if len(found) > most:
                self.faults.append(
                    f"{line.where(field)}: That is more than the {most} that there is room for."
                )
            if len(found) > most or len(self.faults) > MOST_FAULTS:
                return []
        return found

    def _injuries(self, line: Line) -> tuple[Injury, ...]:
        found: list[Injury] = []
        with self._cell(line, "injuries") as cell:
            for piece in cells.pieces(cell):
                found += self._injury(line, piece)
                if len(found) > MOST_INJURIES:
                    raise Refusal(f"A fighter can have up to {MOST_INJURIES} of these.")
        return tuple(found)

    def _injury(self, line: Line, piece: str) -> Iterator[Injury]:
        """One piece of the list may be several injuries, as in "Old Battle Wound x2"."""
        glossary, (side, fingers) = self._lists["injuries"], cells.injury_details(piece)
        kinds = glossary.several(piece) or glossary.several(cells.without_details(piece))
        for kind in kinds or [glossary.one(piece)]:
            sided = self.catalogue.injuries[kind].sided
            if sided and side is None:
                self.notes.append(f"Row {line.number}: {quoted(piece)} is taken to be on the right.")
            lost = min(fingers, USELESS_HAND) if kind == "hand_injury" else 0
            yield Injury(kind, (side or "right") if sided else None, lost)


def _given(cell: str) -> str:
    if not cell:
        raise Refusal("This is empty.")
    return cell


def _agreed(earlier: str, now: str) -> str:
    if earlier and names.fold(earlier) != names.fold(now):
        raise Refusal("An earlier row gives another. A sheet holds one gang.")
    return earlier or now
