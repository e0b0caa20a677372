"""What the shared commands need to know about each game."""

from collections.abc import Sequence
from typing import Any, ClassVar

from bot.core.requests import Request
from bot.core.systems import require_system
from bot.features.registry import GAMES
from bot.party.cast import PartyCast
from bot.store.context import CampaignContext
from bot.ui.messages import Button
from rules.errors import Refusal
from rules.party.encounters import BySides, TurnOrder
from rules.party.sheets import S

# The `system` of a button's request. A button needs none, as it is pressed only in its own campaign.
THIS_GAME = ""


class PartyGame(PartyCast[S]):
    """One game. Text that comes from here is ready to post, except for the summaries and `weapons`."""

    # The options that the attack command has and the turn's panel lacks, in words.
    extras: ClassVar[str] = ""
    pace: ClassVar[TurnOrder] = BySides()

    def card(self, ctx: CampaignContext, sheet: S) -> list[str]:
        """Return the body of a sheet."""
        raise NotImplementedError

    def brief(self, sheet: S) -> str:
        """Sum up how someone is doing, on one line."""
        raise NotImplementedError

    def glance(self, sheet: S) -> str:
        """Sum up what anyone could tell by looking, with no numbers."""
        return self.brief(sheet)

    def summary(self, ctx: CampaignContext, sheet: S) -> str:
        """Sum someone up, as far as the caller may know."""
        return self.brief(sheet) if ctx.sees(sheet.audience) else self.glance(sheet)

    def moment(self, round: int, segment: int) -> str:
        return f"Round {round}"

    def weapons(self, ctx: CampaignContext, sheet: S) -> Sequence[str]:
        """List what she could attack with now."""
        return ()

    def attack(self, sheet: S, weapon: int, step: int) -> Request:
        """Return the request to which a target is added by picking it."""
        raise NotImplementedError

    def hits_many(self, ctx: CampaignContext, sheet: S, weapon: int) -> bool:
        return False

    def other_moves(self, ctx: CampaignContext, sheet: S, step: int) -> list[Button]:
        return []


def party_game_of(ctx: CampaignContext, system: str = THIS_GAME) -> PartyGame[Any]:
    """Return the campaign's game. A command names its own, and is refused in any other."""
    game = GAMES.get(system or ctx.campaign.system)
    if game is None or not isinstance(game.cast, PartyGame):
        raise Refusal("That button is from another game, so nothing changed.")
    require_system(ctx.campaign.system, game.key)
    return game.cast
