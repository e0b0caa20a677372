"""A fresh Postgres, and on it the installed `hivepost` and the floor, each with a loopback Discord."""

import asyncio
import os
import random
import socket
import sys
import sysconfig
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiohttp
import psutil

from benchmarks.harness.floor import ROWS
from benchmarks.harness.server import Server
from bot.app import load_features
from bot.store.database import connect
from bot.store.embedded import postgres
from bot.store.store import Store

HIVEPOST = str(Path(sysconfig.get_path("scripts"), "hivepost"))
ROOT = Path(__file__).parents[2]


class Process:
    """A bot, and the Discord that it talks to."""

    def __init__(self, discord, log):
        self.discord, self.log = discord, log
        self._running = None

    async def start(self, *command, **settings):
        """Return the seconds that it takes to reach the gateway."""
        began, environment = time.monotonic(), os.environ | self.discord.environment | settings
        with self.log.open("ab") as log:
            self._running = await asyncio.create_subprocess_exec(
                *command, cwd=self.log.parent, env=environment, stdout=log, stderr=log
            )
        await self.discord.until(lambda: self.discord.gateway.connected or self._running.returncode, 120)
        assert self._running.returncode is None, self.log.read_text()
        return time.monotonic() - began

    @property
    def megabytes(self):
        return psutil.Process(self._running.pid).memory_info().rss / 2**20

    @property
    def cpu_seconds(self):
        return sum(psutil.Process(self._running.pid).cpu_times()[:2])

    async def stop(self):
        if self._running and self._running.returncode is None:
            self._running.terminate()
            await self._running.wait()
            await self.discord.until(lambda: not self.discord.gateway.connected)


class Lab:
    def __init__(self, options, folder, url, store, http, bot, floor):
        self.options, self.folder, self.store, self.bot, self.floor = options, folder, store, bot, floor
        self.discord, self._http = bot.discord, http
        self.chance = random.Random(options.seed)
        database = url.render_as_string(hide_password=False)
        self.settings = {"DATABASE_URL": database, "HIVEPOST_DATA_DIR": str(folder / "data")}
        self._seat = floor.discord.add_user("Floor"), floor.discord.add_channel("floor")
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._port = spare.getsockname()[1]

    async def start_bot(self):
        profiler = ["-m", "cProfile", "-o", str(self.options.profile)] if self.options.profile else []
        seconds = await self.bot.start(
            *(sys.executable, *profiler, HIVEPOST),
            **self.settings,
            HIVEPOST_COMMANDS_PER_MINUTE="0",
            HIVEPOST_METRICS_PORT=str(self._port),
        )
        while not (await self.metrics())["sender"]:  # noqa: ASYNC110 - another process can only be asked
            await asyncio.sleep(0.05)
        return seconds

    async def start_floor(self):
        command = sys.executable, "-m", "benchmarks.harness.floor"
        return await self.floor.start(*command, **self.settings, PYTHONPATH=str(ROOT))

    async def metrics(self):
        """Return the bot's own figures, among them the count of each outcome, such as "served"."""
        async with self._http.get(f"http://127.0.0.1:{self._port}/metrics") as response:
            samples = (line.split() for line in (await response.text()).splitlines() if line[0] != "#")
        names = ((name.removeprefix("hivepost_"), value) for name, value in samples)
        return {name.split('"')[1] if '"' in name else name: float(value) for name, value in names}

    async def floor_command(self):
        return await self.floor.discord.slash(*self._seat, "count", row=str(self.chance.randrange(ROWS)))

    async def floor_autocomplete(self):
        await self.floor.discord.autocomplete(*self._seat, "count", row=str(self.chance.randrange(ROWS)))
        return self.floor.discord.last_reply

    def forget(self):
        """Empty both Discords of past traffic, which would otherwise slow the clock that times the bots."""
        for discord in (self.discord, self.floor.discord):
            discord.replies.clear()
            discord.api.requests.clear()


@asynccontextmanager
async def open_lab(options):
    load_features()
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = await stack.enter_async_context(postgres(data))
        store = Store(await stack.enter_async_context(connect(url)))
        http = await stack.enter_async_context(aiohttp.ClientSession())
        bots = [
            Process(await stack.enter_async_context(Server()), folder / name) for name in ("ours", "floor")
        ]
        for each in bots:
            stack.push_async_callback(each.stop)
        lab = Lab(options, folder, url, store, http, *bots)
        lab.floor_start, lab.bot_start = await lab.start_floor(), await lab.start_bot()
        try:
            yield lab
        finally:
            if "Traceback" in (log := lab.bot.log.read_text()):
                print(log[-4000:], file=sys.stderr)
