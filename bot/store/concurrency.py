"""Shares out the database's connections, so that no user or campaign can take them all.

Under too much load, the bot turns some requests away quickly rather than serve all of them late.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from rules.errors import Refusal

# Fewer than the pool's connections, so that the sender and the clock still get theirs.
AT_ONCE = 10
USER_READS, CAMPAIGN_READS = 2, 3
LONGEST_LINE = 100
LONGEST_WAIT = 0.75


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("Hivepost is busy, and nothing changed. Try again in a moment.")


class KeyedQueue:
    """Lets `share` requests go ahead at a time for each key. The rest wait in order, in a bounded line."""

    def __init__(self, share: int = 1) -> None:
        self._share = share
        self._places: dict[Hashable, asyncio.Semaphore] = {}
        self._requests: Counter[Hashable] = Counter()

    def occupied(self) -> list[Hashable]:
        """List the keys that have a request under way."""
        return list(self._requests)

    @asynccontextmanager
    async def turn(self, key: Hashable, *, refusable: bool = True) -> AsyncIterator[None]:
        if refusable and self._requests[key] >= LONGEST_LINE:
            raise Busy
        if key not in self._places:
            self._places[key] = asyncio.Semaphore(self._share)
        self._requests[key] += 1
        try:
            async with self._places[key]:
                yield
        finally:
            self._requests[key] -= 1
            if not self._requests[key]:
                del self._requests[key], self._places[key]


class ConcurrencyLimiter:
    """The places that users' requests share. A request that waits for its own campaign or user holds none.

    The queue for a place is bounded by time instead of length, so it suits a fast machine and a slow one.
    """

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._crowded_until = 0.0
        self.writers = KeyedQueue()
        self._readers_by_user = KeyedQueue(USER_READS)
        self._readers_by_campaign = KeyedQueue(CAMPAIGN_READS)

    @property
    def crowded(self) -> bool:
        """Whether anyone has had to queue for a place in the last second."""
        return time.monotonic() < self._crowded_until

    @asynccontextmanager
    async def reading(self, user: int | None, campaign: Hashable) -> AsyncIterator[None]:
        """Hold a place for a read. The clock and the sender have no user: they limit themselves instead."""
        if user is None:
            yield
            return
        async with self._readers_by_user.turn(user), self._readers_by_campaign.turn(campaign), self:
            yield

    @asynccontextmanager
    async def writing(self, user: int | None, campaign: Hashable) -> AsyncIterator[None]:
        """Hold a campaign's turn to write. Waiting at its row lock instead would hold a connection."""
        async with self.writers.turn(campaign, refusable=user is not None):
            if user is None:
                yield
                return
            async with self:
                yield

    async def __aenter__(self) -> None:
        if self._places.locked():
            self._crowded_until = time.monotonic() + 1
        try:
            async with asyncio.timeout(LONGEST_WAIT if self._places.locked() else None):
                await self._places.acquire()
        except TimeoutError:
            raise Busy from None

    async def __aexit__(self, *_: object) -> None:
        self._places.release()
