"""Reach the database, bring its tables up to date, and keep its contents out of error messages."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from urllib.parse import urlencode

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event, func, make_url, select, text
from sqlalchemy.engine import AdaptedConnection, ExceptionContext
from sqlalchemy.exc import ArgumentError, DBAPIError, DisconnectionError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from bot.store.backups import Backups, schema_of

log = logging.getLogger(__name__)

DRIVER = "postgresql+asyncpg"
# Every connection of a running bot shares this lock, and a restore needs it to itself.
IN_USE_LOCK = int.from_bytes(b"hiveused")

_MIGRATION_LOCK = int.from_bytes(b"hivepost")
_CONNECT_SECONDS = 10
_ADDRESS_OPTIONS: tuple[str, ...] = ("host", "port")
# Hosting services put these in the URLs that they hand out, and asyncpg knows neither.
_IGNORED_OPTIONS = ("channel_binding", "connect_timeout")


class StartupError(Exception):
    """The bot can't start. The message is one line that tells the host what to do."""


def parse_url(typed: str) -> URL:
    """Read a URL as `psql` would. A refusal never repeats it, since it holds a password."""
    refusal = StartupError(
        "DATABASE_URL must look like postgres://user:password@host:5432/database, "
        "with any @ in the password written as %40."
    )
    try:
        url = make_url(typed.strip())
        port = int(str(url.query.get("port", url.port or 5432)))
    except (ArgumentError, ValueError):
        raise refusal from None
    stray_at = "@" in f"{url.host}{url.database}{''.join(url.query)}"
    if url.get_backend_name() not in ("postgres", "postgresql") or stray_at or not 0 < port < 2**16:
        raise refusal
    options = {key: value for key, value in url.query.items() if key not in _IGNORED_OPTIONS}
    query = {key: options.pop(key) for key in _ADDRESS_OPTIONS if key in options}
    if options:
        # asyncpg understands sslmode and its kin only inside a connection string.
        query["dsn"] = f"postgresql://?{urlencode(options, doseq=True)}"
    return url.set(drivername=DRIVER, query=query)


@asynccontextmanager
async def reach(url: URL) -> AsyncIterator[AsyncEngine]:
    """Give a pooled engine on a database that answers, and change nothing in it."""
    engine = _engine(url)
    try:
        await _check_reachable(engine)
        yield engine
    finally:
        await engine.dispose()


@asynccontextmanager
async def connect(url: URL, backups: Backups | None = None) -> AsyncIterator[AsyncEngine]:
    """Give a pooled engine on a fully migrated database. No restore can begin while it is open."""
    engine = _engine(url)
    event.listen(engine.sync_engine, "connect", _mark_in_use)
    try:
        await _check_reachable(engine)
        try:
            async with engine.begin() as connection:
                await _migrate(connection, backups)
        except DBAPIError as error:
            raise StartupError(f"Can't set up the tables in {_place(url)}: {_cause(error)}") from error
        yield engine
    finally:
        await engine.dispose()


def revisions() -> list[str]:
    """Give the schemas that this version knows, oldest first."""
    scripts = ScriptDirectory.from_config(alembic_config(None)).walk_revisions()
    return [script.revision for script in scripts][::-1]


async def upgrade(connection: AsyncConnection, revision: str = "head") -> None:
    await connection.run_sync(lambda inner: command.upgrade(alembic_config(inner), revision))


def alembic_config(connection: Connection | None) -> Config:
    """Set Alembic up to run the packaged migrations on this connection."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


def _engine(url: URL) -> AsyncEngine:
    engine = create_async_engine(
        url, hide_parameters=True, pool_size=10, max_overflow=5, connect_args={"timeout": _CONNECT_SECONDS}
    )
    event.listen(engine.sync_engine, "checkout", _refuse_closed)
    event.listen(engine.sync_engine, "handle_error", _hide_values)
    return engine


async def _check_reachable(engine: AsyncEngine) -> None:
    place = _place(engine.url)
    try:
        async with engine.connect() as connection:
            encoding = await connection.scalar(select(func.current_setting("server_encoding")))
    except (OSError, ValueError, DBAPIError, asyncpg.PostgresError) as error:
        raise StartupError(f"Can't reach {place}: {_cause(error)}. Check DATABASE_URL.") from None
    if encoding != "UTF8":
        raise StartupError(f"Can't use {place}: it stores text as {encoding}. Make one with ENCODING 'UTF8'.")


async def _migrate(connection: AsyncConnection, backups: Backups | None) -> None:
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


def _mark_in_use(connection: AdaptedConnection, _entry: object) -> None:
    """The timeout stops a process that has frozen or vanished from keeping a campaign locked for ever."""
    setup = f"SELECT pg_advisory_lock_shared({IN_USE_LOCK}); SET idle_in_transaction_session_timeout = '120s'"
    connection.run_async(lambda driver: driver.execute(setup))


def _place(url: URL) -> str:
    host = url.host or url.query.get("host", "localhost")
    return f"the database {url.database or url.username} at {host}{f':{url.port}' if url.port else ''}"


def _cause(error: Exception) -> str:
    message = str(error.orig if isinstance(error, DBAPIError) else error)
    return message.partition("\n")[0] or "no answer"


def _refuse_closed(_connection: object, entry: ConnectionPoolEntry, _proxy: object) -> None:
    """Have the pool replace a connection that the server dropped, without the round trip of a ping."""
    if entry.driver_connection is not None and entry.driver_connection.is_closed():
        raise DisconnectionError


def _hide_values(context: ExceptionContext) -> None:
    """Strip the values that Postgres and asyncpg quote in errors, which `hide_parameters` leaves."""
    wrapper = context.original_exception
    error = wrapper.__cause__
    if not isinstance(error, asyncpg.PostgresError):
        return
    error.detail = None
    if isinstance(error, asyncpg.DataError):
        error.args = (f"{type(error).__name__} (value hidden)",)
        error.__cause__ = None
    wrapper.args = (str(error),)
    if context.sqlalchemy_exception is not None:
        context.sqlalchemy_exception.args = wrapper.args
