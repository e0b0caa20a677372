"""The sheets of a party game, as the features of every game see them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.core.requests import Ref
from bot.features.cast import Cast
from bot.party import access
from bot.store.context import CampaignContext
from bot.ui.matching import match_text
from rules.audience import Audience, Member
from rules.errors import Refusal
from rules.names import fold
from rules.party import sheets, turns
from rules.party.sheets import S


class PartyCast(Cast[S]):
    def is_in_story(self, character: S) -> bool:
        return not character.retired

    def party_among(self, every: Collection[S]) -> list[S]:
        return [each for each in super().party_among(every) if each.is_character and not each.incapacity]

    def find(self, ctx: CampaignContext, ref: Ref) -> S:
        return access.find(ctx, self.kind, ref)

    def playable(self, ctx: CampaignContext, ref: Ref | None) -> S:
        return access.playable_sheet(ctx, self.kind, ref, acting=True)

    def speaker_names(self, ctx: CampaignContext) -> list[str]:
        return access.playable_names(ctx)

    def audience(self, character: S) -> Audience:
        return character.audience

    def tests(self, ctx: CampaignContext, character: S) -> Sequence[str]:
        return list(self.numbers(ctx, character))

    def test_named(self, ctx: CampaignContext, character: S, typed: str) -> str:
        if not (tests := self.tests(ctx, character)):
            raise Refusal(f"{character.name} has nothing to test.")
        # A near miss would name what a hidden sheet has.
        if not ctx.sees(character.audience) and fold(typed) not in map(fold, tests):
            raise Refusal(f"{character.name} can't test that. Leave it out, or ask the GM.")
        return match_text(typed, tests, f"test for {character.name}")

    def opposing(self, ctx: CampaignContext, character: S, stat: str, typed: str | None) -> str:
        """Return what was typed, or else `stat`, or her first test if her sheet lacks that one."""
        tests = self.tests(ctx, character)
        return typed or (stat if stat in tests else next(iter(tests), stat))

    def incapacity(self, character: S) -> str:
        return character.incapacity

    def is_fighting(self, character: S) -> bool:
        return character.encounter is not None

    def hand_over(self, ctx: CampaignContext, character: S, player: Member | None) -> None:
        with turns.involving(ctx, character):
            sheets.hand_over(ctx, character, player.id if player else None)

    def enter(self, ctx: CampaignContext, draft: S, name: str, team: str) -> S:
        return sheets.enter(ctx, replace(draft, id=ctx.new_id(), name=name, player=None, encounter=None))

    def leave_story(self, ctx: CampaignContext, heir: Member | None) -> None:
        for id in [each.id for each in self.everyone(ctx) if each.player == ctx.me.id]:
            self.hand_over(ctx, ctx.get(self.kind, id), heir)
