"""Background work that must outlive its own errors."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.store.outages import is_outage

log = logging.getLogger(__name__)

_AFTER_AN_OUTAGE = 1
_AFTER_A_FAULT = 5


async def forever(one_pass: Callable[[], Awaitable[object]], *, every: float) -> None:
    name, away = one_pass.__qualname__.rpartition("<locals>.")[2], False
    while True:
        try:
            await one_pass()
        except Exception as error:
            if not is_outage(error):
                log.exception("%s failed, and will run again", name)
            elif not away:
                log.warning("%s is waiting for the database.", name)
            away = is_outage(error)
            await asyncio.sleep(_AFTER_AN_OUTAGE if away else _AFTER_A_FAULT)
        else:
            away = False
            await asyncio.sleep(every)
