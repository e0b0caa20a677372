"""Single facts about the whole installation, such as when its clock last ran."""

from sqlalchemy import delete, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.models import memos

COMMANDS = "commands:"


async def get(engine: AsyncEngine, key: str) -> str | None:
    async with engine.connect() as connection:
        value: str | None = await connection.scalar(select(memos.c.value).where(memos.c.key == key))
        return value


async def put(engine: AsyncEngine, key: str, value: str) -> None:
    row = insert(memos).values(key=key, value=value)
    async with engine.begin() as connection:
        await connection.execute(row.on_conflict_do_update(index_elements=["key"], set_={"value": value}))


async def remove(engine: AsyncEngine, key: str) -> None:
    async with engine.begin() as connection:
        await connection.execute(delete(memos).where(memos.c.key == key))
