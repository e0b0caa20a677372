"""When each shard's clock last ran, and so for how long its players could not play."""

from collections.abc import AsyncIterator, Callable

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import memos, models
from rules.value import Value

# A longer silence than this is down time.
LONGEST_GAP = 60


class Outage(Value):
    began: int
    seconds: int


async def last_beats(engine: AsyncEngine) -> list[int]:
    """Give the time of each shard's last beat, under the newest number of shards."""
    rows = models.memos.c
    async with engine.connect() as connection:
        found = await connection.execute(
            select(rows.key, rows.value).where(rows.key.startswith("heartbeat:"))
        )
        beats = sorted((int(value.split()[0]), key.partition("/")[2]) for key, value in found)
    return [at for at, count in beats if count == beats[-1][1]]


class Pulse:
    """The memo holds the time of the last beat, then any outage that has yet to be credited."""

    def __init__(self, engine: AsyncEngine, shard: int, count: int) -> None:
        self._engine = engine
        self._key = f"heartbeat:{shard}/{count}"
        self._layout = f"/{count}"

    async def outages(self, now: Callable[[], int]) -> AsyncIterator[Outage]:
        """Beat, and give the down time before it. An outage stays owed until its turn of the loop ends."""
        last, *owed = await self._last() or [now()]
        if owed:
            yield Outage(*owed)
        if (back := now()) - last > LONGEST_GAP:
            await memos.remember(self._engine, self._key, f"{back} {last} {back - last}")
            yield Outage(last, back - last)
        await memos.remember(self._engine, self._key, str(now()))

    async def _last(self) -> list[int]:
        """After a change in the number of shards, the newest beat of the old ones stands in."""
        rows = models.memos.c
        others = rows.key.startswith("heartbeat:") & ~rows.key.endswith(self._layout)
        async with self._engine.connect() as connection:
            values = await connection.scalars(select(rows.value).where((rows.key == self._key) | others))
            return max(([*map(int, value.split())] for value in values), default=[])
