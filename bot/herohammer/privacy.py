"""A moment keeps copies of the heroes in it, and so of their players' notes."""

from dataclasses import replace

from bot.table.privacy.personal import Person, without
from rules.herohammer.deeds import HeroMoment


@without.register
def _(record: HeroMoment, person: Person) -> HeroMoment:
    before = (replace(hero, notes="") if hero.id in person.plays else hero for hero in record.before)
    return replace(record, before=tuple(before))
