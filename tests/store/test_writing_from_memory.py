"""A write that takes no lock trusts what is in memory, and the database then confirms it."""

import pytest
from sqlalchemy import text

from bot.features.campaigns.actions import CampaignRenamed
from bot.store.context import HOME, Caller, thread_lane
from bot.store.store import Draft, DuplicateRequest, Store
from rules.audience import Member
from rules.errors import Refusal

STRANGER = 77


@pytest.fixture
def write(campaign, stage, gm):
    """Write with no lock, and return the context of each attempt."""

    async def write(cause, change, store=stage.bot.store):
        attempts = []

        async def work(ctx, history):
            attempts.append(ctx)
            change(ctx)
            return Draft([])

        await store.write(Caller(cause, gm.actor.id, stage.guild.id, stage.channel.id), work, lock=False)
        return attempts

    return write


def enrolling(user):
    def enrol(ctx):
        ctx.enrol(user)
        ctx.emit(CampaignRenamed())

    return enrol


async def test_a_campaign_that_another_process_has_changed_is_read_again(write, engine):
    assert len(await write("first", enrolling(1))) == 1
    await write("elsewhere", enrolling(2), Store(engine))
    stale, fresh = await write("last", enrolling(3))
    assert fresh.campaign.entries == stale.campaign.entries + 1
    stored = await Store(engine).look(fresh.campaign.id)
    assert [each.user for each in stored.all(Member)][-3:] == [1, 2, 3]
    assert stored.campaign.entries == fresh.campaign.entries + 1


@pytest.mark.parametrize("refusing", [True, False])
async def test_nothing_is_answered_from_an_old_copy(write, engine, refusing):
    def look_for_her(ctx):
        if refusing and not ctx.under(Member, STRANGER):
            raise Refusal("Who is that?")

    await write("elsewhere", enrolling(STRANGER), Store(engine))
    assert (await write("look", look_for_her))[-1].under(Member, STRANGER)


async def test_a_cause_is_saved_once(write):
    await write("twice", enrolling(1))
    with pytest.raises(DuplicateRequest):
        await write("twice", enrolling(2))


async def test_a_channel_that_has_become_another_place_is_noticed(write, engine, stage):
    assert [each.lane for each in await write("first", enrolling(1))] == [HOME]
    moved = thread_lane(stage.channel.id)
    async with engine.begin() as connection:
        await connection.execute(text("UPDATE places SET key = :moved WHERE key = 'home'"), {"moved": moved})
    assert [each.lane for each in await write("second", enrolling(2))] == [HOME, moved]
