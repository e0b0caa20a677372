"""Start the installed `hivepost` command, with the loopback server as its Discord."""

import asyncio
import os
import sysconfig
from pathlib import Path

import pytest

from tests.loopback import Discord

COMMAND = Path(sysconfig.get_path("scripts"), "hivepost")


class Run:
    """One run of the command. Its output and its errors go to one file."""

    def __init__(self, discord, process, log):
        self.discord, self.process, self._log = discord, process, log

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    async def says(self, words):
        await self.discord.until(lambda: words in self.output or self.process.returncode is not None, 60)
        assert words in self.output

    async def connected(self):
        await self.discord.until(lambda: self.discord.gateway.connected or self.process.returncode, 60)
        assert self.process.returncode is None, self.output

    async def status(self):
        return await asyncio.wait_for(self.process.wait(), 60)

    async def stop(self):
        self.process.terminate()
        status = await self.status()
        await self.discord.until(lambda: not self.discord.gateway.connected)
        return status

    async def refusal(self):
        """The one line that a run which can't start leaves behind."""
        assert await self.status() == 1, self.output
        assert len(self.output.splitlines()) == 1, self.output
        return self.output


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server


@pytest.fixture
def data_folder(tmp_path):
    return tmp_path / "hive data"


@pytest.fixture
def external(database_url):
    """A `DATABASE_URL` for a fresh database."""
    return database_url.set(drivername="postgres").render_as_string(hide_password=False)


@pytest.fixture
async def hivepost(discord, tmp_path, data_folder):
    """Give a function that starts the command, with its keywords as extra settings."""
    runs = []

    async def start(**settings):
        defaults = {**discord.environment, "DATABASE_URL": "", "HIVEPOST_DATA_DIR": str(data_folder)}
        log = tmp_path / f"run-{len(runs)}.log"
        with log.open("wb") as output:
            process = await asyncio.create_subprocess_exec(
                COMMAND, cwd=tmp_path, env=os.environ | defaults | settings, stdout=output, stderr=output
            )
        runs.append(Run(discord, process, log))
        return runs[-1]

    yield start
    for run in runs:
        if run.process.returncode is None:
            await run.stop()
