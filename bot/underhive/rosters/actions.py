"""Bringing a gang in from a sheet, and taking a rival's secrets out."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from bot.requests import Action, Ref
from bot.store.visit import Visit
from bot.underhive import lookup
from bot.underhive.rosters import reading
from bot.underhive.rosters.grid import Book, Rows, Tab
from rules import names
from rules.audience import Member
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.records import Gang
from rules.underhive.rosters import arrival
from rules.underhive.rosters.arrival import Arrival


class SheetRead(Event):
    pass


class SecretsExported(Event):
    gang: int


class ReadRoster(Action):
    """The options come before what the sheet says. A GM's gang is one of NPCs, unless she names a player."""

    heavy = True

    rows: Rows
    filename: str
    name: str | None = None
    house: str | None = None
    user: int | None = None
    others: tuple[Tab, ...] = ()
    marks: tuple[str, ...] = ()

    def run(self, visit: Visit) -> None:
        if self.user not in (None, visit.caller.user) and not visit.is_gm:
            raise Refusal("Only a GM can import a gang for another player.")
        roster = reading.read(Book(self.rows, self.others, self.marks), visit.catalogue)
        house = lookup.house(visit, self.house) or roster.gang.house or visit.catalogue.usual_house
        gang = replace(roster.gang, name=self._name(visit, roster.gang), house=house)
        notes = (*self._overruled(visit, roster.gang, gang), *roster.notes)
        arrival.announce(visit, visit.me, self._boss(visit), replace(roster, gang=gang, notes=notes))
        visit.undoable = False
        with visit.privately(visit.me.id):
            visit.tell(SheetRead())

    def _overruled(self, visit: Visit, written: Gang, gang: Gang) -> Iterator[str]:
        """Yield a mark wherever the gang's name or house is not the sheet's."""
        houses = visit.catalogue.houses
        if written.name not in ("", gang.name):
            yield f"The sheet calls the gang {written.name}, and the name option comes first."
        if written.house not in ("", gang.house):
            yield f"The sheet's house is {houses[written.house].name}, and the house option comes first."
        if not (written.house or self.house):
            yield f"The house is taken to be {houses[gang.house].name}. The house option sets another."

    def _boss(self, visit: Visit) -> Member | None:
        if self.user:
            return visit.enrol(self.user)
        return None if visit.is_gm else visit.me

    def _name(self, visit: Visit, gang: Gang) -> str:
        from_file = PurePath(self.filename).stem.replace("_", " ")[: names.LONGEST]
        try:
            return names.new_name(
                self.name or gang.name or from_file, (each.name for each in visit.all(Gang))
            )
        except Refusal as refusal:
            raise Refusal(f"{refusal} The name option says what the gang is called.") from None


def waiting(visit: Visit, id: int) -> Arrival:
    """Give a sheet that the caller sent, or as a GM may rule on."""
    found = arrival.current(visit, id)
    if found.member != visit.me.id:
        visit.require_gm()
    return found


class ImportRoster(Action):
    arrival: int

    def run(self, visit: Visit) -> None:
        found = waiting(visit, self.arrival)
        if visit.is_gm:
            arrival.admit(visit, found)
        else:
            arrival.apply_to_join(visit, found)


class SheetChecked(Event):
    """A GM who also plays has seen what a rival's gang would hold."""

    member: int


class CheckRoster(Action):
    arrival: int
    page: int = 0

    def run(self, visit: Visit) -> None:
        found = waiting(visit, self.arrival)
        if not visit.sees((found.member,)):
            visit.tell(SheetChecked(found.member))


class ExportSecrets(Action):
    """A GM who also plays may take a rival's secrets, but never quietly."""

    gang: Ref | None
    printable: bool

    def run(self, visit: Visit) -> None:
        gang = chosen_gang(visit, self.gang)
        if not lookup.is_insider(visit, gang.id):
            visit.require_gm()
            visit.tell(SecretsExported(gang.id))


def chosen_gang(visit: Visit, ref: Ref | None) -> Gang:
    return lookup.own_gang(visit, None) if ref is None else lookup.gang(visit, ref)
