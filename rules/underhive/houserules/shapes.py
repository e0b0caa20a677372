"""The catalogue as plain data, in the shape of the file that a GM edits. It follows the dataclasses."""

from collections.abc import Callable
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from itertools import groupby
from typing import Any, get_args, get_origin

from rules.dice import Chart
from rules.tagged import adapter
from rules.underhive.catalogue import Catalogue, Row, standard
from rules.underhive.effects import Stats

Plain = dict[str, Any]

_PARTS: dict[str, Any] = {field.name: field.type for field in fields(Catalogue)}
# Entries by key, such as the items.
SECTIONS: dict[str, Any] = {
    name: get_args(kind)[1] for name, kind in _PARTS.items() if get_origin(kind) is dict
}
TABLES: dict[str, type[Row]] = {
    name: get_args(kind)[0] for name, kind in _PARTS.items() if name not in SECTIONS
}


def _fields_of(kind: type) -> dict[str, Field[Any]]:
    """Return the fields that a file may set: all but an entry's `key` and a row's `to`."""
    hidden = "to" if issubclass(kind, Row) else "key"
    return {field.name: field for field in fields(kind) if field.name != hidden}


fields_of: Callable[[type], dict[str, Field[Any]]] = cache(_fields_of)


def defaults(kind: type) -> Plain:
    return {name: full(each.default) for name, each in fields_of(kind).items() if each.default is not MISSING}


def plain(value: Any, default: Any = MISSING) -> Any:
    """Return a value as plain data, without the fields that are at their defaults."""
    if isinstance(value, Stats):
        whole = isinstance(default, Stats) and any(default)
        return {stat: number for stat, number in value._asdict().items() if number or whole}
    if is_dataclass(value):
        found = ((name, getattr(value, name), each.default) for name, each in fields_of(type(value)).items())
        return {name: plain(each, usual) for name, each, usual in found if each != usual}
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, tuple) else value


def full(value: Any) -> Any:
    """Return a value as plain data with every field, so that any can be changed or compared."""
    if isinstance(value, Stats):
        return value._asdict()
    if is_dataclass(value):
        return {name: full(getattr(value, name)) for name in fields_of(type(value))}
    return plain(value)


def merged(old: Any, new: Any) -> Any:
    """Return `new` laid over `old`. Tables merge field by field, and all else is replaced."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {name: merged(old.get(name), value) for name, value in new.items()}


def difference(old: Any, new: Any) -> Any:
    """Return the least that `merged` needs to turn `old` into `new`."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {name: difference(old.get(name), value) for name, value in new.items() if old.get(name) != value}


def by_roll(rows: tuple[Row, ...]) -> dict[int, Plain]:
    results = Chart({row.to: plain(row) for row in rows})
    return {roll: results[roll] for roll in rows[0].rolls}


def spans(results: dict[int, Any]) -> list[tuple[str, Any]]:
    """Group neighbouring rolls with the same result, as in "11-16"."""
    groups = (([roll for roll, _ in group], row) for row, group in groupby(results.items(), lambda at: at[1]))
    return [(f"{rolls[0]}-{rolls[-1]}" if rolls[1:] else str(rolls[0]), row) for rolls, row in groups]


def build_table(table: str, rows: list[Plain]) -> tuple[Row, ...]:
    """Build a table from rows that cover every roll, in order."""
    ends = ((int(row["roll"].split("-")[-1]), {k: v for k, v in row.items() if k != "roll"}) for row in rows)
    return tuple(adapter(TABLES[table]).validate_python(row | {"to": to}) for to, row in ends)


def table_rows(results: dict[int, Plain]) -> list[Plain]:
    return [{"roll": rolls} | row for rolls, row in spans(results)]


def whole(catalogue: Catalogue) -> Plain:
    sections = {section: plain(getattr(catalogue, section)) for section in SECTIONS}
    return sections | {table: table_rows(by_roll(getattr(catalogue, table))) for table in TABLES}


def departures(catalogue: Catalogue) -> Plain:
    """Return only what differs from the standard, so that a later release's fixes reach everything else."""
    found: Plain = {}
    for section in SECTIONS:
        usual = getattr(standard(), section)
        found[section] = {
            key: difference(full(usual[key]), full(entry)) if key in usual else plain(entry)
            for key, entry in getattr(catalogue, section).items()
            if entry != usual.get(key)
        }
    for table in TABLES:
        results = by_roll(getattr(catalogue, table))
        found[table] = table_rows(results) if results != by_roll(getattr(standard(), table)) else []
    return {name: part for name, part in found.items() if part}


def restored(kept: Plain) -> Catalogue:
    """Lay departures over the standard. They were checked as they came in, and aren't judged again."""
    parts = dict(vars(standard()))
    for name, part in kept.items():
        if name in TABLES:
            parts[name] = build_table(name, part)
        else:
            usual, build = parts[name], adapter(SECTIONS[name]).validate_python
            parts[name] = usual | {
                key: build(merged(full(usual.get(key)), data) | {"key": key}) for key, data in part.items()
            }
    return Catalogue(**parts)


def differing(old: Catalogue, new: Catalogue) -> list[str]:
    """Name each entry that differs, as "section.key", and each table."""
    pairs = ((section, getattr(old, section), getattr(new, section)) for section in SECTIONS)
    entries = [
        f"{name}.{key}" for name, was, now in pairs for key in was | now if was.get(key) != now.get(key)
    ]
    return entries + [name for name in TABLES if by_roll(getattr(old, name)) != by_roll(getattr(new, name))]


def removed(old: Catalogue, new: Catalogue) -> list[str]:
    """Name each entry that only `old` has, as "section.key"."""
    return [
        f"{name}.{key}" for name in SECTIONS for key in getattr(old, name) if key not in getattr(new, name)
    ]
