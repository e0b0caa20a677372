"""Keep one Postgres running on a data folder for as long as the bot needs it."""

import asyncio
import logging
import os
import shutil
import socket
import sys
import tempfile
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path

import psutil  # type: ignore[import-untyped]
from sqlalchemy import URL

from bot.runtime import tasks
from bot.runtime.errors import StartupError
from bot.store.embedded.cluster import (
    SUPERUSER,
    InUse,
    claim,
    cluster_in,
    password_file,
    prepare,
    version_for,
)
from bot.store.embedded.programs import Programs, is_root
from bot.store.urls import DRIVER

log = logging.getLogger(__name__)

_SETTINGS = {
    "fsync": "on",
    # The detail lines of an error quote whole rows, and rows hold dice secrets.
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
}
_POLL_SECONDS = 0.01
_RETRY_SECONDS = 5
_STRAY_SECONDS = 30


@asynccontextmanager
async def postgres(folder: Path, *, share: bool = False) -> AsyncIterator[URL]:
    """Run a private Postgres in this folder, starting it again if it dies, and return its URL.

    With `share`, a server that a running bot has there is used instead.
    """
    async with AsyncExitStack() as stack:
        try:
            url = await stack.enter_async_context(_own_server(folder))
        except InUse:
            if not share:
                raise
            if (running := _running_in(cluster_in(folder))) is None:
                raise StartupError(
                    f"A Hivepost is using {folder}, but its Postgres isn't up. See postgres.log there."
                ) from None
            url = running
        yield url


@asynccontextmanager
async def _own_server(folder: Path) -> AsyncIterator[URL]:
    async with AsyncExitStack() as stack:
        try:
            stack.enter_context(claim(folder))
            name = _name_for(folder)
            scratch = stack.enter_context(_scratch_folder(name))
            cluster = cluster_in(folder)
            programs = Programs.find(
                version_for(cluster), scratch=scratch, log=cluster.with_name("postgres.log")
            )
            await prepare(cluster, programs)
            server = _Server(name, cluster, programs, _SETTINGS | _listening(cluster, scratch))
            stack.push_async_callback(server.stop)
            url = await server.start()
        except OSError as error:
            raise StartupError(f"Can't run the built-in Postgres in {folder}: {error}") from error
        keeper = asyncio.create_task(server.keep_running())
        try:
            yield url
        finally:
            await tasks.stop(keeper)


class _Server:
    def __init__(self, name: str, cluster: Path, programs: Programs, settings: dict[str, str]) -> None:
        self._name = name
        self._cluster = cluster
        self._programs = programs
        self._options = [f"--{key}={value}" for key, value in (settings | {"cluster_name": name}).items()]
        self._pid_file = cluster / "postmaster.pid"
        self._process: Process | None = None

    async def start(self) -> URL:
        await self._stop_strays()
        # After a power cut the id in this file may be another program's, and Postgres would refuse.
        self._pid_file.unlink(missing_ok=True)
        self._process = await self._programs.start("postgres", *self._options, data=self._cluster)
        while (url := _running_in(self._cluster)) is None:
            if self._process.returncode is not None:
                raise self._programs.failure()
            await asyncio.sleep(_POLL_SECONDS)
        return url

    async def stop(self) -> None:
        if self._process is not None and self._process.returncode is None:
            with suppress(ProcessLookupError):
                self._programs.interrupt(self._process.pid)
            await self._process.wait()

    async def keep_running(self) -> None:
        while self._process is not None:
            await self._process.wait()
            log.warning("The built-in Postgres stopped. Starting it again.")
            try:
                await self.start()
            except (StartupError, OSError) as error:
                log.error("%s", error)
                await asyncio.sleep(_RETRY_SECONDS)

    async def _stop_strays(self) -> None:
        """Stop whatever a killed bot or a crashed server left running on this cluster."""
        try:
            async with asyncio.timeout(_STRAY_SECONDS):
                while strays := self._strays():
                    for pid in strays:
                        with suppress(ProcessLookupError):
                            self._programs.interrupt(pid)
                    await asyncio.sleep(0.1)
        except TimeoutError:
            raise StartupError(
                f"An earlier Postgres (process {strays[0]}) won't leave {self._cluster}. Stop it first."
            ) from None

    def _strays(self) -> list[int]:
        return [
            process.pid
            for process in psutil.process_iter(["name", "cmdline"])
            if process.info["name"] in ("postgres", "postgres.exe")
            and self._name in " ".join(process.info["cmdline"] or ())
        ]


def _name_for(folder: Path) -> str:
    """Name the server's processes and scratch folder after this very folder, and not after a copy."""
    identity = folder.stat()
    return f"hivepost-{identity.st_dev:x}-{identity.st_ino:x}-pg"


@contextmanager
def _scratch_folder(name: str) -> Iterator[Path]:
    # Not TMPDIR, which may be closed to the server's user or too long for a socket's 104 bytes.
    parent = Path(tempfile.gettempdir() if sys.platform == "win32" else "/tmp")
    for leftover in parent.glob(f"{name}-*"):
        shutil.rmtree(leftover, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=f"{name}-", dir=parent) as scratch:
        if sys.platform == "win32":
            yield Path(scratch)
        else:
            import fcntl

            # systemd clears old files out of /tmp, but passes over a folder that is locked.
            handle = os.open(scratch, os.O_RDONLY)
            try:
                fcntl.flock(handle, fcntl.LOCK_SH)
                yield Path(scratch)
            finally:
                os.close(handle)


def _listening(cluster: Path, scratch: Path) -> dict[str, str]:
    """Choose where to listen, as the server's settings."""
    if sys.platform == "win32":
        with socket.create_server(("127.0.0.1", 0)) as probe:
            host, port = probe.getsockname()
        return {"listen_addresses": host, "port": str(port)}
    sockets = scratch / "socket"
    sockets.mkdir(mode=0o700)
    if is_root():
        shutil.chown(sockets, cluster.stat().st_uid)
    return {"listen_addresses": "", "port": "5432", "unix_socket_directories": str(sockets)}


def _running_in(cluster: Path) -> URL | None:
    """Return the address that a cluster's server has written down, once it is ready."""
    try:
        lines = (cluster / "postmaster.pid").read_text(encoding="utf-8", errors="replace").splitlines()
    except FileNotFoundError:
        return None
    if not lines or lines[-1].strip() != "ready":
        return None
    port, sockets, host = lines[3:6]
    url = URL.create(DRIVER, username=SUPERUSER, database="postgres")
    if sys.platform == "win32":
        password = password_file(cluster).read_text(encoding="ascii")
        return url.set(host=host, port=int(port), password=password)
    return url.set(query={"host": sockets, "port": port})
