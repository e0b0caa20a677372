"""What /freeform does."""

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.party import access
from bot.store.context import CampaignContext, checksum_of
from rules.errors import keeping, require_fresh
from rules.freeform import characters, numbers, testing
from rules.freeform.characters import Character
from rules.party import turns


class CreateCharacter(SlashOnlyAction, tag="FreeformCreate"):
    name: str
    numbers: str
    npc: bool

    def run(self, ctx: CampaignContext) -> None:
        player = access.owner(ctx, npc=self.npc)
        with keeping(self.numbers):
            characters.create(ctx, self.name, player, numbers.read(self.numbers))


class ChangeNumbers(SlashOnlyAction, tag="FreeformChange"):
    sheet: Ref | None
    to_set: str
    to_add: str
    down: bool | None

    def run(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Character, self.sheet, acting=True)
        with keeping(f"{self.to_add}\n{self.to_set}".strip()):
            changed = numbers.with_set(sheet.numbers, numbers.read(self.to_set))
            changed = numbers.with_added(changed, numbers.read(self.to_add))
        with turns.involving(ctx, sheet):
            characters.edit(ctx, sheet, changed, down=sheet.down if self.down is None else self.down)


class RewriteNumbers(Action, tag="FreeformRewrite"):
    """Replace all of a sheet's numbers with those of its form."""

    sheet: int
    seen: int
    text: str = ""

    def run(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Character, self.sheet)
        with keeping(self.text):
            require_fresh(self.seen, checksum_of(sheet), "for an older sheet", "Open the form again.")
            changed = numbers.read(self.text)
        with turns.involving(ctx, sheet):
            characters.edit(ctx, sheet, changed, down=sheet.down)


class SetRollRule(SlashOnlyAction, tag="FreeformSetRollRule"):
    count: int
    sides: int
    target: int | None

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        id = testing.rule_of(ctx).id or ctx.new_id()
        ctx.put(testing.RollRule(id, self.count, self.sides, self.target))
        ctx.emit(testing.RollRuleSet(self.count, self.sides, self.target))
