"""The fields of a house-rule file and the values that they take, from the types and limits that check it."""

from collections.abc import Iterator
from dataclasses import MISSING, is_dataclass
from typing import Any, get_args

from rules.underhive.houserules.hints import takes
from rules.underhive.houserules.shapes import SECTIONS, TABLES, fields_of


def _records_in(kind: Any) -> Iterator[type]:
    if isinstance(kind, type) and is_dataclass(kind):
        yield kind
    for each in get_args(kind):
        yield from _records_in(each)


def topics() -> dict[str, type]:
    """Return each section and table, and each kind of table that stands inside an entry."""
    found: list[tuple[str, type]] = [*SECTIONS.items(), *TABLES.items()]
    for _, kind in found:
        for name, field in fields_of(kind).items():
            found += [(name, each) for each in _records_in(field.type) if each not in dict(found).values()]
    return dict(found)


def reference(topic: str) -> Iterator[str]:
    kind, names = topics()[topic], {each: name for name, each in topics().items()}
    if topic in TABLES:
        first, *_, last = TABLES[topic].rolls
        yield f'`roll` one result, or a range such as "{first}-{last}" (required)'
    flags = [f"`{name}`" for name, field in fields_of(kind).items() if field.type is bool]
    for name, field in fields_of(kind).items():
        if field.type is not bool:
            see = "".join(f" (see {names[each]})" for each in _records_in(field.type))
            required = " (required)" if field.default is MISSING else ""
            # The effects have to fit in one message.
            brief = takes(field.type, name).removeprefix("a whole number from ")
            yield f"`{name}` {brief}{see}{required}"
    if flags:
        yield f"True or false: {', '.join(flags)}"
