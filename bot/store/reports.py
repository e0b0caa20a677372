"""What each running process says of its own health, for `doctor` and the other processes to read.

A process withdraws its report when it is told to stop, so an old one means that it crashed, froze or
lost the database. Times are the database's, which every reader shares.
"""

from collections.abc import Collection

from pydantic_core import from_json, to_json
from sqlalchemy import BigInteger, Text, cast, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import system_state
from bot.store.connections import run
from bot.store.models import memos
from rules.value import Value

PREFIX = "health:"
# A running process reports far more often than this.
STALE_SECONDS = 45

_NOW = cast(func.floor(func.extract("epoch", func.now())), BigInteger)


class Report(Value):
    shard: int
    age: int
    faults: list[str]


async def publish(engine: AsyncEngine, shards: Collection[int], count: int, faults: list[str]) -> None:
    value = cast(_NOW, Text) + f" {count} {to_json(faults).decode()}"
    rows = insert(memos).values([{"key": f"{PREFIX}{shard}", "value": value} for shard in shards])
    await run(engine, rows.on_conflict_do_update(index_elements=["key"], set_={"value": rows.excluded.value}))


async def withdraw(engine: AsyncEngine, shards: Collection[int]) -> None:
    await system_state.remove(engine, *(f"{PREFIX}{each}" for each in shards))


async def latest(engine: AsyncEngine) -> list[Report]:
    """Return each shard's report, leaving out those from before a change in the number of shards."""
    query = select(memos.c.key, memos.c.value, _NOW).where(memos.c.key.startswith(PREFIX))
    found: list[tuple[Report, str]] = []
    for key, value, now in await run(engine, query):
        at, count, faults = value.split(" ", 2)
        found.append((Report(int(key.removeprefix(PREFIX)), now - int(at), from_json(faults)), count))
    found.sort(key=lambda pair: pair[0].age)
    return [report for report, count in found if count == found[0][1]]


def faults_in(reports: list[Report]) -> list[str]:
    faults = []
    for report in reports:
        if report.age <= STALE_SECONDS:
            faults += report.faults
        else:
            faults.append(
                f"Shard {report.shard} has been silent for {report.age} seconds, so its commands and clock "
                "have stopped. Its process crashed, froze or can't save to the database."
            )
    return list(dict.fromkeys(faults))
