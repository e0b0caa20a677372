"""What is a player's own on a sheet, for /privacy."""

from dataclasses import replace

from bot.features.privacy.personal import Person, erase_from
from rules.party.sheets import S, Sheet


def without_notes(record: S, person: Person) -> S:
    return replace(record, notes="" if record.id in person.plays else person.unsaid(record.notes))


erase_from.register(Sheet, without_notes)
