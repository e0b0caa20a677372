"""Reach the database, and keep its contents out of error messages."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg
from sqlalchemy import URL, event, func, select
from sqlalchemy.engine import AdaptedConnection, ExceptionContext
from sqlalchemy.exc import DBAPIError, DisconnectionError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from bot.errors import StartupError
from bot.store.backups import Backups
from bot.store.schema import migrate

# Every connection of a running bot shares this lock, and a restore needs it to itself.
IN_USE_LOCK = int.from_bytes(b"hiveused")

_CONNECT_SECONDS = 10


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
                await migrate(connection, backups)
        except DBAPIError as error:
            raise StartupError(f"Can't set up the tables in {_place(url)}: {_cause(error)}") from error
        yield engine
    finally:
        await engine.dispose()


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
