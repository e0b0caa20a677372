"""Reading a value of a GM's file. Its loose spelling is put right, and then pydantic validates it once."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, is_dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import Any, Literal, get_args, get_origin

from pydantic import ValidationError
from rapidfuzz import process
from rapidfuzz.fuzz import ratio

from rules.errors import Refusal
from rules.names import fold, tidy
from rules.references import EntryRef
from rules.tagged import adapter
from rules.underhive import amounts
from rules.underhive.catalogue import Mode, Power
from rules.underhive.effects import Effects, Stats
from rules.underhive.houserules.hints import OTHER_WORDS, takes, unwrap
from rules.underhive.houserules.shapes import Plain, fields_of, merged


@lru_cache(maxsize=4096)
def word(text: str) -> str:
    """Spell a key or a field's name as the catalogue does."""
    return re.sub(r"[ -]", "_", fold(text[:100]))


def suggestion(typed: str, known: Collection[str]) -> str:
    if close := process.extractOne(typed, list(known), scorer=ratio, score_cutoff=70):
        return f"Did you mean {close[0]}?"
    return f"Choose from: {', '.join(known)}." if len(known) <= 16 else "The download lists them."


@dataclass(frozen=True)
class Place:
    """Where a value stands in the file. Faults are collected, so that one upload shows them all."""

    # For each section, the key that a key or a name stands for.
    keys: Mapping[str, Mapping[str, str]]
    faults: list[str] = field(default_factory=list)
    # The type and the field's name at each path that has been read.
    hints: dict[str, tuple[Any, str]] = field(default_factory=dict)
    path: str = ""
    name: str = ""
    default: Any = None

    def at(self, step: str | int, **changes: Any) -> "Place":
        path = f"{self.path}[{step + 1}]" if isinstance(step, int) else f"{self.path}.{tidy(step[:40])}"
        return replace(self, path=path.removeprefix("."), **changes)

    def fault(self, why: str) -> None:
        self.faults.append(f"{self.path}: {why}")


def read(hint: Any, value: Any, place: Place, old: Plain | None = None) -> Any:
    """Return a value laid over `old`, as its type. After a fault, the result doesn't matter."""
    try:
        return adapter(hint).validate_python(merged(old, spelled(hint, value, place)))
    except ValidationError as error:
        for each in error.errors():
            way = list(accumulate(each["loc"], Place.at, initial=place))
            if each["type"] == "missing" and isinstance(each["loc"][-1], str):
                way[-1].fault("This is missing.")
            else:
                here = next(step for step in reversed(way) if step.path in place.hints)
                here.fault(f"This has to be {takes(*place.hints[here.path])}.")


def spelled(hint: Any, value: Any, place: Place) -> Any:
    """Return a value as the catalogue would spell it. One of the wrong shape is left for validation."""
    place.hints[place.path] = hint, place.name
    if type(None) in get_args(hint) and value in ("", None):
        return None
    kind, limit = unwrap(hint)
    origin, inner = get_origin(kind), get_args(kind)
    if origin is tuple:
        given = value if isinstance(value, list) else [value]
        pairs = enumerate(zip(inner[:1] * limit.max_length if limit else inner, given, strict=False))
        known = [spelled(its_hint, each, place.at(at)) for at, (its_hint, each) in pairs]
        return known + given[len(known) :]
    if kind is Stats and isinstance(value, list):
        if len(value) != len(Stats._fields):
            return None
        value = dict(zip(Stats._fields, value, strict=True))
    if isinstance(value, dict):
        return _inside(kind, value, place)
    if value == "" == place.default:
        return value
    if isinstance(limit, amounts.Rolled):
        return _amount(limit, value, place)
    if not isinstance(value, str):
        return value if kind is bool else _not_a_flag(value)
    if isinstance(limit, EntryRef):
        return _reference(limit.section, value, place)
    if place.name == "name" and place.default != "" and not any(map(str.isalnum, fold(value))):
        place.fault("A name needs at least one letter or digit.")
    return word(value) if origin is Literal else tidy(value)


def _not_a_flag(value: Any) -> Any:
    """Turn a boolean into None, since pydantic would take true for 1."""
    return None if isinstance(value, bool) else value


def _inside(kind: Any, value: Plain, place: Place) -> Plain:
    if kind is Stats:
        return {stat: _not_a_flag(each) for stat, each in table(value, Stats._fields, place).items()}
    if get_origin(kind) is dict:
        keys, hint = get_args(kind)
        named = table(value, get_args(keys), place)
        return {key: spelled(hint, each, place.at(key)) for key, each in named.items()}
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return value
    known = fields_of(kind)
    return {
        name: spelled(known[name].type, each, place.at(name, name=name, default=known[name].default))
        for name, each in table(value, known, place).items()
    }


def table(value: Plain, known: Collection[str], place: Place) -> Plain:
    """Return a table by the proper names of its fields."""
    found: Plain = {}
    for typed, each in value.items():
        if (name := word(typed)) in found:
            place.at(typed).fault("This is given twice.")
        elif name in known:
            found[name] = each
        else:
            place.at(typed).fault(f"There is no such field. {_where_it_goes(name, known)}")
    return found


def _where_it_goes(name: str, known: Collection[str]) -> str:
    for holder, inside, example in (
        ("modes", fields_of(Mode), "modes = [{{ {} = ... }}]"),
        ("mode", fields_of(Mode), "mode.{} = ..."),
        ("power", fields_of(Power), "power.{} = ..."),
        ("effects", fields_of(Effects), "effects.{} = ..."),
        ("profile", Stats._fields, "profile.{} = ..."),
    ):
        if holder in known and name in inside:
            return f"Write {example.format(name)}"
    return suggestion(name, known)


def _amount(limit: amounts.Rolled, value: Any, place: Place) -> str | None:
    text = "".join(str(value).removesuffix(".0").split()).upper().replace("X", "x")
    try:
        plus, dice, sides, times = amounts.parse(text)
    except Refusal:
        return None
    if "D" in text and not (dice and times and 2 <= sides <= 20):
        place.fault("Roll 1 to 9 dice, of 2 to 20 sides.")
        return text
    return text if limit.least <= plus + dice * times <= plus + dice * sides * times <= limit.most else None


def _reference(section: str, value: str, place: Place) -> str:
    typed, keys, special = word(value), place.keys[section], OTHER_WORDS.get(place.name, ())
    if typed in special:
        return typed
    if typed not in keys:
        hint = suggestion(typed, dict.fromkeys([*keys.values(), *special]))
        place.fault(f'There is no "{tidy(value[:40])}" among the {section}. {hint}')
    return keys.get(typed, "")
