"""Importing a gang from a sheet, and a GM's export of a rival's secrets."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from bot.core.requests import Action, Ref
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.rosters import reading
from bot.games.underhive.rosters.grid import Rows, Tab, Workbook
from rules import names
from rules.audience import Member
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.records import Gang, gangs_in_play
from rules.underhive.rosters import arrival
from rules.underhive.rosters.arrival import Arrival


class SheetRead(Event, tag="SheetRead"):
    pass


class SecretsExported(Event, tag="SecretsExported"):
    gang: int


class ReadRoster(Action, tag="ReadRoster"):
    """Read a sheet, which the options override. A GM's gang is of NPCs unless she names a player."""

    heavy = True

    rows: Rows
    filename: str
    name: str | None = None
    house: str | None = None
    user: int | None = None
    others: tuple[Tab, ...] = ()
    marks: tuple[str, ...] = ()

    def run(self, ctx: Context) -> None:
        if self.user not in (None, ctx.caller.user) and not ctx.is_gm:
            raise Refusal("Only a GM can import a gang for another player.")
        roster = reading.read(Workbook(self.rows, self.others, self.marks), ctx.catalogue)
        house = lookup.house(ctx, self.house) or roster.gang.house or ctx.catalogue.usual_house
        gang = replace(roster.gang, name=self._name(ctx, roster.gang), house=house)
        notes = (*self._overruled(ctx, roster.gang, gang), *roster.notes)
        arrival.announce(ctx, ctx.me, self._boss(ctx), replace(roster, gang=gang, notes=notes))
        ctx.make_irreversible()
        with ctx.privately(ctx.me.id):
            ctx.emit(SheetRead())

    def _overruled(self, ctx: Context, written: Gang, gang: Gang) -> Iterator[str]:
        """Yield a mark wherever the gang's name or house is not the sheet's."""
        houses = ctx.catalogue.houses
        if written.name not in ("", gang.name):
            yield f"The sheet calls the gang {written.name}, and the name option comes first."
        if written.house not in ("", gang.house):
            yield f"The sheet's house is {houses[written.house].name}, and the house option comes first."
        if not (written.house or self.house):
            yield f"The house is taken to be {houses[gang.house].name}. The house option sets another."

    def _boss(self, ctx: Context) -> Member | None:
        if self.user:
            return ctx.enrol(self.user)
        return None if ctx.is_gm else ctx.me

    def _name(self, ctx: Context, gang: Gang) -> str:
        from_file = PurePath(self.filename).stem.replace("_", " ")[: names.LONGEST]
        try:
            return names.new_name(
                self.name or gang.name or from_file, (each.name for each in gangs_in_play(ctx))
            )
        except Refusal as refusal:
            raise Refusal(f"{refusal} The name option says what the gang is called.") from None


def waiting(ctx: Context, id: int) -> Arrival:
    """Return a sheet that the caller sent, or as a GM may rule on."""
    found = arrival.current(ctx, id)
    if found.member != ctx.me.id:
        ctx.require_gm()
    return found


class ImportRoster(Action, tag="ImportRoster"):
    arrival: int

    def run(self, ctx: Context) -> None:
        found = waiting(ctx, self.arrival)
        if ctx.is_gm:
            arrival.admit(ctx, found)
        else:
            arrival.apply_to_join(ctx, found)


class SheetChecked(Event, tag="SheetChecked"):
    """A GM who also plays has seen what a rival's gang would hold."""

    member: int


class CheckRoster(Action, tag="CheckRoster"):
    arrival: int
    page: int = 0

    def run(self, ctx: Context) -> None:
        found = waiting(ctx, self.arrival)
        if not ctx.sees((found.member,)):
            ctx.emit(SheetChecked(found.member))


class ExportSecrets(Action, tag="ExportSecrets"):
    """Export a roster with its secrets. For a GM who also plays, this is announced."""

    gang: Ref | None
    printable: bool

    def run(self, ctx: Context) -> None:
        gang = lookup.named_or_own_gang(ctx, self.gang)
        if not lookup.is_insider(ctx, gang.id):
            ctx.require_gm()
            ctx.emit(SecretsExported(gang.id))
