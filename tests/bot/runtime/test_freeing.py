import threading
import weakref
from queue import SimpleQueue

from bot.runtime.freeing import free_later


class Thing:
    pass


def test_many_parts_outlive_their_owner_and_are_freed_in_another_thread():
    owner, freed_in = Thing(), SimpleQueue()
    owner.parts = [Thing() for _ in range(1000)]
    weakref.finalize(owner.parts[0], lambda: freed_in.put(threading.current_thread()))
    free_later(owner, owner.parts)
    owner.parts.clear()
    assert freed_in.empty()
    del owner
    assert freed_in.get(timeout=10) is not threading.current_thread()
