"""Bringing the tables up to date, after a backup of them as they were."""

import logging
from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.runtime.errors import StartupError
from bot.store.backups import Backups, schema_of
from bot.store.models import metadata

log = logging.getLogger(__name__)

_MIGRATION_LOCK = int.from_bytes(b"hivepost")
_REVOCATIONS = text("""SELECT DISTINCT format('REVOKE ALL ON %s FROM %s CASCADE', pg_class.oid::regclass,
        CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
    FROM unnest(CAST(:tables AS text[])) AS name JOIN pg_class ON pg_class.oid = to_regclass(name),
        aclexplode(relacl)
    WHERE grantee <> relowner AND pg_has_role(relowner, 'USAGE')""")


def revisions() -> list[str]:
    """Return the schemas that this version knows, oldest first."""
    scripts = ScriptDirectory.from_config(alembic_config(None)).walk_revisions()
    return [script.revision for script in scripts][::-1]


async def upgrade(connection: AsyncConnection, revision: str = "head") -> None:
    await connection.run_sync(lambda inner: command.upgrade(alembic_config(inner), revision))
    await _keep_private(connection)


async def _keep_private(connection: AsyncConnection) -> None:
    """Revoke other roles' rights. Some hosts grant every new table to a role that their web API uses."""
    for statement in await connection.scalars(
        _REVOCATIONS, {"tables": [*metadata.tables, "alembic_version"]}
    ):
        await connection.exec_driver_sql(statement)


def alembic_config(connection: Connection | None) -> Config:
    """Set Alembic up to run the packaged migrations on this connection."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


async def migrate(connection: AsyncConnection, backups: Backups | None) -> None:
    await connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    current, known = await schema_of(connection), revisions()
    if current is not None and current not in known:
        raise StartupError(
            f"This database was last used by a newer Hivepost (schema {current}). Upgrade Hivepost, "
            "or go back to a backup made by this version: `hivepost restore` lists them."
        )
    if backups and current not in (None, known[-1]):
        await connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
        try:
            saved = await backups.take(connection.engine, "before-upgrade")
        except OSError as error:
            raise StartupError(
                f"Can't save a backup in {backups.folder} ({error.strerror}), so the database was not "
                "upgraded. Make room there, or set another HIVEPOST_DATA_DIR."
            ) from None
        log.info("Upgrading the database. It was first saved as %s", saved)
    await upgrade(connection)
