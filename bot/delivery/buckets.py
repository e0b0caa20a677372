"""Discord's limit on each route, kept in place of discord.py's own buckets.

Those sleep after the call that empties them, for up to the five minutes of a thread's bucket. With
`max_ratelimit_timeout` they raise instead, even while calls are left. These wait only when a call
can't be made, and only briefly. They use private parts of discord.py, whose version is pinned.
"""

import asyncio
import time
from typing import Any

import aiohttp
import discord
from discord.http import HTTPClient

# Long enough for a channel's five posts in five seconds. A call that needs more raises `RateLimited`.
LONGEST_WAIT = 6


class Bucket:
    """Lets one call through at a time, so that each knows what the last one left."""

    def __init__(self) -> None:
        self.remaining = 1
        self._resets = 0.0
        self._turn = asyncio.Lock()

    def update(self, response: aiohttp.ClientResponse, *, use_clock: bool = False) -> None:
        self.remaining = int(response.headers["X-RateLimit-Remaining"])
        self._resets = time.monotonic() + float(response.headers.get("X-RateLimit-Reset-After", 0))

    def is_inactive(self) -> bool:
        return not self._turn.locked() and self._resets < time.monotonic()

    async def __aenter__(self) -> None:
        await self._turn.acquire()
        try:
            wait = 0 if self.remaining else self._resets - time.monotonic()
            if wait > LONGEST_WAIT:
                raise discord.RateLimited(wait)
            if wait > 0:
                await asyncio.sleep(wait)
        except BaseException:
            self._turn.release()
            raise

    async def __aexit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, discord.RateLimited):
            self.remaining, self._resets = 0, time.monotonic() + error.retry_after
        self._turn.release()


def install(http: HTTPClient) -> None:
    client: Any = http

    def bucket_for(key: str) -> Any:
        if key not in client._buckets:
            client._try_clear_expired_ratelimits()
            client._buckets[key] = Bucket()
        return client._buckets[key]

    client.get_ratelimit = bucket_for
    client.max_ratelimit_timeout = LONGEST_WAIT
