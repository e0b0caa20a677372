"""Running slow work off the event loop."""

import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


async def in_thread(work: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> T:
    """`to_thread` alone never returns from a `StopIteration` on Python 3.11, so its campaign stays locked."""

    def guarded() -> T:
        try:
            return work(*args, **options)
        except StopIteration as error:
            raise RuntimeError("A search found nothing") from error

    return await asyncio.to_thread(guarded)
