import asyncio
import os
import shutil
import signal
import stat
import sys
from pathlib import Path

import psutil
import pytest
from sqlalchemy import text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.runtime.errors import StartupError
from bot.store.embedded import postgres

HOLD_A_SERVER = """
import asyncio, pathlib, sys
from bot.store.embedded import postgres, programs

async def main():
    if sys.argv[2] == "orphan":
        programs._PR_SET_PDEATHSIG = -1  # as on a system that has no such thing
    async with postgres(pathlib.Path(sys.argv[1])):
        print("ready", flush=True)
        await asyncio.sleep(60)

asyncio.run(main())
"""


async def ask(url, query):
    engine = create_async_engine(url)
    try:
        async with engine.begin() as connection:
            result = await connection.execute(text(query))
            return result.scalar() if result.returns_rows else None
    finally:
        await engine.dispose()


def server_of(folder):
    return psutil.Process(int((folder / "postgres" / "postmaster.pid").read_text().split()[0]))


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def until(condition):
    for _ in range(1500):
        if condition():
            return
        await asyncio.sleep(0.02)
    pytest.fail("waited too long")


async def kill_a_bot(folder, fate):
    """Kill a process that holds a server, and give that server."""
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", HOLD_A_SERVER, folder, fate, stdout=asyncio.subprocess.PIPE
    )
    assert await bot.stdout.readline() == b"ready\n"
    server = server_of(folder)
    bot.kill()
    await bot.wait()
    return server


@pytest.fixture(scope="module")
async def used_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("used")
    async with postgres(folder) as url:
        await ask(url, "create table kept as select 'Vex' as name")
    return folder


@pytest.fixture
def folder(used_folder, tmp_path):
    """A stopped server's folder, copied as a host would restore it."""
    return shutil.copytree(used_folder, tmp_path / "data")


async def test_it_runs_in_a_long_odd_private_path_whatever_the_locale(tmp_path, monkeypatch):
    for name, value in {"LC_ALL": "xx_XX.ISO-8859-1", "PGPORT": "1", "PGDATA": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    tmp_path.chmod(0o700)
    folder = tmp_path / "Kal'ra's 100% hivé, $HOME" / ("long " * 40) / ("x" * 200)
    async with postgres(folder) as url:
        assert await ask(url, "select upper('é')") == "É"
        assert await ask(url, "show server_encoding") == "UTF8"
        assert await ask(url, "show fsync") == "on"
        assert await ask(url, "show listen_addresses") == ""
        assert (await ask(url, "show server_version")).startswith("18.")
        assert mode(url.query["host"]) == mode(folder) == mode(tmp_path) == 0o700
        server = server_of(folder)
        assert server.ppid() == os.getpid()
    assert has_ended(server)
    assert not os.access(url.query["host"], os.F_OK)


async def test_a_second_copy_is_refused_and_the_first_carries_on(folder):
    async with postgres(folder) as url:
        with pytest.raises(StartupError, match="already using"):
            await postgres(folder).__aenter__()
        assert await ask(url, "select name from kept") == "Vex"


async def test_another_major_version_is_refused(folder):
    (folder / "postgres" / "PG_VERSION").write_text("17\n")
    with pytest.raises(StartupError, match=r"Postgres 17 data.*hivepost backup.*hivepost restore"):
        await postgres(folder).__aenter__()


async def test_a_server_that_cannot_start_says_why_in_one_line(folder):
    (folder / "postgres" / "postgresql.conf").write_text("nonsense = on\n")
    with pytest.raises(StartupError, match=r"^[^\n]*postgresql\.conf[^\n]*postgres\.log\.$"):
        await postgres(folder).__aenter__()


async def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(StartupError, match="File exists"):
        await postgres(tmp_path / "data").__aenter__()


async def test_an_interrupted_first_start_does_not_spoil_the_folder(tmp_path):
    starting = asyncio.create_task(postgres(tmp_path).__aenter__())
    await until(lambda: list(tmp_path.glob("*/PG_VERSION")))
    starting.cancel()
    await asyncio.wait([starting])
    async with postgres(tmp_path) as url:
        assert await ask(url, "select 1") == 1
    assert {name for name in os.listdir(tmp_path) if "." not in name} == {"postgres"}


async def test_a_stale_pid_file_that_names_a_live_process_is_ignored(folder):
    (folder / "postgres" / "postmaster.pid").write_text(f"{os.getpid()}\nready\n")
    async with postgres(folder) as url:
        assert await ask(url, "select name from kept") == "Vex"


async def test_a_server_that_dies_is_started_again_with_its_data(folder):
    async with postgres(folder) as url:
        await ask(url, "update kept set name = 'Skiv'")
        pid_file, first = folder / "postgres" / "postmaster.pid", server_of(folder)
        first.send_signal(signal.SIGKILL)
        await until(lambda: (folder / "postgres.log").read_text().count("ready to accept") == 3)
        await until(lambda: "ready" in pid_file.read_text())
        assert has_ended(first)
        assert await ask(url, "select name from kept") == "Skiv"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ties a child to its parent")
async def test_the_server_ends_when_the_bot_is_killed(folder):
    server = await kill_a_bot(folder, "tied")
    await until(lambda: has_ended(server))
    async with postgres(folder) as url:
        assert await ask(url, "select name from kept") == "Vex"


async def test_an_orphan_is_stopped_at_the_next_start(folder):
    orphan = await kill_a_bot(folder, "orphan")
    assert not has_ended(orphan)
    async with postgres(folder) as url:
        assert has_ended(orphan)
        assert await ask(url, "select name from kept") == "Vex"
