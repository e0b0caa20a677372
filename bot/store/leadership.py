"""Picking one process, out of all that share a database, for work that only one should do."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.runtime import tasks
from bot.store.connections import run

_LOCK = int.from_bytes(b"hivelead")
_CHECK_SECONDS = 1
_HELD = text(f"""SELECT EXISTS (
    SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database AND datname = current_database()
    WHERE locktype = 'advisory' AND granted AND (classid::bigint << 32 | objid::bigint) = {_LOCK})""")


async def has_leader(engine: AsyncEngine) -> bool:
    return bool((await run(engine, _HELD)).scalar())


async def lead(engine: AsyncEngine, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Wait for the advisory lock, then run `work` until the connection that holds it is lost."""
    async with engine.connect() as connection:
        try:
            # Frees the lock of a leader that froze, or whose machine vanished.
            await connection.execute(text("SET idle_session_timeout = '30s'"))
            while not await connection.scalar(select(func.pg_try_advisory_lock(_LOCK))):  # noqa: ASYNC110
                await asyncio.sleep(_CHECK_SECONDS)
            working = asyncio.create_task(work())
            try:
                while not (await asyncio.wait([working], timeout=_CHECK_SECONDS))[0]:
                    await connection.execute(select(1))
                working.result()
            finally:
                await tasks.stop(working)
        finally:
            # Back in the pool, the connection would keep the lock.
            await connection.invalidate()
