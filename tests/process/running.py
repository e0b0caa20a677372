"""Running the installed `hivepost` command, with the loopback server as its Discord."""

import asyncio
import os
import socket
import sysconfig
from contextlib import asynccontextmanager
from pathlib import Path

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
        return await self.status()

    async def kill(self):
        self.process.kill()
        await self.status()

    async def refusal(self):
        """The one line that a run which can't start leaves behind."""
        assert await self.status() == 1, self.output
        assert len(self.output.splitlines()) == 1, self.output
        return self.output


@asynccontextmanager
async def launcher(discord, folder, **usual):
    """Return a function that starts the command, with its keywords as extra settings."""
    runs = []

    async def start(*arguments, command=COMMAND, **settings):
        places = {"DATABASE_URL": "", "HIVEPOST_DATA_DIR": str(folder / "hive data")}
        environment = os.environ | discord.environment | places | usual | settings
        log = folder / f"run-{len(runs)}.log"
        with log.open("wb") as output:
            runs.append(run := Run(discord, None, log))
            run.process = await asyncio.create_subprocess_exec(
                command, *arguments, cwd=folder, env=environment, stdout=output, stderr=output
            )
        return run

    try:
        yield start
    finally:
        await asyncio.gather(*(run.stop() for run in runs if run.process.returncode is None))


def as_setting(url):
    return url.set(drivername="postgres").render_as_string(hide_password=False)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
