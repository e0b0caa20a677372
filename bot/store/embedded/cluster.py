"""The data folder: one process holds it at a time, and its cluster is either whole or absent."""

# ruff: noqa: ASYNC240 - this runs before the event loop has anything else to do

import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.runtime.errors import StartupError
from bot.store.embedded.programs import INSTALLS, Programs, default_version, is_root

SUPERUSER = "hivepost"

# Under root, the server gets an id that no account or other service shares. Only initdb, which
# insists on an account with a name, runs as "nobody".
_SERVER_ID = 65533
_UNFINISHED = "unfinished-postgres-"


class InUse(StartupError):
    """Another process holds the data folder."""


def cluster_in(folder: Path) -> Path:
    return folder.absolute() / "postgres"


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Hold the folder with a lock that the system drops when this process ends."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (folder / "hivepost.lock").open("ab") as lock:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise InUse(
                f"Another Hivepost is already using {folder}. Stop it, or set another HIVEPOST_DATA_DIR."
            ) from None
        yield


async def prepare(cluster: Path, programs: Programs) -> None:
    """Make the cluster if there is none, and see that this server can run it."""
    if not cluster.exists():
        await _create(cluster, programs)
    if is_root() and cluster.stat().st_uid == 0:
        _give_to_server(cluster)


def password_file(cluster: Path) -> Path:
    """Return the path of the server's password, which is needed on Windows, for want of a private socket."""
    return cluster.with_name("postgres.password")


async def _create(cluster: Path, programs: Programs) -> None:
    for leftover in cluster.parent.glob(f"{_UNFINISHED}*"):
        shutil.rmtree(leftover, ignore_errors=True)
    draft = Path(tempfile.mkdtemp(prefix=_UNFINISHED, dir=cluster.parent))
    if is_root():
        shutil.chown(draft, "nobody", _SERVER_ID)
    if sys.platform == "win32":
        password_file(cluster).write_text(secrets.token_urlsafe(32), encoding="ascii")
        access = ["--auth=scram-sha-256", f"--pwfile={password_file(cluster)}"]
    else:
        access = ["--auth-local=trust", "--auth-host=reject"]
    text = ["--encoding=UTF8", "--locale=C"]
    if int(programs.version) >= 17:
        text += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    initdb = await programs.start("initdb", f"--username={SUPERUSER}", *access, *text, data=draft)
    try:
        if await initdb.wait() != 0:
            raise programs.failure()
    finally:
        if initdb.returncode is None:
            initdb.terminate()
            await initdb.wait()
    if is_root():
        _give_to_server(draft)
    draft.rename(cluster)


def version_for(cluster: Path) -> str:
    """Return the version of Postgres that made a cluster, or that should make it."""
    if not cluster.exists():
        return default_version()
    version = (cluster / "PG_VERSION").read_text(encoding="ascii").strip()
    if version not in INSTALLS:
        raise StartupError(
            f"{cluster} holds Postgres {version} data, and this Hivepost runs {' and '.join(INSTALLS)}. "
            "Run `hivepost backup` with the Hivepost that made it, move that folder away, "
            "and run `hivepost restore` with this one."
        )
    return version


def _give_to_server(cluster: Path) -> None:
    if sys.platform == "win32":
        return
    # The top folder goes last, since its owner is what says that the job is done.
    for path in (*cluster.rglob("*"), cluster.resolve()):
        os.lchown(path, _SERVER_ID, _SERVER_ID)
