"""Reaching the database, and setting up each connection to it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import asyncpg
from sqlalchemy import URL, event
from sqlalchemy.engine import AdaptedConnection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.runtime.errors import StartupError
from bot.store import connections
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
        event.listen(engine.sync_engine, "connect", _set_up_session)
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
    connections.look_after(engine)
    try:
        yield engine
    finally:
        connections.drop_idle(engine)
        await engine.dispose()


def _options(url: URL, statement_seconds: float | None) -> dict[str, Any]:
    times = {"timeout": _CONNECT_SECONDS, "command_timeout": statement_seconds}
    return {**times, "max_cached_statement_lifetime": 0, **tls_options(url)}


def _set_up_session(connection: AdaptedConnection, _entry: object) -> None:
    steps = (
        f"SELECT pg_advisory_lock_shared({IN_USE_LOCK})",
        # So that a process that has frozen or vanished can't keep a campaign locked for ever.
        "SET idle_in_transaction_session_timeout = '120s'",
        # Or each connection would plan each statement five more times, which takes longer than running it.
        "SET plan_cache_mode = force_generic_plan",
    )
    connection.run_async(lambda driver: driver.execute("; ".join(steps)))


def _place(url: URL) -> str:
    host = url.host or url.query.get("host", "localhost")
    return f"the database {url.database or url.username} at {host}{f':{url.port}' if url.port else ''}"


def _cause(error: Exception) -> str:
    message = str(error.orig if isinstance(error, DBAPIError) else error)
    return message.partition("\n")[0] or "no answer"
