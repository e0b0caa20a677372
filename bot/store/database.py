"""Reach the database, bring its tables up to date, and keep its contents out of error messages."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from urllib.parse import urlencode

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event, func, make_url, select
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DBAPIError, DisconnectionError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

DRIVER = "postgresql+asyncpg"

_MIGRATION_LOCK = int.from_bytes(b"hivepost")
_CONNECT_SECONDS = 10
_ADDRESS_OPTIONS: tuple[str, ...] = ("host", "port")
# Hosting services put these in the URLs that they hand out, and asyncpg knows neither.
_IGNORED_OPTIONS = ("channel_binding", "connect_timeout")


class StartupError(Exception):
    """The bot can't start. The message is one line that tells the host what to do."""


def parse_url(text: str) -> URL:
    """Read a URL as `psql` would. A refusal never repeats it, since it holds a password."""
    refusal = StartupError(
        "DATABASE_URL must look like postgres://user:password@host:5432/database, "
        "with any @ in the password written as %40."
    )
    try:
        url = make_url(text.strip())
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
async def connect(url: URL) -> AsyncIterator[AsyncEngine]:
    """Give a pooled engine on a database that is reachable and fully migrated."""
    engine = create_async_engine(
        url, hide_parameters=True, pool_size=10, max_overflow=5, connect_args={"timeout": _CONNECT_SECONDS}
    )
    event.listen(engine.sync_engine, "checkout", _refuse_closed)
    event.listen(engine.sync_engine, "handle_error", _hide_values)
    try:
        await _check_reachable(engine)
        try:
            async with engine.begin() as connection:
                await connection.run_sync(_migrate)
        except DBAPIError as error:
            raise StartupError(f"Can't set up the tables in {_place(url)}: {_cause(error)}") from error
        yield engine
    finally:
        await engine.dispose()


def alembic_config(connection: Connection) -> Config:
    """Set Alembic up to run the packaged migrations on this connection."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


async def _check_reachable(engine: AsyncEngine) -> None:
    place = _place(engine.url)
    try:
        async with engine.connect() as connection:
            encoding = await connection.scalar(select(func.current_setting("server_encoding")))
    except (OSError, ValueError, DBAPIError, asyncpg.PostgresError) as error:
        raise StartupError(f"Can't reach {place}: {_cause(error)}. Check DATABASE_URL.") from None
    if encoding != "UTF8":
        raise StartupError(f"Can't use {place}: it stores text as {encoding}. Make one with ENCODING 'UTF8'.")


def _migrate(connection: Connection) -> None:
    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    config = alembic_config(connection)
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise StartupError(
            f"This database was last used by a newer Hivepost (schema {current}). "
            "Upgrade Hivepost, or restore a backup made by this version."
        )
    command.upgrade(config, "head")


def _place(url: URL) -> str:
    host = url.host or url.query.get("host", "localhost")
    return f"the database {url.database or url.username} at {host}{f':{url.port}' if url.port else ''}"


def _cause(error: Exception) -> str:
    text = str(error.orig if isinstance(error, DBAPIError) else error)
    return text.partition("\n")[0] or "no answer"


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
