"""How much one user or one channel may ask for."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.store.gate import Busy
from rules.errors import Refusal

LONGEST_LINE = 100


class Allowance:
    """Commands, buttons and forms for each user in each minute. Zero sets no limit."""

    def __init__(self) -> None:
        self.per_minute = 0
        self._renews = 0.0
        self._used: Counter[int] = Counter()

    def spend(self, user: int) -> None:
        if (now := time.monotonic()) >= self._renews:
            self._renews, self._used = now + 60, Counter()
        self._used[user] += 1
        if 0 < self.per_minute < self._used[user]:
            raise Refusal(
                f"That is over the limit of {self.per_minute} commands a minute, so nothing changed. "
                "Wait a minute, then try again."
            )


class Lines:
    """One request at a time for each key, with a bounded line behind it."""

    def __init__(self) -> None:
        self._locks: dict[int | None, asyncio.Lock] = {}
        self._waiting: Counter[int | None] = Counter()

    @asynccontextmanager
    async def turn(self, key: int | None) -> AsyncIterator[None]:
        if self._waiting[key] >= LONGEST_LINE:
            raise Busy
        self._waiting[key] += 1
        try:
            async with self._locks.setdefault(key, asyncio.Lock()):
                yield
        finally:
            self._waiting[key] -= 1
            if not self._waiting[key]:
                del self._waiting[key], self._locks[key]
