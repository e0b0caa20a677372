"""Putting a backup back, in one transaction: a file that fails halfway changes nothing."""

import secrets
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import asyncpg
from pydantic_core import from_json
from sqlalchemy import delete, func, select, text, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store import erasures, reports
from bot.store.backups import MANIFEST, VERSION, Backups, Manifest, driver_of, tables_in
from bot.store.database import IN_USE_LOCK
from bot.store.models import campaigns, memos, outbox, places
from bot.store.schema import revisions, upgrade
from bot.store.system_state import COMMANDS
from bot.store.table_upgrades import check_journal
from rules.errors import Refusal
from rules.tagged import adapter
from rules.value import Value

# This key stays until every campaign has a post about the restore, and has new dice secrets.
UNANNOUNCED = "restored"

# Old buttons name campaigns by id, and Discord remembers recent posts by theirs: neither is used twice.
_COUNTED = (campaigns.name, outbox.name)
_DAMAGE = (BadZipFile, EOFError, KeyError, NotImplementedError, OSError, ValueError, zlib.error)


class Restoration(Value):
    made: int
    # Where the data that was replaced has been saved.
    former: Path | None


async def restore(engine: AsyncEngine, path: Path, backups: Backups, *, replace: bool) -> Restoration:
    manifest = manifest_of(path)
    async with engine.begin() as connection:
        await _lock_database(connection)
        live = [table.name for table in await connection.run_sync(tables_in)]
        former = None
        if campaigns.name in live and (held := await count_campaigns(connection)):
            if not replace:
                raise Refusal(
                    f"The database has {held} campaign{'s' if held != 1 else ''} in it, so nothing changed. "
                    "Add --replace to put the backup in its place; the present data is saved first."
                )
            former = await backups.take(engine, "before-restore")
        erased = await erasures.in_database(connection) if "erasures" in live else set()
        erasures.add_to_folder(backups.folder, erased | erasures.in_folder(path.parent))
        counters = {name: await _next_id(connection, name) for name in _COUNTED if name in live}

        names = ", ".join(f'"{name}"' for name in [*live, "alembic_version"])
        await connection.execute(text(f"DROP TABLE IF EXISTS {names}"))
        await upgrade(connection, manifest.schema)
        await _fill(connection, manifest, path)
        await upgrade(connection)
        await _resume(connection, manifest, counters)
        return Restoration(manifest.made, former)


def manifest_of(path: Path) -> Manifest:
    """Read a backup's manifest. Refuse a file that is no backup, or that is from a newer version."""
    try:
        with ZipFile(path) as archive:
            fields = from_json(archive.read(MANIFEST))
        if fields["version"] <= VERSION and fields["schema"] in revisions():
            manifest: Manifest = adapter(Manifest).validate_python(fields)
            return manifest
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from None
    except (*_DAMAGE, TypeError):
        raise Refusal(
            f"{path} isn't a whole Hivepost backup, which is a .zip file. "
            "A campaign's .json export goes to /campaign import instead."
        ) from None
    raise Refusal(f"{path} was made by a newer Hivepost. Upgrade Hivepost, then restore it.")


async def _lock_database(connection: AsyncConnection) -> None:
    """Lock the bot out, or refuse if it is running, since it would go on from the campaigns in memory."""
    await connection.execute(text("SET LOCAL lock_timeout = '500ms'"))
    try:
        await connection.execute(select(func.pg_advisory_xact_lock(IN_USE_LOCK)))
    except DBAPIError:
        raise Refusal("Hivepost is running on this database. Stop it, then restore.") from None
    await connection.execute(text("SET LOCAL lock_timeout = DEFAULT"))


async def count_campaigns(connection: AsyncConnection) -> int:
    return await connection.scalar(select(func.count()).select_from(campaigns)) or 0


async def _next_id(connection: AsyncConnection, table: str) -> int:
    return int(await connection.scalar(select(func.nextval(func.pg_get_serial_sequence(table, "id")))) or 1)


async def _fill(connection: AsyncConnection, manifest: Manifest, path: Path) -> None:
    driver = await driver_of(connection)
    try:
        for table in await connection.run_sync(tables_in):
            with ZipFile(path) as archive, archive.open(f"{table.name}.copy") as rows:
                await driver.copy_to_table(table.name, columns=manifest.tables[table.name], source=rows)
        await connection.run_sync(check_journal)
    except (*_DAMAGE, asyncpg.DataError, asyncpg.IntegrityConstraintViolationError):
        raise Refusal(f"{path} is damaged, so nothing changed. Try another backup.") from None


async def _resume(connection: AsyncConnection, manifest: Manifest, counters: dict[str, int]) -> None:
    for table in _COUNTED:
        start = f"greatest({counters.get(table, 1)}, max(id))"
        await connection.execute(
            text(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), {start}) FROM {table}")
        )
    # Posts that were waiting have probably gone out since, so each is looked for before it is sent.
    await connection.execute(update(outbox).values(attempts=func.greatest(outbox.c.attempts, 1)))
    # Status posts may have been edited since.
    await connection.execute(update(places).values(board_checksum=None))
    # Discord may hold another version's commands by now.
    await connection.execute(
        delete(memos).where(memos.c.key.startswith(COMMANDS) | (memos.c.key == UNANNOUNCED))
    )
    await connection.execute(delete(memos).where(memos.c.key.startswith(reports.PREFIX)))
    await connection.execute(
        insert(memos).values(key=UNANNOUNCED, value=f"{manifest.made}:{secrets.token_hex(8)}")
    )
