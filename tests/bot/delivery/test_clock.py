"""Down time, and deadlines that fail."""

import asyncio
from dataclasses import replace

import pytest
from asyncpg import ConnectionDoesNotExistError

from bot.delivery import clock
from bot.delivery.clock import Clock
from bot.delivery.shards import UNSHARDED, Shards
from rules.deadlines import Deadline
from rules.play import DAY
from rules.underhive.sector.records import current_turn


@pytest.fixture
async def closes(campaign, stage, gm, mara):
    """Start a turn, and give a function for how long its phase has left."""
    await mara.run("gang create", name="Iron Roses")
    await gm.run("gm advance")
    (played,) = await stage.bot.store.campaigns_in(stage.guild.id)
    start = stage.bot.store.now()
    stage.bot.store.now = lambda: start

    async def closes():
        return max(each.at for each in (await stage.bot.store.look(played.id)).all(Deadline)) - start

    return closes


async def start_after(stage, seconds, count=1):
    """Run a new process's clock once, this much later."""
    store, later = stage.bot.store, stage.bot.store.now() + seconds
    store.now = lambda: later
    shards = Shards(tuple(range(count)), count)
    await Clock(store, shards, shards.ids).run_once()


async def test_a_crash_while_down_time_is_credited_loses_none_of_it(closes, stage, monkeypatch):
    before = await closes()
    await start_after(stage, 0)

    def lose_the_database(ctx, outage):
        raise ConnectionDoesNotExistError

    with monkeypatch.context() as patch:
        patch.setattr(clock, "_postpone", lose_the_database)
        with pytest.raises(ConnectionDoesNotExistError):
            await start_after(stage, 10 * DAY)
    await start_after(stage, DAY)
    await start_after(stage, 30)
    assert await closes() == before + 11 * DAY


async def test_down_time_is_credited_once_when_the_number_of_shards_changes(closes, stage):
    before = await closes()
    await start_after(stage, 0)
    await start_after(stage, 10 * DAY, count=2)
    await start_after(stage, 30)
    assert await closes() == before + 10 * DAY


async def test_a_deadline_that_fails_changes_nothing_and_the_gm_can_learn_of_it(
    closes, stage, gm, monkeypatch
):
    before = await closes()
    monkeypatch.setattr(clock.deadlines, "fire_deadline", lambda ctx, deadline: 1 / 0)
    later = stage.bot.store.now() + 10 * DAY
    stage.bot.store.now = lambda: later
    assert await stage.bot.clock.fire_due() == 0
    assert await closes() == before
    assert "without being settled" in (await gm.run("campaign check")).private


async def test_a_host_clock_that_reads_a_year_ahead_for_one_pass_leaves_deadlines_where_they_were(
    closes, stage
):
    store, before = stage.bot.store, await closes()
    start, running = store.now(), Clock(store, UNSHARDED, [0])
    for reading in (start, start + 365 * DAY, start + 1):
        store.now = lambda reading=reading: reading
        await running.run_once()
    # The second between the true readings is given back with the rest.
    assert await closes() == before + 1
    assert "was set back" in (await stage.wait(0)).public


async def test_a_jump_of_the_host_clock_in_the_middle_of_a_pass_settles_nothing(closes, stage):
    store, before = stage.bot.store, await closes()
    start, running = store.now(), Clock(store, UNSHARDED, [0])
    await running.run_once()
    readings = iter([start + 1])
    store.now = lambda: next(readings, start + 365 * DAY)
    await running.run_once()
    assert await closes() == before


async def test_half_a_minute_of_down_time_is_given_back_to_a_deadline_that_falls_in_it(closes, stage):
    before = await closes()
    (played,) = await stage.bot.store.campaigns_in(stage.guild.id)
    start = stage.bot.store.now()
    stage.bot.store.now = lambda: start + before - 10
    await stage.bot.clock.fire_due()
    await start_after(stage, 0)
    await start_after(stage, 30)
    assert await closes() == before + 30
    assert current_turn(await stage.bot.store.look(played.id)).phase == "assessment"


async def test_down_time_adds_nothing_to_a_paused_clock(closes, stage, gm):
    await gm.run("sector clock", set="pause")
    before = await closes()
    await start_after(stage, 0)
    await start_after(stage, 10 * DAY)
    assert await closes() == before


async def test_one_campaign_has_a_bounded_share_of_a_pass(closes, stage, monkeypatch):
    rung = []

    def ring_again_at_once(ctx, deadline):
        rung.append(deadline)
        ctx.drop(deadline)
        if len(rung) < 20:
            ctx.put(replace(deadline, id=ctx.new_id()))

    monkeypatch.setattr(clock.deadlines, "fire_deadline", ring_again_at_once)
    await start_after(stage, 10 * DAY)
    assert len(rung) == clock.SHARE_OF_A_PASS


async def test_the_clock_does_not_wait_for_a_campaign_that_is_in_the_middle_of_a_command(closes, stage):
    store = stage.bot.store
    (played,) = await store.campaigns_in(stage.guild.id)
    first = min(each.at for each in (await store.look(played.id)).all(Deadline))
    async with store.limiter.writing(None, played.id), asyncio.timeout(30):
        await start_after(stage, first - store.now())
    assert any(each.at == first for each in (await store.look(played.id)).all(Deadline))
    await start_after(stage, 0)
    assert all(each.at > first for each in (await store.look(played.id)).all(Deadline))
