"""A moment keeps copies of the heroes in it, and so of their players' notes."""

from dataclasses import replace

from bot.features.privacy.personal import Person, erase_from
from bot.party.privacy import without_notes
from rules.herohammer.hero_actions import LatestAction


@erase_from.register
def _(record: LatestAction, person: Person) -> LatestAction:
    return replace(record, before=tuple(without_notes(hero, person) for hero in record.before))
