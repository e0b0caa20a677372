"""A sheet keeps the GM's words for each Challenge that she has called."""

from dataclasses import replace

from bot.party.privacy import without_notes
from bot.table.privacy.personal import Person, without
from rules.hellspace.characters import HellSheet


@without.register
def _(record: HellSheet, person: Person) -> HellSheet:
    calls = tuple(replace(each, risk=person.unsaid(each.risk)) for each in record.calls)
    return replace(without_notes(record, person), calls=calls)
