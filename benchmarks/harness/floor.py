"""The floor: the least that a discord.py bot with a database can do. It runs as a process of its own."""

import asyncio
import os

import discord
from discord import app_commands
from sqlalchemy import BigInteger, Column, MetaData, Table, bindparam, select, update
from sqlalchemy.ext.asyncio import create_async_engine

from bot.delivery.endpoints import point_at

ROWS = 1000

counters = Table("floor", MetaData(), Column("id", BigInteger, primary_key=True), Column("count", BigInteger))
READ = select(counters.c.count).where(counters.c.id == bindparam("row"))
LOCK = READ.with_for_update()
WRITE = update(counters).where(counters.c.id == bindparam("row")).values(count=bindparam("to"))


async def main():
    engine = create_async_engine(os.environ["DATABASE_URL"], pool_size=10, max_overflow=5)
    direct = engine.execution_options(isolation_level="AUTOCOMMIT")
    async with engine.begin() as connection:
        await connection.run_sync(counters.drop, checkfirst=True)
        await connection.run_sync(counters.create)
        await connection.execute(counters.insert(), [{"id": id, "count": 0} for id in range(ROWS)])
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None, guild_ready_timeout=0.2)
    tree = app_commands.CommandTree(client)

    @tree.command()
    async def count(interaction: discord.Interaction, row: str):
        async with engine.begin() as connection:
            before = await connection.scalar(LOCK, {"row": int(row)})
            await connection.execute(WRITE, {"row": int(row), "to": before + 1})
        await interaction.response.send_message(f"That makes {before + 1}.")

    @count.autocomplete("row")
    async def suggest(interaction: discord.Interaction, typed: str):
        async with direct.connect() as connection:
            found = await connection.scalar(READ, {"row": int(typed)})
        return [app_commands.Choice(name=str(found), value=typed)]

    point_at(os.environ["DISCORD_API_URL"], os.environ["DISCORD_GATEWAY_URL"])
    async with client:
        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        await client.connect()


if __name__ == "__main__":
    asyncio.run(main())
