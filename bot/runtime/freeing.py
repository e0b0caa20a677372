"""Freeing a great many objects in steps, since no other thread runs while Python frees a tree of them."""

import threading
import weakref
from collections.abc import Collection
from functools import cache
from queue import SimpleQueue

_MANY_PARTS = 200

_unwanted: SimpleQueue[list[object]] = SimpleQueue()


def free_later(owner: object, parts: Collection[object]) -> None:
    """Keep many parts until their owner has gone, and then free them one by one, off the event loop."""
    if len(parts) > _MANY_PARTS:
        _start_freeing()
        weakref.finalize(owner, _unwanted.put, list(parts))


@cache
def _start_freeing() -> None:
    def free() -> None:
        while True:
            parts = _unwanted.get()
            while parts:
                parts.pop()

    threading.Thread(target=free, name="freeing", daemon=True).start()
