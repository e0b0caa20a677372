"""Backups: a zip file with each table as COPY text, and the schema that it was taken at.

That needs no Postgres programs, and reads back into any version of Postgres.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any, Literal
from zipfile import ZIP_DEFLATED, ZipFile

from alembic.runtime.migration import MigrationContext
from pydantic_core import to_json
from sqlalchemy import Connection, MetaData, Table
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.runtime.threads import in_thread
from bot.store.models import metadata, written_columns
from rules.value import Value

VERSION = 1
MANIFEST = "hivepost-backup.json"
DAYS_KEPT = 14

Reason = Literal["daily", "before-upgrade", "before-restore", "manual"]

_STAMP = "%Y%m%d-%H%M%S"
# Copying a table may take far longer than an ordinary statement is allowed.
_COPY_SECONDS = 1800


class Manifest(Value):
    """What a backup holds. `tables` lists each one's columns, with a table after those that it points at."""

    version: int
    schema: str
    made: int
    tables: dict[str, list[str]]


class Backup(Value):
    path: Path
    made: datetime
    reason: str


class Backups(Value):
    """The folder of backups."""

    folder: Path

    def all(self) -> list[Backup]:
        """List the backups, oldest first. A file that the host has renamed is hers, and is left alone."""
        found = []
        for path in sorted(self.folder.glob("hivepost-????????-??????-*.zip")):
            _, day, time, reason = path.stem.split("-", 3)
            with suppress(ValueError):
                made = datetime.strptime(f"{day}-{time}", _STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, made, reason))
        return found

    def newest(self) -> Backup | None:
        return next(reversed(self.all()), None)

    async def take(self, engine: AsyncEngine, reason: Reason, now: datetime | None = None) -> Path:
        path = self.folder / f"hivepost-{now or datetime.now(UTC):{_STAMP}}-{reason}.zip"
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        await write(engine, path)
        return path

    async def take_daily(self, engine: AsyncEngine, now: datetime) -> Path | None:
        """Take the UTC day's backup and rotate. Only days of running count, so a long stop loses none."""
        if any(each.reason == "daily" and each.made.date() == now.date() for each in self.all()):
            return None
        path = await self.take(engine, "daily", now)
        daily = [each.made for each in self.all() if each.reason == "daily"]
        if len(daily) >= DAYS_KEPT:
            for each in self.all():
                automatic = each.reason in ("daily", "before-upgrade", "before-restore")
                if automatic and each.made < min(daily[-DAYS_KEPT], now):
                    each.path.unlink(missing_ok=True)
        for left in self.folder.glob("*.unfinished"):
            if now.timestamp() - left.stat().st_mtime > 3600:
                left.unlink(missing_ok=True)
        return path


async def write(engine: AsyncEngine, path: Path) -> None:
    """Save one moment of the whole database, while play goes on."""
    async with engine.execution_options(isolation_level="REPEATABLE READ").begin() as connection:
        tables = {table.name: written_columns(table) for table in await connection.run_sync(tables_in)}
        made = int(datetime.now(UTC).timestamp())
        manifest = Manifest(VERSION, await schema_of(connection) or "", made, tables)
        driver = await driver_of(connection)
        with replacing(path) as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
                archive.writestr(MANIFEST, to_json(manifest, indent=1))
                for name, columns in tables.items():
                    with archive.open(f"{name}.copy", "w", force_zip64=True) as rows:
                        await driver.copy_from_table(
                            name, columns=columns, output=rows, timeout=_COPY_SECONDS
                        )
            # The long wait for the disk happens here, off the event loop.
            await in_thread(os.fsync, file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that only its owner can read, and that is whole or absent after a crash."""
    handle, draft = tempfile.mkstemp(suffix=".unfinished", dir=path.parent)
    try:
        with open(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def tables_in(connection: Connection) -> list[Table]:
    """Find Hivepost's tables as they stand, at any schema, and pass over those of other programs."""
    found = MetaData()
    found.reflect(connection)
    return [
        table
        for table in found.sorted_tables
        if table.name in metadata.tables
        or any(key.column.table.name == "campaigns" for key in table.foreign_keys)
    ]


async def schema_of(connection: AsyncConnection) -> str | None:
    return await connection.run_sync(lambda inner: MigrationContext.configure(inner).get_current_revision())


async def driver_of(connection: AsyncConnection) -> Any:
    """Return asyncpg's own connection, since SQLAlchemy has no COPY."""
    return (await connection.get_raw_connection()).driver_connection
