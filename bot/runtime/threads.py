"""Running slow work off the event loop, and having it stand aside for commands that have just come in.

A thread alone is not enough. The loop must win the interpreter back after each of the dozens of system
calls that a command makes, and has no better claim to it than any thread. So long jobs also take turns,
which leaves the loop only one of them to compete with.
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

# In seconds: how long a request has priority, how long a job runs before it gives way, and its longest wait
# for a turn or for requests. So long jobs get on under constant load, and beside one that is in a library.
_PRIORITY, _SLICE, _LONGEST_WAIT = 0.1, 0.01, 0.05
_PAUSE = 0.0005

# The requests that have priority, each with the time at which it runs out.
_urgent: dict[object, float] = {}
_request: contextvars.ContextVar[object] = contextvars.ContextVar("request", default=None)
_turn = threading.Lock()


class _Job(threading.local):
    # On the event loop, which runs no job, that time never comes.
    gives_way_at = float("inf")
    has_turn = False

    def end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            _turn.release()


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
    """In a long job, wait for other jobs and for urgent requests. Slow loops call this at each step."""
    if time.monotonic() < _job.gives_way_at:
        return
    _urgent.pop(_request.get(), None)
    _job.end_turn()
    # Hashing and drawing let go of the interpreter for moments too short for the loop to win it, and each
    # restarts the loop's wait. Without a real pause, it might never learn that a request has come.
    time.sleep(_PAUSE)
    _job.has_turn = _turn.acquire(timeout=_LONGEST_WAIT)
    enough = time.monotonic() + _LONGEST_WAIT
    while time.monotonic() < min(enough, max(_urgent.copy().values(), default=0)):
        time.sleep(2 * _PAUSE)
    _job.gives_way_at = time.monotonic() + _SLICE


def drain(items: list[T]) -> Iterator[T]:
    """Yield a long list's items, and empty it. Freeing them all at once would hold the interpreter."""
    items.reverse()
    while items:
        give_way()
        yield items.pop()


async def in_thread(work: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> T:
    """Run `work` in a worker thread, with the caller's context variables."""

    def guarded() -> T:
        _job.gives_way_at = time.monotonic() + _SLICE
        try:
            return work(*args, **options)
        except StopIteration as error:
            # On Python 3.11 an executor never returns from this, so the campaign would stay locked.
            raise RuntimeError("A search found nothing") from error
        finally:
            _job.end_turn()

    return await asyncio.get_running_loop().run_in_executor(_POOL, contextvars.copy_context().run, guarded)


async def in_thread_if(slow: bool, work: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> T:
    """Run `work` in a thread if it is `slow`, and else on the loop, which is quicker than handing it over."""
    return await in_thread(work, *args, **options) if slow else work(*args, **options)
