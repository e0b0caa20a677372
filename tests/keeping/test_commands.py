"""`hivepost backup` and `restore`, as a host types them."""

import asyncio
import os
import sysconfig
from pathlib import Path

from sqlalchemy import select

from bot.store import models
from bot.store.database import connect
from bot.store.embedded import postgres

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
        (saved,) = (folder / "backups").glob("*-manual.zip")
        status, output = await hivepost("restore", saved.name, "--replace", folder=folder)
        assert (status, output) == (2, "Hivepost is running on this database. Stop it, then restore.\n")
