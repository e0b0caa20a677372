"""Reading and writing large JSON in steps, since no other thread runs during one call to a JSON library.

One journal entry can hold a whole battle, which is megabytes.
"""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic_core import from_json, to_json

from bot.runtime.threads import give_way

T = TypeVar("T")

_MANY_ITEMS = 50
_MANY_CHARACTERS = 100_000


def paced(value: T) -> T:
    """Return the value, after letting any waiting command go first."""
    give_way()
    return value


def loads(text: str) -> Any:
    return from_json(text) if len(text) < _MANY_CHARACTERS else json.loads(text, object_hook=paced)


def dumps(value: Any, write: Callable[[Any], bytes] = to_json, *, sort_keys: bool = False) -> bytes:
    """Return `write(value)`, taking a long list, or a dict that holds one, an item at a time."""
    if _is_long(value):
        return b"[%s]" % b",".join([write(paced(each)) for each in value])
    if not isinstance(value, dict) or not any(map(_is_long, value.values())):
        return write(paced(value))
    keys = sorted(value) if sort_keys else value
    return b"{%s}" % b",".join([b"%s:%s" % (write(key), dumps(value[key], write)) for key in keys])


def _is_long(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) > _MANY_ITEMS
