"""Looking after the pool's connections, and the short cuts to them that every command takes.

SQLAlchemy's work on one statement takes about as long as Postgres's. So the few statements on the path of
every command go straight to asyncpg, on a connection from the same pool.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Self
from weakref import WeakKeyDictionary, WeakSet

import asyncpg
from sqlalchemy import Executable, Result, TextClause, event
from sqlalchemy.dialects.postgresql.asyncpg import dialect
from sqlalchemy.engine import Dialect, ExceptionContext
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine
from sqlalchemy.pool import ConnectionPoolEntry
from sqlalchemy.util import greenlet_spawn

# A connection in a transaction, or an engine for a statement that commits by itself.
Database = AsyncConnection | AsyncEngine

# By dialect, which an engine shares with its variants and keeps when its pool is replaced.
_opened: WeakKeyDictionary[Dialect, WeakSet[ConnectionPoolEntry]] = WeakKeyDictionary()


def look_after(engine: AsyncEngine) -> None:
    """Replace connections that are lost, and keep the database's contents out of error messages."""
    entries = _opened[engine.dialect] = WeakSet()

    def after_error(context: ExceptionContext) -> None:
        wrapper = context.original_exception
        if isinstance(wrapper, TimeoutError):
            drop_idle(engine)
        if isinstance(error := wrapper.__cause__, asyncpg.PostgresError):
            _hide_values(error)
            wrapper.args = (str(error),)
            if context.sqlalchemy_exception is not None:
                context.sqlalchemy_exception.args = wrapper.args

    event.listen(engine.sync_engine, "connect", lambda _, entry: entries.add(entry))
    event.listen(engine.sync_engine, "checkout", _refuse_closed)
    event.listen(engine.sync_engine, "handle_error", after_error)


def drop_idle(engine: AsyncEngine) -> None:
    """Close the connections in the pool, without waiting for the server, which may never answer.

    Whatever silences one connection has probably silenced them all.
    """
    for entry in list(_opened.get(engine.dialect, ())):
        if not entry.in_use and entry.driver_connection is not None:
            entry.driver_connection.terminate()


async def fetch(database: Database, statement: TextClause, values: Mapping[str, Any]) -> Sequence[Any]:
    """Return a statement's rows. On an engine, they and any error are asyncpg's own."""
    if isinstance(database, AsyncConnection):
        return (await database.execute(statement, values)).all()
    sql, names = _compiled(statement)
    try:
        pooled = await database.raw_connection()
    except database.dialect.loaded_dbapi.Error as wrapper:
        raise wrapper.__cause__ or wrapper from None
    driver: Any = pooled.driver_connection
    try:
        rows: list[Any] = await driver.fetch(sql, *[values[name] for name in names])
    except asyncpg.PostgresError as error:
        _hide_values(error)
        raise
    except BaseException as error:
        driver.terminate()
        if isinstance(error, TimeoutError):
            drop_idle(database)
        raise
    finally:
        await greenlet_spawn(pooled.close)
    return rows


async def run(engine: AsyncEngine, statement: Executable) -> Result[*tuple[Any, ...]]:
    """Run one statement by itself, through SQLAlchemy."""
    async with engine.begin() as connection:
        return await connection.execute(statement)


class OnDemand(AsyncConnection):
    """Takes a connection from the pool only when it is given a statement, which few commands do."""

    async def execute(self, *statement: Any, **options: Any) -> Any:
        if self.sync_connection is None:
            await self.start()
        return await super().execute(*statement, **options)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: Any) -> None:
        if self.sync_connection is not None:
            await super().__aexit__(*exception)


@lru_cache(maxsize=1024)
def _compiled(statement: TextClause) -> tuple[str, Sequence[str]]:
    compiled = statement.compile(dialect=dialect())  # type: ignore[no-untyped-call]
    return compiled.string, compiled.positiontup or ()


def _refuse_closed(_connection: object, entry: ConnectionPoolEntry, _proxy: object) -> None:
    """Have the pool replace a connection that the server dropped, without the round trip of a ping."""
    if entry.driver_connection is not None and entry.driver_connection.is_closed():
        raise DisconnectionError


def _hide_values(error: asyncpg.PostgresError) -> None:
    """Strip the values that Postgres and asyncpg quote in errors, which `hide_parameters` leaves."""
    error.detail = None
    if isinstance(error, asyncpg.DataError):
        error.args = (f"{type(error).__name__} (value hidden)",)
        error.__cause__ = None
