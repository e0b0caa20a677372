"""Whether there is room left to save anything."""

import shutil
from contextlib import suppress
from pathlib import Path

from sqlalchemy import text
from sqlalchemy.exc import ProgrammingError
from sqlalchemy.ext.asyncio import AsyncEngine

# Postgres writes its log in files of 16 MB, and stops when it can't start the next.
FULL_BYTES = 20 * 10**6
LOW_BYTES = 500 * 10**6

_TRIAL = text("CREATE TEMPORARY TABLE trial AS SELECT repeat('x', 1000) FROM generate_series(1, 100)")


def free_bytes(folder: Path) -> int:
    """Return the room on the disk that holds a folder, or that will once it is made."""
    folder = folder.absolute()
    return shutil.disk_usage(next((each for each in (folder, *folder.parents) if each.exists()), folder)).free


def is_full(folder: Path) -> bool:
    return free_bytes(folder) < FULL_BYTES


def warning(folder: Path) -> str | None:
    if (free := free_bytes(folder)) >= LOW_BYTES:
        return None
    state = "full" if free < FULL_BYTES else "nearly full"
    return f"The disk that holds {folder} is {state}, with {free // 10**6} MB free. Make room on it."


async def try_writing(engine: AsyncEngine) -> None:
    """Raise what a save would on a full or read-only database, wherever it runs. Nothing is kept."""
    # A role may lack the right to make temporary tables.
    with suppress(ProgrammingError):
        async with engine.connect() as connection:
            await connection.execute(_TRIAL)
