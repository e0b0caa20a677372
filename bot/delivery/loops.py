"""Background work that must outlive its own errors, but never its cancellation."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any

from bot.runtime import tasks
from bot.store.outages import describe, is_outage

log = logging.getLogger(__name__)

_AFTER_AN_OUTAGE = 1
_AFTER_A_FAULT = 5

Pass = Callable[[], Coroutine[Any, Any, object]]


class Progress:
    """When a loop last got through its work, and what has gone wrong since."""

    def __init__(self) -> None:
        self.at = time.monotonic()
        self.trouble: str | None = None

    def note(self) -> None:
        self.at, self.trouble = time.monotonic(), None


async def forever(one_pass: Pass, *, every: float, progress: Progress | None = None) -> None:
    name, away = one_pass.__qualname__.rpartition("<locals>.")[2], False
    progress = progress or Progress()
    while True:
        try:
            await _run_apart(one_pass)
        except Exception as error:
            progress.trouble = describe(error)
            if not is_outage(error):
                log.exception("%s failed, and will run again", name)
            elif not away:
                log.warning("%s is waiting for the database. %s", name, progress.trouble)
            away = is_outage(error)
            await asyncio.sleep(_AFTER_AN_OUTAGE if away else _AFTER_A_FAULT)
        else:
            away = False
            progress.note()
            await asyncio.sleep(every)


async def _run_apart(one_pass: Pass) -> None:
    """Run a pass as a task of its own, so that it can't swallow the loop's cancellation."""
    task = asyncio.create_task(one_pass())
    try:
        await asyncio.wait([task])
    except asyncio.CancelledError:
        await tasks.stop(task)
        raise
    task.result()
