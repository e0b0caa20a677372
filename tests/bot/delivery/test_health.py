"""/health, `doctor` and /campaign check say when work has stopped, and why."""

import asyncio
import shutil
from contextlib import asynccontextmanager
from types import SimpleNamespace

import aiohttp
import pytest
from sqlalchemy import text

from bot.delivery import health
from bot.delivery.loops import forever
from bot.host import doctor, monitoring
from bot.runtime import tasks
from bot.store import disk, leadership, reports
from tests.process.running import as_setting, free_port
from tests.process.tables import eventually

pytestmark = pytest.mark.usefixtures("campaign")


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    for name, seconds in {"STALLED_SECONDS": 0.3, "FAILING_SECONDS": 0, "_REPORT_SECONDS": 0.05}.items():
        monkeypatch.setattr(health, name, seconds)


@pytest.fixture
def examine(engine, tmp_path, monkeypatch, capsys):
    """Run `hivepost doctor` with no token, and return what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("DATABASE_URL", as_setting(engine.url))
    monkeypatch.setenv("HIVEPOST_DATA_DIR", str(tmp_path))

    async def run():
        await asyncio.to_thread(doctor.main)
        return capsys.readouterr().out

    return run


@asynccontextmanager
async def watching(bot, *loops):
    """Run the health checks beside these loops, and yield a function that waits for words in /health."""
    port = free_port()
    bot.online.add(0)
    running = [asyncio.create_task(each) for each in (bot.health.run(), *loops)]
    try:
        async with monitoring.serve(bot, "127.0.0.1", port), aiohttp.ClientSession() as session:

            async def status_saying(words):
                async def look():
                    response = await session.get(f"http://127.0.0.1:{port}/health")
                    return words in await response.text() and response.status

                return await eventually(look, 10)

            yield status_saying
    finally:
        await asyncio.gather(*map(tasks.stop, running))


async def reported(engine, words):
    async def look():
        return words in str(await reports.latest(engine))

    await eventually(look, 10)


def leave_free(monkeypatch, megabytes):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=megabytes * 10**6))


async def test_a_failing_clock_and_a_stuck_sender_are_faults_everywhere(stage, engine, gm, examine):
    async def broken():
        raise ZeroDivisionError

    stage.bot.sender.leading = True
    stage.bot.clock.run_once = broken
    async with watching(stage.bot, stage.bot.clock.run()) as status_saying:
        assert await status_saying("Posts have stopped") == 503
        assert await status_saying("ZeroDivisionError") == 503
        await reported(engine, "Posts have stopped")
        for report in ((await gm.run("campaign check")).private, await examine()):
            for words in ("Deadlines have stopped", "ZeroDivisionError", "Posts have stopped"):
                assert words in report


async def test_a_process_that_does_not_send_is_well_only_while_another_does(stage):
    async def tick():
        stage.bot.clock.progress.note()

    stage.bot.sender.leading = False
    async with watching(stage.bot, forever(tick, every=0.02)) as status_saying:
        assert await status_saying("Posts have stopped") == 503
        other = asyncio.create_task(leadership.lead(stage.bot.store.direct, asyncio.Event().wait))
        try:
            assert await status_saying("ok\n") == 200
        finally:
            await tasks.stop(other)


async def test_commands_that_can_get_no_place_are_a_fault(stage):
    stage.bot.store.limiter._places = asyncio.Semaphore(0)
    async with watching(stage.bot) as status_saying:
        assert await status_saying("Every place for a command is taken") == 503


async def test_a_process_that_went_silent_is_a_fault_and_one_that_was_stopped_is_not(
    engine, examine, monkeypatch
):
    await reports.publish(engine, [0], 1, [])
    assert "ok     Bot: commands, the clock and the sender are working" in await examine()
    monkeypatch.setattr(reports, "STALE_SECONDS", -1)
    assert "FAULT  Shard 0 has been silent" in await examine()
    await reports.withdraw(engine, [0])
    assert "WARN   Hivepost isn't running" in await examine()


async def test_a_gm_hears_of_a_fault_in_the_process_that_sends_her_posts(engine, gm):
    await reports.publish(engine, [1], 2, ["Posts have stopped for 50 seconds."])
    assert "Posts have stopped for 50 seconds. Tell the host." in (await gm.run("campaign check")).private


async def test_a_full_database_is_named_by_a_roll_by_health_and_by_doctor(
    stage, engine, mara, examine, monkeypatch
):
    monkeypatch.setattr(disk, "_TRIAL", text("DO $$ BEGIN RAISE disk_full; END $$"))
    async with engine.begin() as connection:
        for statement in (
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'",
            "CREATE TRIGGER no_room BEFORE INSERT ON journal EXECUTE FUNCTION no_room()",
        ):
            await connection.execute(text(statement))
    try:
        assert "disk is full. Tell the host" in (await mara.run("roll", dice="d6")).private
    finally:
        async with engine.begin() as connection:
            await connection.execute(text("DROP FUNCTION no_room CASCADE"))
    assert "FAULT  Nothing can be saved. The database's disk is full." in await examine()
    async with watching(stage.bot) as status_saying:
        assert await status_saying("disk is full") == 503


async def test_doctor_warns_before_the_data_folders_disk_is_full(stage, examine, monkeypatch, tmp_path):
    stage.bot.health.folder = tmp_path
    leave_free(monkeypatch, 300)
    assert f"WARN   The disk that holds {tmp_path} is nearly full, with 300 MB free" in await examine()
    assert "disk" not in stage.bot.health.cause_of(TimeoutError())
    leave_free(monkeypatch, 3)
    assert f"FAULT  The disk that holds {tmp_path} is full" in await examine()
    assert stage.bot.health.cause_of(TimeoutError()) == "The database's disk is full."
