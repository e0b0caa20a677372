"""How a Freeform sheet reads."""

from collections.abc import Sequence

from bot.core.dispatch import case_of
from bot.core.requests import Ref
from bot.games.freeform.actions import CreateCharacter, RewriteNumbers
from bot.party import access
from bot.party.party_game import PartyGame
from bot.party.sheet_views import section
from bot.store.context import CampaignContext, checksum_of
from bot.ui.messages import FORM_LIMIT, Form, Page, TextField
from bot.ui.rendering import RenderContext, render_event
from bot.ui.text import escape, small
from rules.characteristic_tests import Outcome
from rules.freeform.characters import ByInitiative, Character
from rules.freeform.testing import RollRuleSet, rule_of

MOST_IN_BRIEF = 3


class Freeform(PartyGame[Character]):
    kind = Character
    pace = ByInitiative()

    def creation(self, ctx: CampaignContext, name: str, option: str) -> CreateCharacter:
        return CreateCharacter(name, "", npc=False)

    def card(self, ctx: CampaignContext, sheet: Character) -> list[str]:
        numbers = " · ".join(f"{escape(each.name)} **{each.amount}**" for each in sheet.numbers)
        return [
            numbers or small("No numbers yet. `/freeform edit` adds some."),
            section("Now", filter(None, [sheet.incapacity])),
        ]

    def brief(self, sheet: Character) -> str:
        running_down = [str(each) for each in sheet.numbers if each.most is not None]
        return ", ".join((self.glance(sheet), *running_down[:MOST_IN_BRIEF]))

    def glance(self, sheet: Character) -> str:
        return sheet.incapacity or "up"

    def numbers(self, ctx: CampaignContext, character: Character) -> dict[str, int]:
        return {each.name: each.value for each in character.numbers}

    def roll_test(
        self, ctx: CampaignContext, character: Character, stat: str, modifier: int, near: Sequence[Character]
    ) -> Outcome:
        # A roll's label is posted as it stands, so it can't be a name that a player typed.
        return rule_of(ctx).roll(ctx.dice, "Test", self.numbers(ctx, character)[stat] + modifier)


@case_of(render_event)
def show_roll_rule_set(event: RollRuleSet, view: RenderContext) -> str:
    goal = "at or under the number" if event.target is None else f"plus the number, for {event.target}+"
    return f"From now on, a test rolls {event.count}D{event.sides} {goal}."


class AskForNumbers(Page, tag="FreeformForm"):
    sheet: Ref | None

    def show(self, ctx: CampaignContext) -> Form:
        sheet = access.playable_sheet(ctx, Character, self.sheet, acting=True)
        written = "\n".join(map(str, sheet.numbers))
        box = TextField("text", "One to a line, such as STR 3 or HP 7/12", written, longest=FORM_LIMIT)
        return Form(sheet.name, RewriteNumbers(sheet.id, checksum_of(sheet)), [box])
