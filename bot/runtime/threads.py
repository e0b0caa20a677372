"""Running slow work off the event loop, and having it stand aside for commands that have just come in.

A thread alone is not enough. The loop must win the interpreter back after each of the dozens of system
calls that a command makes, so a few busy threads make every command many times slower.
"""

import asyncio
import contextvars
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# asyncio's own pool has as few as five threads, so short jobs would queue behind a few long ones.
_POOL = ThreadPoolExecutor(32, "hivepost")

# In seconds: how long a request has priority, how long a job runs before it first gives way and after each
# full wait, and the longest wait. So under constant load, a long job still has a sixth of the time.
_PRIORITY, _SLICE, _LONGEST_WAIT = 0.1, 0.01, 0.05
_PAUSE = 0.0005

# The requests that have priority, each with the time at which it runs out.
_urgent: dict[object, float] = {}
_request: contextvars.ContextVar[object] = contextvars.ContextVar("request", default=None)


class _Job(threading.local):
    # On the event loop, which runs no job, that time never comes.
    gives_way_at = float("inf")


_job = _Job()


@contextmanager
def priority() -> Iterator[None]:
    """Have long jobs stand aside while a request is served, unless it turns out to be slow itself."""
    request = object()
    _urgent[request], token = time.monotonic() + _PRIORITY, _request.set(request)
    try:
        yield
    finally:
        _request.reset(token)
        _urgent.pop(request, None)


def give_way() -> None:
    """In a long job, wait for the requests that have priority. Slow loops call this at each step."""
    if (now := time.monotonic()) < _job.gives_way_at:
        return
    if not _urgent:
        # Hashing and drawing let go of the interpreter for moments too short for the loop to win it, and each
        # restarts the loop's wait. Without a real pause, it might never learn that a request has come.
        time.sleep(_PAUSE)
        _job.gives_way_at = time.monotonic() + _SLICE
        return
    _urgent.pop(_request.get(), None)
    enough = now + _LONGEST_WAIT
    while (now := time.monotonic()) < max(_urgent.copy().values(), default=0):
        if now >= enough:
            _job.gives_way_at = now + _SLICE
            return
        time.sleep(0.004)


async def in_thread(work: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> T:
    """An executor alone never returns from a `StopIteration` on Python 3.11, so its campaign stays locked."""

    def guarded() -> T:
        _job.gives_way_at = time.monotonic() + _SLICE
        try:
            return work(*args, **options)
        except StopIteration as error:
            raise RuntimeError("A search found nothing") from error

    return await asyncio.get_running_loop().run_in_executor(_POOL, contextvars.copy_context().run, guarded)


async def in_thread_if(slow: bool, work: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> T:
    """Quick work stays on the loop, since handing it over would take longer than doing it."""
    return await in_thread(work, *args, **options) if slow else work(*args, **options)
