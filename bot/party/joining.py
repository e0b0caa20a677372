"""Joining and leaving a story, in the games that have sheets."""

from collections.abc import Callable, Iterable

from bot.core.requests import Action
from bot.features.joining import Joining
from bot.store.context import CampaignContext
from bot.ui.messages import SelectOption
from rules.audience import Member
from rules.party import sheets, turns


class SheetJoining(Joining):
    """`create` takes a name and one of `choices`, and returns the action that makes the character."""

    def __init__(
        self,
        create: Callable[[str, str], Action],
        option_name: str = "",
        choices: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        self._create = create
        self.option_name = option_name
        self._choices = choices

    def options(self, ctx: CampaignContext) -> list[SelectOption]:
        return [SelectOption(each, each) for each in self._choices()]

    def creation(self, name: str, option: str, ctx: CampaignContext) -> Action:
        return self._create(name, option)

    def hand_over(self, ctx: CampaignContext, heir: Member | None) -> None:
        for sheet in [each for each in sheets.everyone(ctx) if each.player == ctx.me.id]:
            with turns.involving(ctx, sheet):
                sheets.hand_over(ctx, sheets.sheet(ctx, sheet.id), heir.id if heir else None)
