"""The sheets of a party game, as the features of every game see them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.requests import Ref
from bot.features.cast import Cast
from bot.party import access
from bot.party.party_game import party_game_of
from bot.store.context import CampaignContext
from bot.ui.matching import match_text
from rules.audience import Audience, Member
from rules.characteristic_tests import Outcome
from rules.errors import Refusal
from rules.names import fold
from rules.party import sheets, turns
from rules.party.sheets import Sheet


class PartyCast(Cast[Sheet]):
    kind = Sheet

    def is_in_story(self, character: Sheet) -> bool:
        return not character.retired

    def everyone(self, ctx: CampaignContext) -> list[Sheet]:
        return sheets.everyone(ctx)

    def party(self, ctx: CampaignContext) -> list[Sheet]:
        return [each for each in super().party(ctx) if each.is_character and not each.trouble]

    def find(self, ctx: CampaignContext, ref: Ref) -> Sheet:
        return access.find(ctx, Sheet, ref)

    def playable(self, ctx: CampaignContext, ref: Ref | None) -> Sheet:
        return access.playable_sheet(ctx, Sheet, ref, acting=True)

    def speaker_names(self, ctx: CampaignContext) -> list[str]:
        return access.playable_names(ctx)

    def audience(self, character: Sheet) -> Audience:
        return character.audience

    def numbers(self, ctx: CampaignContext, character: Sheet) -> Mapping[str, int]:
        return party_game_of(ctx).numbers(character)

    def tests(self, ctx: CampaignContext, character: Sheet) -> Sequence[str]:
        return party_game_of(ctx).tests(character)

    def test_named(self, ctx: CampaignContext, character: Sheet, typed: str) -> str:
        if not (tests := self.tests(ctx, character)):
            raise Refusal(f"{character.name} has nothing to test.")
        # A near miss would name what a hidden sheet has.
        if not ctx.sees(character.audience) and fold(typed) not in map(fold, tests):
            raise Refusal(f"{character.name} can't test that. Leave it out, or ask the GM.")
        return match_text(typed, tests, f"test for {character.name}")

    def opposing(self, ctx: CampaignContext, character: Sheet, stat: str, typed: str | None) -> str:
        """Where sheets name their own numbers and she lacks this one, she uses her first."""
        tests = self.tests(ctx, character)
        return typed or (stat if stat in tests else next(iter(tests), stat))

    def roll_test(
        self, ctx: CampaignContext, character: Sheet, stat: str, modifier: int, near: Sequence[Sheet]
    ) -> Outcome:
        return party_game_of(ctx).roll_test(ctx.dice, character, stat, modifier)

    def trouble(self, character: Sheet) -> str:
        return character.trouble

    def is_fighting(self, character: Sheet) -> bool:
        return character.encounter is not None

    def hand_over(self, ctx: CampaignContext, character: Sheet, player: Member | None) -> None:
        with turns.involving(ctx, character):
            sheets.hand_over(ctx, character, player.id if player else None)

    def enter(self, ctx: CampaignContext, draft: Sheet, name: str, team: str) -> Sheet:
        return sheets.enter(ctx, replace(draft, id=ctx.new_id(), name=name, player=None, encounter=None))
