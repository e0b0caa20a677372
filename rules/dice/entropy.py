"""The system's randomness, fetched a page at a time so that a die costs no system call."""

import os
import sys

_SPAN = 2**32
_words: list[int] = []

if sys.platform != "win32":
    # A child would otherwise roll the same faces as its parent.
    os.register_at_fork(after_in_child=_words.clear)


def system_faces(count: int, sides: int) -> list[int]:
    """Return unpredictable faces. The few words that would favour low faces are skipped."""
    fair = _SPAN - _SPAN % sides
    faces = []
    while count:
        try:
            word = _words.pop()  # Atomic, so no two threads get the same word.
        except IndexError:
            _words.extend(memoryview(os.urandom(4096)).cast("I").tolist())
            continue
        if word < fair:
            faces.append(word % sides + 1)
            count -= 1
    return faces
