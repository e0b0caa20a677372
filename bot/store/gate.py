"""Under too much load, the bot turns some requests away quickly rather than serve all of them late."""

import asyncio
import time

from rules.errors import Refusal

# Fewer than the pool's connections, so that the sender and the clock still get theirs.
AT_ONCE = 10
LONGEST_WAIT = 0.75


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("Hivepost is busy, and nothing changed. Try again in a moment.")


class Gate:
    """The queue is bounded by time instead of length, so it suits a fast machine and a slow one."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._calm_at = 0.0

    @property
    def crowded(self) -> bool:
        """Whether anyone has had to queue in the last second."""
        return time.monotonic() < self._calm_at

    async def __aenter__(self) -> None:
        if self._places.locked():
            self._calm_at = time.monotonic() + 1
        try:
            async with asyncio.timeout(LONGEST_WAIT if self._places.locked() else None):
                await self._places.acquire()
        except TimeoutError:
            raise Busy from None

    async def __aexit__(self, *_: object) -> None:
        self._places.release()
