"""How the differences between two catalogues read."""

from collections.abc import Iterator
from typing import Any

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
    verb = "Changed" if old and new else "New" if new else "Removed"
    yield f"{verb}: **{escape((new or old).name)}** `{path}`"
    if old and new:
        was, now = _flat(shapes.full(old)), _flat(shapes.full(new))
        if len(getattr(old, "modes", ())) == len(getattr(new, "modes", ())) > 0:
            was, now = (_flat(shapes.full(each) | {"modes": _numbered(each.modes)}) for each in (old, new))
        for name, value in now.items():
            if (before := was.get(name)) != value and (before or value):
                yield small(escape(f"{name}: {_said(before)} → {_said(value)}"))
    elif new:
        given = _flat({name: value for name, value in shapes.plain(new).items() if name != "name"})
        yield from (small(escape(f"{name}: {_said(value)}")) for name, value in given.items())


def _numbered(modes: tuple[Any, ...]) -> Plain:
    return {str(at): shapes.full(mode) for at, mode in enumerate(modes, start=1)}


def _flat(data: Plain, prefix: str = "") -> Plain:
    """Give nested fields by their dotted names. Characteristics stay together on one line."""
    flat: Plain = {}
    for name, value in data.items():
        nested = isinstance(value, dict) and name not in ("profile", "maxima")
        flat |= _flat(value, f"{prefix}{name}.") if nested else {prefix + name: value}
    return flat


def _said(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(name if each is True else f"{name} {_said(each)}" for name, each in value.items())
    if isinstance(value, list) and value:
        return ("; " if isinstance(value[0], dict | list) else ", ").join(map(_said, value))
    return "none" if value in (None, "", []) else f"{value:g}" if isinstance(value, float) else str(value)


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
    """An advance with nothing in its row is a skill."""
    return ", ".join(name if value is True else _said(value) for name, value in row.items()) or "skill"
