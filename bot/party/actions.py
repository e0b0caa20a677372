"""Keeping sheets and running fights, in any of the four games."""

from bot.party import access
from bot.party.tables import table_of
from bot.requests import Action, NeverOffered, Ref, Typed
from bot.store.visit import Visit
from rules import names
from rules.errors import Refusal
from rules.party import frays, sheets, turns
from rules.party.sheets import Sheet
from rules.play import HOUR

LONGEST_NOTE = 1000


class PartyAction(Action):
    """`system` is the game whose command this came from."""

    system: str

    def run(self, visit: Visit) -> None:
        table_of(visit, self.system)
        self.act(visit)

    def act(self, visit: Visit) -> None:
        raise NeverOffered


class RenameSheet(PartyAction):
    sheet: Ref | None
    name: str

    def act(self, visit: Visit) -> None:
        sheet = access.played(visit, Sheet, self.sheet)
        with turns.involving(visit, sheet):
            sheets.rename(visit, sheet, self.name)


class NoteOnSheet(PartyAction):
    sheet: Ref | None
    text: str

    def act(self, visit: Visit) -> None:
        if len(notes := names.tidy(self.text)) > LONGEST_NOTE:
            raise Refusal(f"A note can have up to {LONGEST_NOTE} characters.")
        sheet = access.played(visit, Sheet, self.sheet)
        sheets.write(visit, sheet, "has a note:" if notes else "has no note now", notes, notes=notes)


class AssignSheet(PartyAction, Typed):
    sheet: Ref
    user: int | None

    def act(self, visit: Visit) -> None:
        visit.require_gm()
        sheet = access.find(visit, Sheet, self.sheet)
        with turns.involving(visit, sheet):
            sheets.hand_over(visit, sheet, None if self.user is None else visit.enrol(self.user).id)


class RevealSheet(PartyAction):
    sheet: Ref

    def act(self, visit: Visit) -> None:
        visit.require_gm()
        sheet = access.find(visit, Sheet, self.sheet)
        with turns.involving(visit, sheet):
            sheets.reveal(visit, sheet)


class RetireSheet(PartyAction):
    sheet: Ref

    def act(self, visit: Visit) -> None:
        sheet = access.played(visit, Sheet, self.sheet)
        if sheet.is_shared:
            visit.require_gm()
        frays.require_peace(sheet)
        sheets.retire(visit, sheet)


class StartFray(PartyAction, Typed):
    foes: str
    party: str
    ambush: bool
    hours: int

    def act(self, visit: Visit) -> None:
        visit.require_gm()
        foes, party = (
            access.find_all(visit, Sheet, each) if each else [] for each in (self.foes, self.party)
        )
        named = {each.id for each in (*foes, *party)}
        able = (each for each in sheets.everyone(visit) if each.is_character and not each.trouble)
        free = [each for each in able if not each.fray and each.id not in named]
        foes = foes or [each for each in free if each.player is None]
        party = party or [each for each in free if each.player is not None]
        sides = [foes, party] if self.ambush else [party, foes]
        turns.start(visit, sides, table_of(visit).pace, self.hours * HOUR)


class JoinFray(PartyAction):
    sheet: Ref | None
    ally: Ref

    def act(self, visit: Visit) -> None:
        ally, newcomer = access.find(visit, Sheet, self.ally), access.played(visit, Sheet, self.sheet)
        fray = turns.own_fray(visit, ally)
        if not visit.is_gm and (ally.player is None or newcomer.id in fray.gone):
            raise Refusal("Only the GM can put someone on an NPC's side, or back in a fight that they left.")
        with turns.involving(visit, ally):
            turns.join(visit, newcomer, ally)


class LeaveFray(PartyAction):
    sheet: Ref | None

    def act(self, visit: Visit) -> None:
        """Someone who is down has to be carried off, which is the GM's call."""
        leaver = access.played(visit, Sheet, self.sheet, acting=True)
        if not visit.is_gm:
            sheets.require_able(leaver)
        turns.leave(visit, leaver)


class PassFrayTurn(PartyAction):
    sheet: Ref | None
    step: int | None = None
    doing: str = ""

    def act(self, visit: Visit) -> None:
        sheet = access.played(visit, Sheet, self.sheet, acting=True)
        turns.pass_turns(visit, [sheet], self.step, names.tidy(self.doing))


class PassFrayTurns(Action):
    """Pass for everyone of the caller's own who is up."""

    fray: int
    step: int

    def run(self, visit: Visit) -> None:
        up = (sheets.sheet(visit, id) for id in access.fray_by_id(visit, self.fray).up)
        turns.pass_turns(visit, [each for each in up if access.is_own(visit, each)], self.step)


class EndFray(PartyAction):
    member: Ref | None

    def act(self, visit: Visit) -> None:
        visit.require_gm()
        turns.finish(visit, access.fray_meant(visit, self.member))
