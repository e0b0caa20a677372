import asyncio
import sys

from sqlalchemy import true

from bot.store import erasures, reports
from bot.store.backups import Backups
from bot.store.database import open_engine
from bot.store.personal_data import delete_campaigns
from bot.store.urls import parse_url
from tests.process.tables import eventually

HANG = """
import asyncio, os, signal
from bot.host import runner

async def main():
    runner.STOP_SECONDS = 0.1
    runner._cancel_on_signals()
    try:
        os.kill(os.getpid(), signal.SIGTERM)
        await asyncio.sleep(60)
    finally:
        await asyncio.sleep(60)

asyncio.run(main())
"""


async def test_a_stop_that_hangs_is_cut_short():
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", HANG, stderr=asyncio.subprocess.PIPE)
    _, errors = await asyncio.wait_for(process.communicate(), 50)
    assert (process.returncode, b"Still not stopped" in errors) == (1, True)


async def test_a_campaign_left_out_of_a_restore_and_an_empty_database_are_each_told_of(
    campaign, engine, hivepost, external, data_folder
):
    kept = Backups(data_folder / "backups")
    backup = await kept.take(engine, "manual")
    async with engine.begin() as connection:
        await delete_campaigns(connection, true(), 1)
        erasures.add_to_folder(kept.folder, await erasures.in_database(connection))
    restore = await hivepost("restore", str(backup), DATABASE_URL=external)
    assert await restore.status() == 0
    assert "Left out, as erased since the backup: 1 campaign." in restore.output

    run = await hivepost(DATABASE_URL=external)
    await run.says("has no campaigns. If it should, check HIVEPOST_DATA_DIR and DATABASE_URL")
    async with open_engine(parse_url(external)) as restored:
        await eventually(lambda: reports.latest(restored))
        assert await run.stop() == 0
        assert await reports.latest(restored) == []
