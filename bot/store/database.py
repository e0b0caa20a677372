"""Reach the database, and keep its contents out of error messages."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakSet

import asyncpg
from sqlalchemy import URL, event
from sqlalchemy.engine import AdaptedConnection, ExceptionContext
from sqlalchemy.exc import DBAPIError, DisconnectionError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from bot.runtime.errors import StartupError
from bot.store.backups import Backups
from bot.store.schema import migrate
from bot.store.suitability import require_suitable
from bot.store.urls import tls_options

# Every connection of a running bot shares this lock, and a restore needs it to itself.
IN_USE_LOCK = int.from_bytes(b"hiveused")

_CONNECT_SECONDS = 10
# A connection that leaves a statement unanswered for this long counts as lost.
STATEMENT_SECONDS = 20
_FAILURES = (OSError, ValueError, DBAPIError, asyncpg.PostgresError, asyncpg.InterfaceError)


@asynccontextmanager
async def open_engine(url: URL, *, patient: bool = False) -> AsyncIterator[AsyncEngine]:
    """Yield a pooled engine on a suitable database. Only a `patient` one lets statements run for long."""
    async with _engine(url, None if patient else STATEMENT_SECONDS) as engine:
        _, address = engine.dialect.create_connect_args(url)
        try:
            await require_suitable(_place(url), {**address, **_options(url, _CONNECT_SECONDS)})
        except _FAILURES as error:
            raise StartupError(f"Can't reach {_place(url)}: {_cause(error)}. Check DATABASE_URL.") from None
        yield engine


@asynccontextmanager
async def connect(url: URL, backups: Backups | None = None) -> AsyncIterator[AsyncEngine]:
    """Yield a pooled engine on a fully migrated database. No restore can begin while it is open."""
    async with open_engine(url) as engine:
        event.listen(engine.sync_engine, "connect", _mark_in_use)
        try:
            # The first connection holds off a restore, while the second takes as long as it needs.
            async with engine.connect(), _engine(url, None) as patient, patient.begin() as connection:
                await migrate(connection, backups)
        except _FAILURES as error:
            raise StartupError(f"Can't set up the tables in {_place(url)}: {_cause(error)}") from error
        yield engine


@asynccontextmanager
async def _engine(url: URL, statement_seconds: float | None) -> AsyncIterator[AsyncEngine]:
    engine = create_async_engine(
        url,
        hide_parameters=True,
        pool_size=10,
        max_overflow=5,
        # The connection that was used last has its statements planned already.
        pool_use_lifo=True,
        connect_args=_options(url, statement_seconds),
    )
    entries: WeakSet[ConnectionPoolEntry] = WeakSet()

    def drop_idle() -> None:
        """Close connections without waiting for a farewell that may never come."""
        for entry in list(entries):
            if not entry.in_use and entry.driver_connection is not None:
                entry.driver_connection.terminate()

    def after_error(context: ExceptionContext) -> None:
        # Whatever silenced one connection has probably silenced those that wait in the pool.
        if isinstance(context.original_exception, TimeoutError):
            drop_idle()

    event.listen(engine.sync_engine, "connect", lambda _, entry: entries.add(entry))
    event.listen(engine.sync_engine, "checkout", _refuse_closed)
    event.listen(engine.sync_engine, "handle_error", _hide_values)
    event.listen(engine.sync_engine, "handle_error", after_error)
    try:
        yield engine
    finally:
        drop_idle()
        await engine.dispose()


def _options(url: URL, statement_seconds: float | None) -> dict[str, Any]:
    return {"timeout": _CONNECT_SECONDS, "command_timeout": statement_seconds, **tls_options(url)}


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
