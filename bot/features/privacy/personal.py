"""Which parts of a campaign's records are one person's own."""

from bot.store import personal_data
from bot.store.context import CampaignContext
from bot.store.history import History
from rules.audience import Member
from rules.references import Use, player_of, replace_at, walk
from rules.state import Record
from rules.value import Value


class Person(Value):
    """A member, the ids of the fighters, sheets and gangs that she plays, and all that she has written."""

    ctx: CampaignContext
    member: Member
    plays: tuple[int, ...]
    said: frozenset[str]

    @classmethod
    async def of(cls, ctx: CampaignContext, history: History, member: Member) -> "Person":
        said = await personal_data.words_by(history.connection, ctx.campaign.id, member.id)
        plays = (each.id for each in ctx.everything() if player_of(each) == member.id)
        return cls(ctx, member, tuple(plays), frozenset(each.text for each in said))

    def erased_from(self, record: Record) -> Record | None:
        """Return the record without her text, or None if the whole of it is hers."""
        for value, mark, holder, path in walk(record, only=(Use.OWNER, Use.PROSE, Use.NOTES)):
            if mark is Use.OWNER and (value == self.member.id or value in self.plays):
                return None
            written = mark in (Use.PROSE, Use.NOTES) and value in self.said
            if written or (mark is Use.NOTES and holder.id in self.plays):
                record = replace_at(record, path, "")
        return record


def personal_records(person: Person) -> list[tuple[Record, Record | None]]:
    """Return each record that erasing her would change, with what would be left of it."""
    pairs = ((each, person.erased_from(each)) for each in person.ctx.everything())
    return [(record, left) for record, left in pairs if left != record]
