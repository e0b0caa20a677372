"""Background work that must outlive its own errors."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

log = logging.getLogger(__name__)


async def forever(one_pass: Callable[[], Awaitable[None]], *, every: float) -> None:
    while True:
        try:
            await one_pass()
        except Exception:
            log.exception("%s failed, and will run again", one_pass.__qualname__)
            await asyncio.sleep(5)
        await asyncio.sleep(every)
