"""Running slow work off the event loop."""

import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


async def in_thread(work: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> T:
    """On Python 3.11, `to_thread` never returns from a `StopIteration`, and its campaign would stay locked."""

    def guarded() -> T:
        try:
            return work(*args, **options)
        except StopIteration as error:
            raise RuntimeError("A search found nothing") from error

    return await asyncio.to_thread(guarded)
