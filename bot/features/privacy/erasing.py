"""Erasing a person from every campaign, and a campaign from the database."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from secrets import token_hex

from bot.features.privacy.personal import Person, personal_records
from bot.runtime.threads import in_thread
from bot.store import erasures, personal_data
from bot.store.context import Caller, CampaignContext
from bot.store.erasures import Erasure
from bot.store.history import History
from bot.store.store import Draft, NoCampaign, Store
from bot.ui import finishing
from bot.ui.text import mention
from rules.audience import Member
from rules.play import DAY, Event

GRACE = 30 * DAY


class PlayerErased(Event, tag="PlayerErased"):
    member: int


async def forget(ctx: CampaignContext, history: History, member: Member) -> None:
    """Erase a member's data. An anonymous member stays, so the others' game and dice still add up."""
    for record, left in await in_thread(personal_records, await Person.of(ctx, history, member)):
        if left is None:
            ctx.drop(record)
        else:
            ctx.put(left)
    ctx.put(replace(member, user=-member.id, gm=False))
    # What could be undone holds old copies of her text.
    ctx.make_irreversible()
    ctx.bar_undo()
    await personal_data.erase_text(history.connection, ctx.campaign.id, member, mention(-1))


async def campaigns_of(store: Store, user: int) -> list[int]:
    async with store.direct.connect() as connection:
        return await personal_data.campaigns_of(connection, user)


async def erase_user(store: Store, user: int) -> list[int]:
    """Erase a user from every campaign, and return the ids of those campaigns."""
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


async def erase_again(store: Store, missed: set[Erasure]) -> tuple[int, int]:
    """Repeat the erasures that a restored database has not heard of, and count its campaigns and players."""
    if not missed:
        return 0, 0
    keys = {key for key, _ in missed}
    async with store.engine.begin() as connection:
        gone = await personal_data.delete_erased(connection, keys)
        users = await personal_data.users(connection)
    erased = [user for user in users if erasures.user_key(user) in keys]
    for user in erased:
        await _erase_everywhere(store, user)
    async with store.engine.begin() as connection:
        await erasures.note(connection, *missed)
    return gone, len(erased)


async def purge_departed(store: Store, is_in: Callable[[int], bool | None]) -> None:
    """Delete the campaigns of servers that the bot left 30 days ago, and has not been invited back to."""
    async with store.engine.begin() as connection:
        await personal_data.purge_departed(connection, is_in, store.now(), GRACE)
