"""Reading cells that list items, skills, injuries or territories, with a mark for all that isn't plain."""

import re

from bot.games.underhive.rosters.cells import quoted, squash
from bot.games.underhive.rosters.columns import TRAITS
from bot.games.underhive.rosters.grid import Cell, ImportReport
from bot.games.underhive.rosters.name_index import CatalogueNames, ParsedPiece, split_list
from rules.errors import Refusal
from rules.names import tidy
from rules.underhive.profiles import USELESS_HAND
from rules.underhive.records import LONGEST_NOTES, Injury, Side

MOST_UNKNOWN = 50

PRICES = "Costs are worked out here, so the prices in these cells are left out"
STRUCK_OUT = "Left out, being struck through"

_SIDE = re.compile(
    r"\b(left|right|(?<=[( ])[lr](?=[),]|$))\b(?: (?:arm|hand|eye|leg|ear|side)(?=[),]))?", re.I
)
_FINGERS = re.compile(r"(?:lost |-)?\b([1-9]) fingers?\b(?: lost)?", re.IGNORECASE)
_BETWEEN_INJURIES = re.compile(r"(?:[&/]| and | \+ )(?![^()]{0,80}\))")
_SIDES: dict[str, Side] = {"l": "left", "r": "right"}


class ListReader:
    """What one fighter, or the gang itself, has been found to hold. `owner` names her in marks."""

    def __init__(self, owner: str, names: CatalogueNames, report: ImportReport, room: dict[str, int]) -> None:
        self.keys: dict[str, list[str]] = {section: [] for section in room}
        self.injuries: list[Injury] = []
        self._notes: list[str] = []
        self._owner, self._names, self._report, self._room = owner, names, report, room

    def read(self, section: str, cell: Cell) -> None:
        if cell.struck:
            self._report.mark(STRUCK_OUT, f"{cell.address} {cell.shown}", covers=[cell])
            return
        with self._report.reading(cell) as text:
            for piece in [text] if section == "notes" else split_list(text):
                self.add(section, piece, cell)

    def add(self, section: str, piece: str, cell: Cell) -> None:
        """Read one piece. What belongs under another heading, such as a skill under Gear, still counts."""
        if section == "notes":
            self.note(piece)
            return
        others = [each for each in TRAITS if each in self._room and section != "lands"]
        fits = (each for each in (section, *others) if each != "traits" and self._holds(each, piece))
        found = next(fits, "kit" if section == "traits" else section)
        if found == "injuries":
            for part in _BETWEEN_INJURIES.split(piece):
                self._injury(part.strip(), cell)
        else:
            held = () if "grenade" in cell.heading.lower() else self.keys[found]
            self._record(found, piece, self._names.read(found, piece, held), cell)

    def note(self, text: str) -> None:
        self._notes.append(tidy(text))

    def notes(self) -> str:
        text = "; ".join(dict.fromkeys(filter(None, self._notes)))
        if len(text) > LONGEST_NOTES:
            cut = quoted(text[LONGEST_NOTES:])
            self._report.mark(f"{self._owner}: notes end at {LONGEST_NOTES} characters, before {cut}.")
        return text[:LONGEST_NOTES]

    def _holds(self, section: str, piece: str) -> bool:
        if section == "injuries":
            piece = _without_details(piece)
        reading = self._names.read(section, piece, self.keys[section])
        # Only the first name counts: "Rapid Fire (lasgun)" is no item.
        starts_unknown = reading.unknown and piece.startswith(reading.unknown[0])
        return bool(reading.keys or reading.renamed) and not starts_unknown

    def _record(self, section: str, piece: str, reading: ParsedPiece, cell: Cell) -> None:
        index, report = self._names.lists[section], self._report
        self.keys[section] += reading.keys
        if len(self.keys[section]) > self._room[section]:
            raise Refusal(f"That is more than the {self._room[section]} that there is room for.")
        if len(self._notes) > MOST_UNKNOWN:
            raise Refusal(f"That is more than {MOST_UNKNOWN} names that the campaign doesn't know.")
        if reading.priced:
            report.mark(PRICES, cell.address)
        for written, meant in reading.renamed:
            report.mark("Read as", f"{quoted(written)} → {meant}")
        categories = {squash(each.name) for each in self._names.catalogue.categories.values()}
        for part in reading.unknown:
            if section == "skills" and reading.keys and squash(part) in (*categories, "techno"):
                continue
            is_detail = reading.keys and not piece.startswith(part)
            self.note(f"{part} ({index.names[reading.keys[0]]})" if is_detail else part)
            if close := index.closest(part):
                report.mark(f"{self._owner}: {quoted(part)} is unknown. Did you mean {index.names[close]}?")

    def _injury(self, piece: str, cell: Cell) -> None:
        """Read one piece of a list, which may be several injuries, as in "Old Battle Wound x2"."""
        reading = self._names.read("injuries", piece)
        sides = [_SIDES[each[0].lower()] for each in _SIDE.findall(piece)]
        fingers = _FINGERS.search(piece)
        if (sides or fingers) and (bare := self._names.read("injuries", _without_details(piece))).keys:
            reading = bare
        self._record("injuries", piece, reading, cell)
        for at, kind in enumerate(reading.keys):
            side: Side | None = None
            if self._names.catalogue.injuries[kind].sided:
                side = sides[at % len(sides)] if sides else "right"
            lost = min(int(fingers[1]) if fingers else 1, USELESS_HAND) if kind == "hand_injury" else 0
            self.injuries.append(Injury(kind, side, lost))
            if side and not sides:
                self._report.mark(f"{self._owner}: {quoted(piece)} is taken to be on the right.")
            if lost and not fingers:
                self._report.mark(f"{self._owner}: {quoted(piece)} is taken to be one finger.")
            if (sides and not side) or (fingers and not lost) or len(sides) > len(reading.keys):
                self.note(piece)


def _without_details(injury: str) -> str:
    bare = _FINGERS.sub("", _SIDE.sub("", injury))
    if squash(bare):
        return bare
    return "Lost fingers" if _FINGERS.search(injury) else injury
