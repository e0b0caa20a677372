"""Stopping a background task for certain."""

import asyncio
from typing import Any

# Long enough for a task to tidy up after the first request.
REPEAT_SECONDS = 3


async def stop(task: asyncio.Task[Any]) -> None:
    """Cancel a task and wait for its end, ignoring any error that it ends with.

    The request is repeated, because a library can swallow one: `wait_for` does on Python 3.11.
    """
    _keep_cancelling(task)
    await asyncio.wait([task])
    if not task.cancelled():
        task.exception()


def _keep_cancelling(task: asyncio.Task[Any]) -> None:
    if task.cancel():
        task.get_loop().call_later(REPEAT_SECONDS, _keep_cancelling, task)
