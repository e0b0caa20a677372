"""What is a player's own in a Necromunda campaign, for /privacy."""

from dataclasses import replace

from bot.features.privacy.personal import Person, erase_from
from rules.underhive.battle.rounds.clock import QuietHours
from rules.underhive.houserules.records import Proposal
from rules.underhive.sector.assessment.briefings import Note
from rules.underhive.sector.records import Orders


@erase_from.register
def _(record: QuietHours, person: Person) -> QuietHours | None:
    return None if record.member == person.member.id else record


@erase_from.register
def _(record: Orders, person: Person) -> Orders:
    return replace(record, note=person.unsaid(record.note))


@erase_from.register
def _(record: Note, person: Person) -> Note:
    return replace(record, question=person.unsaid(record.question), text=person.unsaid(record.text))


@erase_from.register
def _(record: Proposal, person: Person) -> Proposal | None:
    return None if record.member == person.member.id else record
