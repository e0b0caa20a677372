"""What a story's Join and Leave buttons need to know about a game."""

from bot.core.requests import Action
from bot.core.systems import SYSTEMS
from bot.store.context import CampaignContext
from bot.ui.messages import SelectOption
from rules.audience import Member
from rules.errors import Refusal


class Joining:
    # What `options` are, such as "class".
    option_name = ""

    def begin(self, ctx: CampaignContext) -> None:
        """Set up whatever the characters of a new story share."""

    def options(self, ctx: CampaignContext) -> list[SelectOption]:
        """Return the one choice that must be made before a character can play, if there is any."""
        return []

    def creation(self, name: str, option: str, ctx: CampaignContext) -> Action:
        """Return the action that makes the caller a character."""
        raise Refusal(f"Make a character with {SYSTEMS[ctx.campaign.system].command_hint}.")

    def hand_over(self, ctx: CampaignContext, heir: Member | None) -> None:
        """Pass all that the caller plays in the party to another player, or else to the GM."""
        raise Refusal("Ask the GM to hand your characters to someone else.")
