"""Who speaks for /say and /portrait in the four games."""

from bot.features.speech.actions import SPEAKER_SOURCES, SpeakerSource
from bot.party import access
from bot.store.context import CampaignContext
from rules.party.sheets import Sheet


def _speaker(ctx: CampaignContext, name: str | None) -> Sheet:
    return access.playable_sheet(ctx, Sheet, name, acting=True)


def give_voice(system: str) -> None:
    SPEAKER_SOURCES[system] = SpeakerSource(_speaker, access.playable_names)
