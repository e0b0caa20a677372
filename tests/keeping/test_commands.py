"""`hivepost backup` and `restore`, as a host types them."""

import asyncio
import os
import sysconfig
from pathlib import Path

from sqlalchemy import select

from bot.store import models
from bot.store.backups import Backups
from bot.store.database import connect
from bot.store.embedded import postgres
from bot.store.restoring import manifest_of
from tests.loopback import Discord

COMMAND = Path(sysconfig.get_path("scripts"), "hivepost")


async def hivepost(*arguments, folder, url=""):
    settings = {"HIVEPOST_DATA_DIR": str(folder), "DATABASE_URL": url}
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        COMMAND, *arguments, cwd=folder.parent, env=os.environ | settings, stdout=pipe, stderr=pipe
    )
    output = b"".join(await process.communicate()).decode()
    return process.returncode, output


async def test_a_campaign_moves_from_a_running_database_url_to_the_built_in_postgres(gm, engine, tmp_path):
    await gm.run("campaign create", name="Dust Falls")
    url = engine.url.set(drivername="postgres").render_as_string(hide_password=False)
    folder = tmp_path / "hive data"
    status, output = await hivepost("backup", "moving.zip", folder=folder, url=url)
    assert (status, output.split()[:2]) == (0, ["Saved", "moving.zip."])
    status, output = await hivepost("restore", "moving.zip", folder=folder)
    assert (status, output.split()[0]) == (0, "Restored")

    async with postgres(folder) as own, connect(own) as running, running.connect() as connection:
        assert await connection.scalar(select(models.campaigns.c.name)) == "Dust Falls"
        causes = await connection.scalars(select(models.journal.c.cause).order_by(models.journal.c.seq))
        assert list(causes)[-1].startswith("restore:")
        assert (await hivepost("backup", folder=folder))[0] == 0
        assert Backups(folder / "backups").newest().reason == "manual"


async def test_a_running_bot_backs_up_by_itself(database_url, tmp_path):
    url = database_url.set(drivername="postgres").render_as_string(hide_password=False)
    async with Discord() as discord:
        settings = discord.environment | {"HIVEPOST_DATA_DIR": str(tmp_path), "DATABASE_URL": url}
        bot = await asyncio.create_subprocess_exec(COMMAND, cwd=tmp_path, env=os.environ | settings)
        try:
            await discord.until(lambda: Backups(tmp_path / "backups").newest(), 60)
        finally:
            bot.terminate()
            await bot.wait()
    (backup,) = Backups(tmp_path / "backups").all()
    assert (backup.reason, "journal" in manifest_of(backup.path).tables) == ("daily", True)
