"""Kill the bot and its Postgres at random moments under play, then audit what is left.

uv run python -m tests.process.crashes 200
"""

import argparse
import asyncio
import random
import secrets
import shutil
import tempfile
from collections import Counter
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from bot.store.database import open_engine
from bot.store.embedded import postgres
from tests.loopback import FORUM, Discord
from tests.process import audit
from tests.process.running import launcher
from tests.process.tables import Table

VICTIMS = ("postgres", "bot", "both")


async def crash(kills, seed, folder):
    """Return a tally of the kills, and of what was checked."""
    chance, tally = random.Random(seed), Counter()
    async with Discord() as discord, launcher(discord, folder, HIVEPOST_COMMANDS_PER_MINUTE="0") as start:
        discord.rules.nonce_seconds = 0
        runs = [await start()]
        await runs[-1].says("sends the outbox")
        async with _database(folder) as engine:
            await audit.open_ledger(engine)
            tables = [Table(discord, engine, type=type) for type in (0, FORUM) * 2]
            await asyncio.gather(*map(_set_up, tables, (True, False, False, True)))
        discord.api.intercept = _slow(chance)
        players = [asyncio.create_task(audit.play(table, chance)) for table in tables]
        for number in range(kills):
            await _is_back(discord, tables, runs[-1])
            # A new thread has no backlog, so replies take the fast path. The other tables build one up.
            for table in tables if number % 10 == 9 else tables[2:]:
                scenes = table.threads("Scene") if number % 2 else []
                table.here = scenes[-1] if scenes else discord.add_thread(table.place, "Aside")
            await asyncio.sleep(chance.uniform(0.2, 1.5))
            tally[victim := VICTIMS[number % 3]] += 1
            if victim != "bot":
                _kill_postgres(runs[-1])
            if victim != "postgres":
                await runs[-1].kill()
                runs.append(await start())
                await runs[-1].says("Ready as")
        await _is_back(discord, tables, runs[-1])
        for player in players:
            player.cancel()
        discord.api.intercept = None
        await asyncio.sleep(0.5)
        async with _database(folder) as engine:
            for table in tables:
                table.engine = engine
                tally += await audit.check(table)
        assert len(discord.api.calls("PUT", "/commands")) == 1
        return tally + Counter(tracebacks=sum(run.output.count("Traceback") for run in runs))


@asynccontextmanager
async def _database(folder):
    async with postgres(folder / "hive data", share=True) as url, open_engine(url) as engine:
        yield engine


async def _set_up(table, season):
    await (await table.begin()).muster()
    await table.run(table.gm, "gm settings", pace="stepped", turns=0)
    if season:
        await table.run(table.gm, "gang bot", count=2)
        await table.run(table.gm, "sector create")


def _slow(chance):
    """Leave time for a kill to land before Discord has stored a post, and after it but before the answer."""

    async def intercept(request, answer):
        await asyncio.sleep(chance.uniform(0, 0.05))
        response = await answer(request)
        await asyncio.sleep(chance.uniform(0, 0.1))
        return response

    return intercept


async def _is_back(discord, tables, run):
    """Ask as an onlooker, since on a slow machine a player's command waits behind her earlier ones."""
    onlooker = discord.add_user("Onlooker")
    async with asyncio.timeout(90):
        while True:
            assert run.process.returncode is None, run.output
            with suppress(TimeoutError):
                if "Falls" in (await discord.slash(onlooker, tables[0].home, "campaign show")).text:
                    break
            await asyncio.sleep(0.1)


def _kill_postgres(run):
    for process in psutil.Process(run.process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            process.kill()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    given = parser.parse_args()
    print(f"Seed {given.seed}", flush=True)
    logs = Path(tempfile.mkdtemp(prefix="hivepost-crashes-"))
    print(f"Logs and data, kept if it fails: {logs}", flush=True)
    print(f"Every promise held: {dict(asyncio.run(crash(given.kills, given.seed, logs)))}")
    shutil.rmtree(logs)
