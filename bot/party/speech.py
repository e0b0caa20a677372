"""Who speaks for /say and /portrait in the four games."""

from bot.party import access
from bot.store.visit import Visit
from bot.table.speech.actions import VOICES, Voices
from rules.party.sheets import Sheet


def _speaker(visit: Visit, name: str | None) -> Sheet:
    return access.played(visit, Sheet, name, acting=True)


def give_voice(system: str) -> None:
    VOICES[system] = Voices(_speaker, access.playable_names)
