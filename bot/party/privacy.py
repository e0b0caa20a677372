"""What is a player's own on a sheet, for /privacy."""

from dataclasses import replace

from bot.table.privacy.personal import Person, without
from rules.party.sheets import Sheet


@without.register
def _(record: Sheet, person: Person) -> Sheet:
    return replace(record, notes="" if record.id in person.plays else person.unsaid(record.notes))
