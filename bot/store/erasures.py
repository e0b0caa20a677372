"""The list of who and what has been erased.

It is kept in the database and in a file beside the backups. Whatever the file lists and the database
does not was erased after the backup that the database came from, and has to be erased again.
"""

import hashlib
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import to_json
from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.runtime.errors import StartupError
from bot.store.backups import replacing
from bot.store.models import erasures
from rules.tagged import adapter

FILE = "erased.json"

# A key, and the time of the erasure.
Erasure = tuple[str, int]


def user_key(user: int) -> str:
    return hashlib.sha256(f"user:{user}".encode()).hexdigest()


def campaign_key(id: int, first_cause: str) -> str:
    """Return a campaign's erasure key. An id alone could be another campaign's in another database."""
    return hashlib.sha256(f"campaign:{id}:{first_cause}".encode()).hexdigest()


async def note(connection: AsyncConnection, *erased: Erasure) -> None:
    if erased:
        rows = [{"key": key, "at": at} for key, at in erased]
        await connection.execute(insert(erasures).on_conflict_do_nothing(), rows)


async def in_database(connection: AsyncConnection) -> set[Erasure]:
    return {(key, at) for key, at in await connection.execute(select(erasures.c.key, erasures.c.at))}


def in_folder(folder: Path) -> set[Erasure]:
    path = folder / FILE
    try:
        listed: set[Erasure] = adapter(set[Erasure]).validate_json(path.read_bytes())
    except FileNotFoundError:
        return set()
    except (OSError, ValidationError):
        raise StartupError(
            f"Can't read {path}, the list of what players have erased. Put a good copy there, or delete it."
        ) from None
    return listed


def add_to_folder(folder: Path, erased: set[Erasure]) -> None:
    listed = in_folder(folder)
    if not erased <= listed:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(folder / FILE) as file:
            file.write(to_json(sorted(listed | erased)))
