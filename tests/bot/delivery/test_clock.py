"""Down time, and deadlines that fail."""

import pytest
from asyncpg import ConnectionDoesNotExistError

from bot.delivery import clock
from bot.delivery.clock import Clock
from bot.delivery.shards import Shards
from rules.deadlines import Deadline
from rules.play import DAY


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

    def lose_the_database(visit, seconds):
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
    monkeypatch.setattr(clock.deadlines, "ring", lambda visit, deadline: 1 / 0)
    later = stage.bot.store.now() + 10 * DAY
    stage.bot.store.now = lambda: later
    assert await stage.bot.clock.ring_due() == 0
    assert await closes() == before
    assert "without being settled" in (await gm.run("campaign check")).private
