"""A moment keeps copies of the heroes in it, and so of their players' notes."""

from dataclasses import replace

from bot.party.privacy import without_notes
from bot.table.privacy.personal import Person, without
from rules.herohammer.deeds import HeroMoment


@without.register
def _(record: HeroMoment, person: Person) -> HeroMoment:
    return replace(record, before=tuple(without_notes(hero, person) for hero in record.before))
