"""The fields of a house-rule file and the values that they take, from the types and limits that check it."""

from collections.abc import Iterator
from dataclasses import MISSING, is_dataclass
from typing import Any, Literal, get_args, get_origin

from rules.references import EntryRef
from rules.underhive.amounts import Rolled
from rules.underhive.effects import Modifier, Stats
from rules.underhive.houserules.shapes import SECTIONS, TABLES, fields_of
from rules.underhive.houserules.values import OTHER_WORDS, unwrap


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
    kind = topics()[topic]
    if topic in TABLES:
        first, *_, last = TABLES[topic].rolls
        yield f'`roll` one result, or a range such as "{first}-{last}" (required)'
    flags = [f"`{name}`" for name, field in fields_of(kind).items() if field.type is bool]
    for name, field in fields_of(kind).items():
        if field.type is not bool:
            yield f"`{name}` {_takes(field.type, name)}" + (" (required)" if field.default is MISSING else "")
    if flags:
        yield f"True or false: {', '.join(flags)}"


def _takes(hint: Any, name: str) -> str:
    kind, limit = unwrap(hint)
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Stats:
        span = _takes(Modifier, name) if name == "bonus" else "0 to 10 (move, 20)"
        return f"{span} for each of {', '.join(Stats._fields)}: by name, or as a list of nine"
    if origin is Literal:
        return " / ".join(filter(None, inner))
    if origin is dict:
        return f"for each of {_takes(inner[0], name)}, {_takes(inner[1], name)}"
    if name == "mastery":
        return "a list of pairs: a category, and the skill for learning all six"
    if origin is tuple:
        most = f"up to {limit.max_length}"
        return f"a list of {most if inner[-1] is ... else len(inner)}, each {_takes(inner[0], name)}"
    if kind in (int, float):
        return f"{limit.ge} to {limit.le}"
    if kind is not str:
        return f"a table (see {next(topic for topic, each in topics().items() if each is kind)})"
    if isinstance(limit, Rolled):
        return f"a number or dice, from {limit.least} to {limit.most}"
    if isinstance(limit, EntryRef):
        return " / ".join([f"one of the {limit.section}", *sorted(OTHER_WORDS.get(name, ()))])
    return f"text of up to {limit.max_length} characters"
