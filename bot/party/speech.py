"""Who speaks for /say and /portrait in the four games."""

from bot.features.registry import SpeakerSource
from bot.party import access
from bot.store.context import CampaignContext
from rules.party.sheets import Sheet


def _speaker(ctx: CampaignContext, name: str | None) -> Sheet:
    return access.playable_sheet(ctx, Sheet, name, acting=True)


SPEAKERS = SpeakerSource(_speaker, access.playable_names)
