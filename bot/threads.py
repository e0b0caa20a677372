"""Running slow work off the event loop."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# asyncio's own pool has as few as five threads, so short jobs would queue behind a few long ones.
_POOL = ThreadPoolExecutor(32, "hivepost")


async def in_thread(work: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> T:
    """An executor alone never returns from a `StopIteration` on Python 3.11, so its campaign stays locked."""

    def guarded() -> T:
        try:
            return work(*args, **options)
        except StopIteration as error:
            raise RuntimeError("A search found nothing") from error

    return await asyncio.get_running_loop().run_in_executor(_POOL, contextvars.copy_context().run, guarded)


async def in_thread_if(slow: bool, work: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> T:
    """Quick work stays on the loop, since handing it over would take longer than doing it."""
    return await in_thread(work, *args, **options) if slow else work(*args, **options)
