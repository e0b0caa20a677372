"""Erasing a person from every campaign, and a campaign from the database."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from secrets import token_hex

from sqlalchemy import ColumnElement, Text, cast, delete, func, select, update
from sqlalchemy.dialects.postgresql import JSONB, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.privacy.personal import Person, personal_records
from bot.store import erasures
from bot.store.context import Caller, CampaignContext
from bot.store.erasures import Erasure
from bot.store.history import History
from bot.store.models import campaigns, departures, journal, members, outbox, words
from bot.store.store import Draft, NoCampaign, Store
from bot.ui import finishing
from bot.ui.text import mention
from rules.audience import Member
from rules.play import DAY, Event

GRACE = 30 * DAY

_FOUNDED = select(journal.c.campaign_id, journal.c.cause).where(journal.c.seq == 1)


class PlayerErased(Event, tag="PlayerErased"):
    member: int


async def forget(ctx: CampaignContext, history: History, member: Member) -> None:
    """Her member stays, with no account behind it, so that the others' game and dice still add up."""
    for record, left in personal_records(await Person.of(ctx, history, member)):
        if left is None:
            ctx.drop(record)
        else:
            ctx.put(left)
    ctx.put(replace(member, user=-member.id, gm=False))
    # What could be undone holds old copies of her text.
    ctx.make_irreversible()
    ctx.bar_undo()
    campaign = ctx.campaign.id
    hers = select(journal.c.seq).where(journal.c.campaign_id == campaign, journal.c.member == member.id)
    await history.connection.execute(
        delete(words).where(words.c.campaign_id == campaign, words.c.seq.in_(hers))
    )
    unnamed = func.regexp_replace(cast(outbox.c.post, Text), f"<@!?{member.user}>", mention(-1), "g")
    waiting, to_her = outbox.c.campaign_id == campaign, outbox.c.post["to"].as_string() == str(member.user)
    await history.connection.execute(delete(outbox).where(waiting, to_her))
    await history.connection.execute(update(outbox).where(waiting).values(post=cast(unnamed, JSONB)))


async def campaigns_of(store: Store, user: int) -> list[int]:
    query = select(members.c.campaign_id).where(members.c.user == user).order_by(members.c.campaign_id)
    async with store.direct.connect() as connection:
        return list(await connection.scalars(query))


async def erase_user(store: Store, user: int) -> list[int]:
    """Return the campaigns that she was in."""
    found = await _erase_everywhere(store, user)
    if found:
        async with store.direct.connect() as connection:
            await erasures.note(connection, (erasures.user_key(user), store.now()))
    return found


async def _erase_everywhere(store: Store, user: int) -> list[int]:
    async def work(ctx: CampaignContext, history: History) -> Draft:
        for member in ctx.under(Member, user):
            await forget(ctx, history, member)
            ctx.emit(PlayerErased(member.id))
        return finishing.finish(ctx, quiet=ctx.campaign.ended)

    found = await campaigns_of(store, user)
    for campaign in found:
        with suppress(NoCampaign):
            await store.write(Caller(f"erasure:{token_hex(8)}", campaign=campaign), work)
    return found


async def delete_campaigns(connection: AsyncConnection, which: ColumnElement[bool], now: int) -> None:
    chosen = _FOUNDED.where(journal.c.campaign_id.in_(select(campaigns.c.id).where(which)))
    founded = await connection.execute(chosen)
    await erasures.note(connection, *((erasures.campaign_key(id, cause), now) for id, cause in founded))
    await connection.execute(delete(campaigns).where(which))


async def erase_again(store: Store, missed: set[Erasure]) -> tuple[int, int]:
    """Repeat the erasures that a restored database has not heard of, and count its campaigns and players."""
    if not missed:
        return 0, 0
    keys = {key for key, _ in missed}
    async with store.engine.begin() as connection:
        founded = await connection.execute(_FOUNDED)
        gone = [id for id, cause in founded if erasures.campaign_key(id, cause) in keys]
        await connection.execute(delete(campaigns).where(campaigns.c.id.in_(gone)))
        users: list[int] = list(await connection.scalars(select(members.c.user).distinct()))
    erased = [user for user in users if erasures.user_key(user) in keys]
    for user in erased:
        await _erase_everywhere(store, user)
    async with store.engine.begin() as connection:
        await erasures.note(connection, *missed)
    return len(gone), len(erased)


async def purge_departed(store: Store, is_in: Callable[[int], bool | None]) -> None:
    """Delete the campaigns of servers that the bot left 30 days ago, and has not been invited back to."""
    now = store.now()
    async with store.engine.begin() as connection:
        guilds: list[int] = list(await connection.scalars(select(campaigns.c.guild).distinct()))
        present = {guild: is_in(guild) for guild in guilds}
        left = [guild for guild in guilds if present[guild] is False]
        for guild in left:
            await connection.execute(insert(departures).values(guild=guild, at=now).on_conflict_do_nothing())
        for guild, since in await connection.execute(select(departures.c.guild, departures.c.at)):
            expired = guild in left and now - since >= GRACE
            if expired:
                await delete_campaigns(connection, campaigns.c.guild == guild, now)
            if expired or present.get(guild, True):
                await connection.execute(delete(departures).where(departures.c.guild == guild))
