"""How the differences between two catalogues read."""

from collections.abc import Iterable, Iterator
from typing import Any

from bot.games.underhive.words import profile_line
from bot.ui.text import escape, small
from rules.dice import D66
from rules.underhive.catalogue import Catalogue
from rules.underhive.houserules import shapes
from rules.underhive.houserules.shapes import Plain


def table_name(table: str) -> str:
    return f"{table.replace('_', ' ').capitalize()} table"


def describe(old: Catalogue, new: Catalogue) -> Iterator[str]:
    for path in shapes.differing(old, new):
        section, _, key = path.partition(".")
        if key:
            yield from _entry(path, getattr(old, section).get(key), getattr(new, section).get(key))
        else:
            was, now = (shapes.by_roll(getattr(each, section)) for each in (old, new))
            yield from _rolls(table_name(section), was, now)
    yield from _rolls(table_name("territory"), _territories(old), _territories(new))


def _entry(path: str, old: Any, new: Any) -> Iterator[str]:
    details: Iterable[str]
    if old and new:
        verb, details = "Changed", _changes(_flat(_comparable(old, new)), _flat(_comparable(new, old)))
    elif new:
        verb, details = "New", _fields(new)
    else:
        verb, details = "Removed", ()
    yield f"{verb}: **{escape((new or old).name)}** `{path}`"
    yield from (small(escape(each)) for each in details)


def _fields(entry: Any) -> list[str]:
    given = shapes.plain(entry)
    for name in given.keys() & {"profile", "maxima"}:
        given[name] = profile_line(getattr(entry, name))
    return [f"{name}: {_as_text(value)}" for name, value in _flat(given).items() if name != "name"]


def _comparable(entry: Any, other: Any) -> Plain:
    """Return an entry's fields. Its modes are numbered, to compare one by one, if `other` has as many."""
    data: Plain = shapes.full(entry)
    if "modes" in data and len(entry.modes) == len(other.modes):
        data["modes"] = {str(at): shapes.full(mode) for at, mode in enumerate(entry.modes, start=1)}
    return data


def _changes(was: Plain, now: Plain) -> Iterator[str]:
    for name in was | now:
        before, after = was.get(name), now.get(name)
        if before != after and (before or after):
            yield f"{name}: {_list_change(before, after) or f'{_as_text(before)} → {_as_text(after)}'}"


def _list_change(before: Any, after: Any) -> str:
    """Describe a long list by what it loses and gains, unless only its order changes."""
    if not (isinstance(before, list) and isinstance(after, list) and len(before) > 2):
        return ""
    moved = {
        "loses": [each for each in before if each not in after],
        "gains": [each for each in after if each not in before],
    }
    return " and ".join(f"{verb} {_as_text(items)}" for verb, items in moved.items() if items)


def _flat(data: Plain, prefix: str = "") -> Plain:
    """Return nested fields by their dotted names."""
    flat: Plain = {}
    for name, value in data.items():
        flat |= _flat(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat


def _as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(name if each is True else f"{name} {_as_text(each)}" for name, each in value.items())
    if isinstance(value, list) and value:
        between = {dict: "; ", list: "; ", int: "/"}.get(type(value[0]), ", ")
        return between.join(map(_as_text, value))
    if isinstance(value, float):
        return f"{value:g}"
    return "none" if value in (None, "", []) else str(value)


def _territories(catalogue: Catalogue) -> dict[int, Plain]:
    lands = sorted(catalogue.lands.values(), key=lambda land: land.to)
    return {roll: {"land": next(land.key for land in lands if roll <= land.to)} for roll in D66}


def _rolls(title: str, old: dict[int, Plain], new: dict[int, Plain]) -> Iterator[str]:
    if old != new:
        yield f"Changed: **{title}**"
    for rolls, (was, now) in shapes.spans({roll: (old[roll], new[roll]) for roll in new}):
        if was != now:
            yield small(escape(f"Roll {rolls}: {_row(was)} → {_row(now)}"))


def _row(row: Plain) -> str:
    """Describe a table's row. An empty one, in the advance table, means a skill."""
    return ", ".join(name if value is True else _as_text(value) for name, value in row.items()) or "skill"
