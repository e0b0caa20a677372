"""Keeping sheets and running fights, in any of the four games."""

from bot.core.requests import Action, Ref, SlashOnlyAction, UnknownRequest
from bot.party import access
from bot.party.party_game import party_game_of
from bot.store.context import CampaignContext
from rules import names
from rules.errors import Refusal
from rules.party import encounters, sheets, turns
from rules.party.sheets import Sheet
from rules.play import HOUR

LONGEST_NOTE = 1000


class PartyAction(Action, tag="PartyAction"):
    """An action in any of the small games. `system` is the game whose command it came from."""

    system: str

    def run(self, ctx: CampaignContext) -> None:
        party_game_of(ctx, self.system)
        self.act(ctx)

    def act(self, ctx: CampaignContext) -> None:
        raise UnknownRequest


class RenameSheet(PartyAction, tag="RenameSheet"):
    sheet: Ref | None
    name: str

    def act(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Sheet, self.sheet)
        with turns.involving(ctx, sheet):
            sheets.rename(ctx, sheet, self.name)


class NoteOnSheet(PartyAction, tag="NoteOnSheet"):
    sheet: Ref | None
    text: str

    def act(self, ctx: CampaignContext) -> None:
        notes = names.at_most(LONGEST_NOTE, names.tidy(self.text), "A note")
        sheet = access.playable_sheet(ctx, Sheet, self.sheet)
        sheets.write(ctx, sheet, "has a note:" if notes else "has no note now", notes, notes=notes)


class AssignSheet(PartyAction, SlashOnlyAction, tag="AssignSheet"):
    sheet: Ref
    user: int | None

    def act(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        sheet = access.find(ctx, Sheet, self.sheet)
        party_game_of(ctx).hand_over(ctx, sheet, None if self.user is None else ctx.enrol(self.user))


class RevealSheet(PartyAction, tag="RevealSheet"):
    sheet: Ref

    def act(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        sheet = access.find(ctx, Sheet, self.sheet)
        with turns.involving(ctx, sheet):
            sheets.reveal(ctx, sheet)


class RetireSheet(PartyAction, tag="RetireSheet"):
    sheet: Ref

    def act(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Sheet, self.sheet)
        if sheet.is_shared:
            ctx.require_gm()
        encounters.require_not_fighting(sheet)
        sheets.retire(ctx, sheet)


class StartEncounter(PartyAction, SlashOnlyAction, tag="StartFray"):
    foes: str
    party: str
    ambush: bool
    hours: int

    def act(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        foes, party = (access.find_all(ctx, Sheet, each) if each else [] for each in (self.foes, self.party))
        named = {each.id for each in (*foes, *party)}
        able = (each for each in sheets.everyone(ctx) if each.is_character and not each.incapacity)
        free = [each for each in able if not each.encounter and each.id not in named]
        foes = foes or [each for each in free if each.player is None]
        party = party or [each for each in free if each.player is not None]
        sides = [foes, party] if self.ambush else [party, foes]
        turns.start(ctx, sides, party_game_of(ctx).pace, self.hours * HOUR)


class JoinEncounter(PartyAction, tag="JoinFray"):
    sheet: Ref | None
    ally: Ref

    def act(self, ctx: CampaignContext) -> None:
        ally, newcomer = access.find(ctx, Sheet, self.ally), access.playable_sheet(ctx, Sheet, self.sheet)
        encounter = turns.require_encounter(ctx, ally)
        if not ctx.is_gm and (ally.player is None or newcomer.id in encounter.gone):
            raise Refusal("Only the GM can put someone on an NPC's side, or back in a fight that they left.")
        with turns.involving(ctx, ally):
            turns.join(ctx, newcomer, ally)


class LeaveEncounter(PartyAction, tag="LeaveFray"):
    sheet: Ref | None

    def act(self, ctx: CampaignContext) -> None:
        leaver = access.playable_sheet(ctx, Sheet, self.sheet, acting=True)
        # Someone who is down has to be carried off, which is the GM's call.
        if not ctx.is_gm:
            sheets.require_able(leaver)
        turns.leave(ctx, leaver)


class PassTurn(PartyAction, tag="PassFrayTurn"):
    sheet: Ref | None
    step: int | None = None
    doing: str = ""

    def act(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Sheet, self.sheet, acting=True)
        turns.pass_turns(ctx, [sheet], self.step, names.tidy(self.doing))


class PassAllTurns(Action, tag="PassFrayTurns"):
    """Pass for everyone of the caller's own who is up."""

    encounter: int
    step: int

    def run(self, ctx: CampaignContext) -> None:
        up = (sheets.sheet(ctx, id) for id in access.encounter_by_id(ctx, self.encounter).up)
        turns.pass_turns(ctx, [each for each in up if access.is_own(ctx, each)], self.step)


class EndEncounter(PartyAction, tag="EndFray"):
    member: Ref | None

    def act(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        turns.finish(ctx, access.encounter_meant(ctx, self.member))
