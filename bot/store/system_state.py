"""Single facts about the whole installation, such as when its clock last ran."""

from sqlalchemy import delete, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.connections import run
from bot.store.models import memos

COMMANDS = "commands:"


async def get(engine: AsyncEngine, key: str) -> str | None:
    return (await run(engine, select(memos.c.value).where(memos.c.key == key))).scalar()


async def starting_with(engine: AsyncEngine, prefix: str) -> dict[str, str]:
    """Return some facts, by what follows the prefix in their keys."""
    found = await run(engine, select(memos).where(memos.c.key.startswith(prefix)))
    return {key.removeprefix(prefix): value for key, value in found}


async def put(engine: AsyncEngine, key: str, value: str) -> None:
    row = insert(memos).values(key=key, value=value)
    await run(engine, row.on_conflict_do_update(index_elements=["key"], set_={"value": value}))


async def remove(engine: AsyncEngine, *keys: str) -> None:
    await run(engine, delete(memos).where(memos.c.key.in_(keys)))
