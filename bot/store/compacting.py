"""Leaving out the fields that hold their defaults, in the journal and in the records kept in memory.

A released field's default never changes without an upgrade step, so a field that is left out reads the same
for good.
"""

from collections.abc import Sequence
from dataclasses import MISSING, fields
from functools import cache
from typing import Any

from bot.runtime.threads import give_way
from bot.store.packing import pack
from rules.play import RecordedEvent
from rules.state import Record
from rules.value import Value


@cache
def _defaults(kind: type) -> tuple[tuple[str, Any], ...]:
    return tuple((field.name, field.default) for field in fields(kind))


def _given(value: Value) -> dict[str, Any]:
    kind: type = type(value)
    return {
        name: held
        for name, default in _defaults(kind)
        if (held := getattr(value, name)) is not default and (default is MISSING or held != default)
    }


def journal_columns(events: Sequence[RecordedEvent]) -> dict[str, Any]:
    """Return the columns that an entry's events fill, for a row that goes to Postgres as JSON."""
    return {
        "told": "\\x" + pack([event_for_journal(each) for each in events]).hex(),
        "insiders": {key for each in events for key in each.audience or ()},
        "scenes": sorted({each.scene for each in events if each.scene}) or None,
        "opening": events[0].event.tag if events else "",
    }


def event_for_journal(recorded: RecordedEvent) -> dict[str, Any]:
    """Return an event to write as JSON, without its words, or any field that holds its default."""
    give_way()
    return {name: _compact(held) for name, held in _given(recorded).items() if name != "words"}


def _compact(value: Any) -> Any:
    if isinstance(value, Value):
        return {name: _compact(held) for name, held in _given(value).items()}
    if isinstance(value, tuple | list):
        return [_compact(each) for each in value]
    return value


def for_memory(record: Record) -> Record:
    """Copy a record without its defaults, which are then read from its class.

    The copy also shares its class's table of field names, where pydantic gives each record its own. Together
    that takes under half the memory. Only `vars` can tell the difference.
    """
    small = object.__new__(type(record))
    for name, held in _given(record).items():
        object.__setattr__(small, name, held)
    return small
