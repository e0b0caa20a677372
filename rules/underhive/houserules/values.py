"""Reading one value of a GM's file, by the type of its field.

This forgives loose spelling and words the faults. Pydantic holds each value to its field's constraints.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from typing import Annotated, Any, Literal, get_args, get_origin

from annotated_types import Interval, MaxLen
from pydantic import ValidationError
from rapidfuzz import process
from rapidfuzz.fuzz import ratio

from rules.errors import Refusal
from rules.names import fold, tidy
from rules.references import EntryRef
from rules.tagged import adapter
from rules.underhive import amounts
from rules.underhive.catalogue import Kind, Mode, Power
from rules.underhive.effects import HIGHEST, Effects, Modifier, Stats
from rules.underhive.houserules.shapes import Plain, fields_of
from rules.underhive.injuries import FATES

# The words that these fields may hold in place of a key.
OTHER_WORDS = {"uses": set(get_args(Kind)), "result": set(FATES)}


def unwrap(hint: Any) -> tuple[Any, Any]:
    """Split a field's type from its constraint. A list with no limit of its own may hold 12 values."""
    if type(None) in get_args(hint):
        hint = get_args(hint)[0]
    if get_origin(hint) is Annotated:
        return hint.__origin__, hint.__metadata__[0]
    return hint, MaxLen(12) if get_origin(hint) is tuple else None


def stat_type(field: str, stat: str) -> Any:
    return Modifier if field == "bonus" else Annotated[int, Interval(ge=0, le=HIGHEST.of(stat))]


@lru_cache(maxsize=4096)
def word(text: str) -> str:
    """Spell a key or a field's name as the catalogue does."""
    return re.sub(r"[ -]", "_", fold(text[:100]))


def suggestion(typed: str, known: Collection[str]) -> str:
    close = process.extractOne(typed, list(known), scorer=ratio, score_cutoff=70)
    if close:
        return f"Did you mean {close[0]}?"
    return (
        f"Choose from: {', '.join(filter(None, known))}." if len(known) <= 16 else "The download lists them."
    )


@dataclass(frozen=True)
class Place:
    """Where a value stands in the file. Faults are collected, so that one upload shows them all."""

    # For each section, the key that a key or a name stands for.
    keys: Mapping[str, Mapping[str, str]]
    faults: list[str] = field(default_factory=list)
    path: str = ""
    owner: type = object
    name: str = ""

    def at(self, step: str | int, **changes: Any) -> "Place":
        path = f"{self.path}[{step}]" if isinstance(step, int) else f"{self.path}.{tidy(step[:40])}"
        return replace(self, path=path.removeprefix("."), **changes)

    def fault(self, why: str) -> Any:
        """Note a fault, and give a stand-in for the value."""
        self.faults.append(f"{self.path}: {why}")
        return None


def read(hint: Any, value: Any, place: Place) -> Any:
    """Return a value as the catalogue would spell it. After a fault, the result doesn't matter."""
    if type(None) in get_args(hint) and value in ("", None):
        return None
    kind, limit = unwrap(hint)
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Stats:
        return _stats(value, place)
    if origin is tuple:
        return _list(inner, limit.max_length, value, place)
    if origin is dict:
        named = table(value, get_args(inner[0]), place)
        return {key: read(inner[1], each, place.at(key)) for key, each in named.items()}
    spelled = word(value) if isinstance(value, str) else None
    if origin is Literal:
        return _valid(hint, spelled, place, f"be one of: {', '.join(filter(None, inner))}")
    if kind is bool:
        return _valid(hint, value if isinstance(value, bool) else spelled, place, "be true or false")
    if kind in (int, float):
        number = "whole number" if kind is int else "number"
        # Pydantic would take true for 1.
        typed = None if isinstance(value, bool) else value
        return _valid(hint, typed, place, f"be a {number} from {limit.ge} to {limit.le}")
    return _string(hint, value, place) if kind is str else record(kind, value, place)


def _valid(hint: Any, value: Any, place: Place, rule: str) -> Any:
    try:
        return adapter(hint).validate_python(value)
    except ValidationError:
        return place.fault(f"This has to {rule}.")


def table(value: Any, known: Collection[str], place: Place) -> Plain:
    """Return a table by the proper names of its fields."""
    if not isinstance(value, dict):
        place.fault("This has to be a table, such as { name = value }.")
        return {}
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


def record(kind: type, value: Any, place: Place) -> Plain:
    known = fields_of(kind)
    return {
        name: read(known[name].type, each, place.at(name, owner=kind, name=name))
        for name, each in table(value, known, place).items()
    }


def require_complete(kind: type, data: Plain, place: Place) -> None:
    """Note each field that has no default and is still missing once the file is laid over what was there."""
    try:
        adapter(kind).validate_python(data)
    except ValidationError as error:
        for path in (each["loc"] for each in error.errors() if each["type"] == "missing"):
            if len(path) > 1 or path[0] in fields_of(kind):
                steps = (step + 1 if isinstance(step, int) else step for step in path)
                reduce(Place.at, steps, place).fault("This is missing.")


def _stats(value: Any, place: Place) -> Plain:
    if isinstance(value, list):
        if len(value) != len(Stats._fields):
            place.fault("This needs nine numbers: M, WS, BS, S, T, W, I, A and Ld.")
        value = dict(zip(Stats._fields, value, strict=False))
    named = table(value, Stats._fields, place)
    return {stat: read(stat_type(place.name, stat), each, place.at(stat)) for stat, each in named.items()}


def _list(inner: tuple[Any, ...], most: int, value: Any, place: Place) -> list[Any]:
    given = value if isinstance(value, list) else [value]
    fixed = inner[-1] is not ...
    if len(given) != len(inner) if fixed else len(given) > most:
        wanted = f"exactly {len(inner)}" if fixed else f"at most {most}"
        place.fault(f"This list has to have {wanted} values, and it has {len(given)}.")
        return []
    return [
        read(inner[at if fixed else 0], each, place.at(at + 1))
        if each != ""
        else place.at(at + 1).fault("This is empty.")
        for at, each in enumerate(given)
    ]


def _string(hint: Any, value: Any, place: Place) -> Any:
    _, limit = unwrap(hint)
    if value == "" and fields_of(place.owner)[place.name].default == "":
        return value
    if isinstance(limit, amounts.Rolled):
        return _amount(limit.least, limit.most, value, place)
    if not isinstance(value, str):
        return place.fault("This has to be text, in quotes.")
    if isinstance(limit, EntryRef):
        return _reference(limit.section, value, place)
    text = tidy(value)
    if len(text) > limit.max_length:
        place.fault(f"This can have up to {limit.max_length} characters, and it has {len(text)}.")
    elif place.name == "name" and place.owner is not Mode and not any(map(str.isalnum, fold(text))):
        place.fault("A name needs at least one letter or digit.")
    return text


def _amount(low: int, high: int, value: Any, place: Place) -> Any:
    if type(value) in (int, float) and low <= value <= high and value == int(value):
        return str(int(value))
    try:
        text = "".join(value.split()).upper().replace("X", "x") if isinstance(value, str) else ""
        plus, dice, sides, times = amounts.parse(text)
    except Refusal:
        return place.fault(f'This has to be from {low} to {high}, or dice such as "D3", "2D6x10" or "D6+1".')
    if "D" in text and not (dice and times and 2 <= sides <= 20):
        return place.fault("Roll 1 to 9 dice, of 2 to 20 sides.")
    least, most = plus + dice * times, plus + dice * sides * times
    if not low <= least <= most <= high:
        place.fault(
            f"{text} can come to {least if least < low else most}, and it has to be from {low} to {high}."
        )
    return text


def _reference(section: str, value: str, place: Place) -> str:
    typed, keys, special = word(value), place.keys[section], OTHER_WORDS.get(place.name, set())
    if typed in special:
        return typed
    if typed not in keys:
        hint = suggestion(typed, [*dict.fromkeys(keys.values()), *sorted(special)])
        place.fault(f'There is no "{tidy(value[:40])}" among the {section}. {hint}')
    return keys.get(typed, "")
