"""From one fighter's cells to a fighter."""

import re
from dataclasses import replace

from bot.games.underhive.rosters import cells, columns, lists, vocabulary
from bot.games.underhive.rosters.cells import quoted, squash, words_in
from bot.games.underhive.rosters.entries import Entry, name_and_class
from bot.games.underhive.rosters.grid import Cell, ImportReport
from bot.games.underhive.rosters.lists import ListReader
from bot.games.underhive.rosters.name_index import CatalogueNames
from rules import names
from rules.errors import Refusal
from rules.underhive import gangs, trading
from rules.underhive.effects import HIGHEST, STAT_NAMES
from rules.underhive.profiles import profile, worth
from rules.underhive.records import Fighter
from rules.underhive.rosters.fitting import equipped, fitted, nearest_role

MOST_INJURIES = 50
MOST_ADVANCES = 30
MOST_NUMBER = 10**6

OTHER_COLUMNS = "These columns are left out"
COSTS = "Costs and ratings are worked out here, and differ from these columns"
_PROFILES = "Weapons have the campaign's own profiles, so these columns are left out"

_YES = words_in("y, yes, true, 1, x")
_NO = words_in("n, no, false, 0")
_MEANS_FIT = {"status": vocabulary.PRESENT, "dead": _NO, "alive": _YES | vocabulary.PRESENT}
_CHANGE = re.compile(r"[+-] ?[1-3]")
_REMARK = re.compile(r"[(\[]([^)\]]+)|[†☠💀]|\s-\s(.+)|\b(?:RIP|KIA|DEAD)$")


def read_number(cell: Cell, most: int, report: ImportReport, owner: str) -> int | None:
    with report.reading(cell) as text:
        value = cells.in_range(cells.loose_number(text), text, most)
        if cells.plain_number(text) is None:
            report.mark("Read as a plain number", f"{owner}'s {cell.heading} {cell.shown} → {value}")
        return value
    return None


def require_classic_edition(entries: list[Entry]) -> None:
    for entry in entries:
        targets = [entry.text(stat) for stat in ("ws", "bs")]
        if any(re.fullmatch(r"[0-9]{1,2} ?\+", each) for each in targets) or entry.text("later").strip("0"):
            raise Refusal(columns.LATER_EDITION)


class FighterReader:
    """Reads entries in order, since a name can be taken and a class can go on from the row above."""

    def __init__(self, catalogue_names: CatalogueNames, report: ImportReport) -> None:
        self.found: list[Fighter] = []
        self._names, self._catalogue, self._report = catalogue_names, catalogue_names.catalogue, report
        self._role_above = ""

    def read(self, entry: Entry) -> None:
        first = (entry.fields.get("name") or entry.cells)[0]
        if reason := _why_gone(entry):
            self._role_above = self._names.role(entry.text("class")) or self._role_above
            self._report.mark(f"Row {first.row}, {first.shown}, is left out: {reason}.", covers=entry.cells)
            if entry.section and entry.section.shown in reason:
                self._report.set_read([entry.section])
            return
        if len(self.found) >= gangs.MOST_FIGHTERS:
            raise Refusal(f"A gang can have up to {gangs.MOST_FIGHTERS} fighters.")
        written, said = entry.text("name"), entry.text("class")
        split = name_and_class(written, self._names)
        if split and not said:
            written, said = split
        name = self._name(entry, written or said, first)
        room = {"kit": trading.MOST_KIT, "skills": len(self._catalogue.skills), "injuries": MOST_INJURIES}
        held = ListReader(name, self._names, self._report, room)
        role = origin = self._role(entry, name, said, held)
        for cell in entry.fields.get("origin", ()):
            self._report.set_read([cell])
            origin = self._names.role(cell.text) or self._unknown_role(entry, name, cell.text, held)
        for section in columns.LISTS:
            for cell in entry.fields.get(section, ()):
                held.read(section, cell)
        self._status(entry, name, held)
        fighter = self._build(entry, Fighter(0, name, 0, None, origin, role), held)
        self._account_for_the_rest(entry, fighter)
        self.found.append(fighter)

    def _name(self, entry: Entry, written: str, first: Cell) -> str:
        with self._report.reading(first if "name" in entry.fields else entry.fields["class"][0]):
            name = names.spare_name(names.new_name(written), (each.name for each in self.found))
            if "name" not in entry.fields:
                self._report.mark(f"Row {first.row} has no name, so the fighter is called {name}.")
            elif name != names.tidy(written):
                self._report.mark(f"Row {first.row} repeats a name, so the fighter is called {name}.")
            return name
        return f"Row {first.row}"

    def _role(self, entry: Entry, name: str, said: str, held: ListReader) -> str:
        self._report.set_read(entry.fields.get("class", ()))
        roles = self._catalogue.roles
        if said:
            role = self._names.role(said)
            if role and not self._names.roles.find(said):
                self._report.mark(lists.PRICES, (entry.fields.get("class") or entry.cells)[0].address)
            role = role or self._unknown_role(entry, name, said, held)
            self._role_above = role if "class" in entry.fields else ""
            return role
        if entry.section and (role := self._names.role(entry.section.text)):
            self._report.set_read([entry.section])
            return role
        if self._role_above and roles[self._role_above].most != 1:
            self._report.mark("With no class, and so taken for the same as the row above", name)
            return self._role_above
        role = self._by_profile(entry)
        self._report.mark("With no class, and so taken for the nearest", f"{name} ({roles[role].name})")
        return role

    def _unknown_role(self, entry: Entry, name: str, said: str, held: ListReader) -> str:
        """Return the nearest class: by a word in its name, then by spelling, then by characteristics."""
        index = self._names.roles
        # In "Juve > Ganger" the last word counts, and in "Ganger (was a Juve)" not those in brackets.
        words = [word for part in said[:100].split("(") for word in reversed(re.findall(r"\w+", part))]
        similar = (vocabulary.NEAREST_CLASS.get(squash(each)) for each in words)
        guesses = (*map(index.find, words), *similar, index.closest(said))
        known = (each for each in guesses if each and each in index.names)
        role = next(known, None) or self._by_profile(entry)
        held.note(said)
        self._report.mark(f"{name}: there is no class {quoted(said)}. The nearest is {index.names[role]}.")
        return role

    def _by_profile(self, entry: Entry) -> str:
        stats = {stat: value for stat in STAT_NAMES if (value := cells.loose_number(entry.text(stat)))}
        kit = (self._names.read("kit", each).keys for each in cells.pieces(entry.text("kit")[:300]))
        return nearest_role(stats, [key for keys in kit for key in keys], self.found, self._catalogue)

    def _status(self, entry: Entry, name: str, held: ListReader) -> None:
        for field, fine in _MEANS_FIT.items():
            for cell in entry.fields.get(field, ()):
                self._report.set_read([cell])
                if squash(cell.text) in fine or (field == "alive" and cell.text in "✓✔"):
                    continue
                held.note(f"{cell.heading}: {cell.text}")
                is_captive = squash(cell.text).startswith(("captur", "captiv", "prisoner"))
                advice = " A GM can name a Captor with /gm edit." if is_captive else ""
                self._report.mark(
                    f"{name} comes in fit to fight, though {cell.heading} says {cell.shown}.{advice}"
                )

    def _number(self, entry: Entry, field: str, most: int, name: str) -> int | None:
        given = entry.fields.get(field)
        return read_number(given[0], most, self._report, name) if given else None

    def _build(self, entry: Entry, fighter: Fighter, held: ListReader) -> Fighter:
        catalogue, name = self._catalogue, fighter.name
        xp = self._number(entry, "xp", MOST_NUMBER, name)
        xp = catalogue.roles[fighter.origin].xp if xp is None else xp
        kit, skills = held.keys["kit"], held.keys["skills"]
        fighter = replace(fighter, xp=xp, injuries=tuple(held.injuries), notes=held.notes())
        fighter = equipped(fighter, kit if kit or "kit" in entry.fields else None, skills, catalogue)
        if len(set(skills)) < len(skills):
            self._report.mark("Has a skill twice, which counts once", name)
        wanted = self._stats(entry, fighter)
        made = fitted(fighter, wanted, self._number(entry, "due", MOST_ADVANCES, name) or 0, catalogue)
        if made.role != fighter.role:
            rank = names.a(catalogue.roles[made.role].name)
            self._report.mark(f"{name} has {xp} XP, and so is {rank} by now.")
        for stat, value in wanted.items():
            if (now := profile(made, catalogue).stats.of(stat)) != value:
                self._report.mark(f"{name}: {STAT_NAMES[stat]} can't be {value}, so it is {now}.")
        return made

    def _stats(self, entry: Entry, fighter: Fighter) -> dict[str, int]:
        wanted = {}
        for stat in STAT_NAMES:
            if _CHANGE.fullmatch(text := entry.text(stat)):
                cell = entry.fields[stat][0]
                usual = self._catalogue.roles[fighter.origin].profile.of(stat)
                wanted[stat] = max(0, min(usual + int(text.replace(" ", "")), HIGHEST.of(stat)))
                said = f"{fighter.name}'s {cell.heading} {cell.shown} → {wanted[stat]}"
                self._report.mark("Read as a change to the class's profile", said, covers=[cell])
            elif (value := self._number(entry, stat, HIGHEST.of(stat), fighter.name)) is not None:
                wanted[stat] = value
        return wanted

    def _account_for_the_rest(self, entry: Entry, fighter: Fighter) -> None:
        total, bare = worth(fighter, self._catalogue), self._catalogue.roles[fighter.origin].cost
        for cell in entry.fields.get("worth", ()):
            if cells.plain_number(cell.text) in (total, total - fighter.xp, bare):
                self._report.set_read([cell])
            else:
                self._report.mark(COSTS, cell.heading, covers=[cell])
        for field, mark in (("profile", _PROFILES), ("other", OTHER_COLUMNS)):
            for cell in entry.fields.get(field, ()):
                self._report.mark(mark, cell.heading, covers=[cell])
        self._report.set_read(entry.fields.get("unticked", ()))
        for cell in entry.fields.get("apart", ()):
            self._report.mark("Given to the fighter above", f"{cell.address} ({fighter.name})")
        if repeated := entry.fields.get("repeated"):
            self._report.mark("On several rows, read as one fighter", fighter.name, covers=repeated)


def _why_gone(entry: Entry) -> str | None:
    """Return the sheet's reason to think that a fighter has left the gang, or None if it gives none."""
    fields = entry.fields
    if any(cell.struck for cell in fields.get("name", ())):
        return "the name is struck through"
    if entry.section and vocabulary.means_gone(entry.section.text):
        return f"it is under {entry.section.shown}"
    said = [cell for cell in fields.get("dead", ()) if squash(cell.text[:9]) in _YES or cell.text in "✓✔"]
    said += (cell for cell in fields.get("alive", ()) if squash(cell.text[:9]) in _NO)
    for field in ("status", "dead", "alive", "injuries", "traits", "notes"):
        said += (
            cell for cell in fields.get(field, ()) if any(map(vocabulary.means_gone, cells.pieces(cell.text)))
        )
    for cell in (*fields.get("name", ()), *fields.get("class", ())):
        remarks = (found[1] or found[2] or found[0] for found in _REMARK.finditer(cell.text[:200]))
        if any(map(vocabulary.means_gone, remarks)):
            said.append(cell)
    return f"{said[0].heading} says {said[0].shown}" if said else None
