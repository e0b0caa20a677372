"""A sheet keeps the GM's words for each Challenge that she has called."""

from dataclasses import replace

from bot.features.privacy.personal import Person, erase_from
from bot.party.privacy import without_notes
from rules.hellspace.characters import Character


@erase_from.register
def _(record: Character, person: Person) -> Character:
    calls = tuple(replace(each, risk=person.unsaid(each.risk)) for each in record.calls)
    return replace(without_notes(record, person), calls=calls)
