"""Which parts of a campaign's records are one person's own."""

from functools import singledispatch

from sqlalchemy import select

from bot.store.context import CampaignContext
from bot.store.history import History
from bot.store.models import journal, words
from bot.ui.notifications import NotificationPreference
from rules.audience import Member
from rules.former_names import FormerName
from rules.portraits import Portrait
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
        hers = journal.c.campaign_id == ctx.campaign.id, journal.c.member == member.id
        said = await history.connection.scalars(select(words.c.text).join_from(words, journal).where(*hers))
        plays = (
            each.id
            for each in ctx.everything()
            if member.id in (getattr(each, "player", None), getattr(each, "boss", None))
        )
        return cls(ctx, member, tuple(plays), frozenset(said))

    def unsaid(self, text: str) -> str:
        return "" if text in self.said else text


@singledispatch
def erase_from(record: Record, person: Person) -> Record | None:
    """Return what is left of a record once all that is this person's own is out of it.

    A game registers each kind of record that holds a player's prose or anything else about her.
    """
    return record


@erase_from.register
def _(record: Portrait, person: Person) -> Record | None:
    return None if record.subject in person.plays else record


@erase_from.register
def _(record: FormerName, person: Person) -> Record | None:
    return None if record.subject in person.plays or record.player_then == person.member.id else record


@erase_from.register
def _(record: NotificationPreference, person: Person) -> Record | None:
    return None if record.member == person.member.id else record


def personal_records(person: Person) -> list[tuple[Record, Record | None]]:
    """Return each record that erasing her would change, with what would be left of it."""
    pairs = ((each, erase_from(each, person)) for each in person.ctx.everything())
    return [(record, left) for record, left in pairs if left != record]
