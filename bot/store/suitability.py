"""Refusing, before anything is stored, a database that Hivepost can't work on."""

from contextlib import AsyncExitStack
from typing import Any

import asyncpg

from bot.runtime.errors import StartupError

# `idle_session_timeout`, which frees the lock of a sender that has vanished, came with this version.
OLDEST_POSTGRES = 14


async def require_suitable(place: str, options: dict[str, Any]) -> None:
    """Connect with asyncpg's `options`, and raise a `StartupError` that names whatever is wrong."""
    async with AsyncExitStack() as stack:
        connections = []
        for _ in range(2):
            # Named prepared statements would fail behind a pooler, before it could be recognised.
            connections.append(await asyncpg.connect(**options, statement_cache_size=0))
            stack.callback(connections[-1].terminate)
        if fault := await _fault_of(*connections):
            raise StartupError(f"Can't use {place}: {fault}")


async def _fault_of(first: asyncpg.Connection, second: asyncpg.Connection) -> str | None:
    if (version := first.get_server_version().major) < OLDEST_POSTGRES:
        return f"it runs Postgres {version}, and Hivepost needs {OLDEST_POSTGRES} or later."
    if (encoding := await first.fetchval("SHOW server_encoding")) != "UTF8":
        return f"it stores text as {encoding}. Make one with ENCODING 'UTF8'."
    # A transaction pooler either lends one server process to both, or changes it between statements.
    asked = (first, first, second, second)
    a, a_again, b, b_again = [await each.fetchval("SELECT pg_backend_pid()") for each in asked]
    if a == b or (a, b) != (a_again, b_again):
        return (
            "it is behind a pooler in transaction mode, where locks don't hold. "
            "Set DATABASE_URL to a direct connection, or to a pooler in session mode."
        )
    return None
