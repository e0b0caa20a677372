"""Keeps Python's garbage collector and worker threads from holding up the event loop."""

import gc
import sys
import time
from collections.abc import Callable

_NEVER = 2**31 - 1
_QUIET_SECONDS = 30
_QUIET_INTERVAL, _BUSY_INTERVAL = 3600, 24 * 3600


def tune() -> None:
    """Collect only young objects automatically, and few enough at a time to take some milliseconds."""
    gc.freeze()
    gc.set_threshold(4000, 2, _NEVER)
    # The loop gives up the lock at each system call, and would wait 5 ms for a busy thread to hand it back.
    sys.setswitchinterval(0.0005)


class GarbageCollector:
    """Runs full collections, mostly while nobody uses the bot, since each walks every campaign in memory.

    `activity` returns a number that changes whenever somebody does.
    """

    def __init__(self, activity: Callable[[], int]) -> None:
        self._activity = activity
        self._seen = activity()
        self._collected = self._active = time.monotonic()

    async def run_once(self) -> None:
        now = time.monotonic()
        if (activity := self._activity()) != self._seen:
            self._seen, self._active = activity, now
        interval = _QUIET_INTERVAL if now - self._active >= _QUIET_SECONDS else _BUSY_INTERVAL
        if now - self._collected >= interval:
            gc.collect()
            self._collected = now
