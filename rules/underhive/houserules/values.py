"""Reading one value of a GM's file, by the type and the limits of its field."""

import re
from collections.abc import Collection, Mapping
from dataclasses import MISSING, dataclass, field, is_dataclass, replace
from functools import lru_cache
from typing import Any, Literal, get_args, get_origin

from rapidfuzz import process
from rapidfuzz.fuzz import ratio

from rules.errors import Refusal
from rules.names import fold, tidy
from rules.underhive import amounts
from rules.underhive.catalogue import Mode, Power
from rules.underhive.effects import Effects, Stats
from rules.underhive.houserules import limits
from rules.underhive.houserules.shapes import Plain, fields_of

_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}
_NUMBER = re.compile(r"[+-]?[0-9]{1,6}(\.[0-9]{1,2})?")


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


def read(kind: Any, value: Any, place: Place) -> Any:
    """Return a value as the catalogue would spell it. After a fault, what is given doesn't matter."""
    origin, inner = get_origin(kind), get_args(kind)
    if type(None) in inner:
        return None if value in ("", None) else read(inner[0], value, place)
    if kind is Stats:
        return _stats(value, place)
    if origin is Literal:
        return _one_of(inner, value, place)
    if origin is tuple:
        return _list(inner, value, place)
    if origin is dict:
        named = table(value, get_args(inner[0]), place)
        return {key: read(inner[1], each, place.at(key)) for key, each in named.items()}
    if kind is bool:
        return _flag(value, place)
    if kind in (int, float):
        return _number(kind, value, place)
    return _string(value, place) if kind is str else record(kind, value, place)


def _flag(value: Any, place: Place) -> Any:
    answer = _YES_OR_NO.get(fold(value[:20])) if isinstance(value, str) else value
    return answer if isinstance(answer, bool) else place.fault("This has to be true or false.")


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


def require_complete(kind: Any, data: Any, place: Place) -> None:
    """Check that nothing without a default is missing, once the file is laid over what was there."""
    inner = get_args(kind)
    if isinstance(data, list) and inner:
        for at, each in enumerate(data, start=1):
            require_complete(inner[0], each, place.at(at))
    elif isinstance(data, dict) and type(None) in inner:
        require_complete(inner[0], data, place)
    elif isinstance(data, dict) and isinstance(kind, type) and is_dataclass(kind):
        for name, each in fields_of(kind).items():
            if name in data:
                require_complete(each.type, data[name], place.at(name))
            elif each.default is MISSING:
                place.at(name).fault("This is missing.")


def _stats(value: Any, place: Place) -> Plain:
    if isinstance(value, list):
        if len(value) != len(Stats._fields):
            place.fault("This needs nine numbers: M, WS, BS, S, T, W, I, A and Ld.")
        value = dict(zip(Stats._fields, value, strict=False))
    return {
        stat: _number(
            int, each, place.at(stat) if place.name == "bonus" else place.at(stat, owner=Stats, name=stat)
        )
        for stat, each in table(value, Stats._fields, place).items()
    }


def _one_of(options: tuple[str, ...], value: Any, place: Place) -> str:
    if not isinstance(value, str) or word(value) not in options:
        place.fault(f"This has to be one of: {', '.join(filter(None, options))}.")
        return ""
    return word(value)


def _list(inner: tuple[Any, ...], value: Any, place: Place) -> list[Any]:
    given = value if isinstance(value, list) else [value]
    most = limits.limit(limits.LISTS, place.owner, place.name, limits.ANY_LIST)
    fixed = inner[-1] is not ...
    fits = len(given) == len(inner) if fixed else len(given) <= most
    if not fits:
        wanted = f"exactly {len(inner)}" if fixed else f"at most {most}"
        place.fault(f"This list has to have {wanted} values, and it has {len(given)}.")
        return []
    # A mastery is a category, and then the skill that it brings.
    names = ("categories", "skills") if fixed and place.name == "mastery" else (place.name,) * len(given)
    return [
        read(inner[0], each, place.at(at + 1, name=names[at]))
        if each != ""
        else place.at(at + 1).fault("This is empty.")
        for at, each in enumerate(given)
    ]


def _number(kind: type, value: Any, place: Place) -> Any:
    low, high = limits.limit(limits.NUMBERS, place.owner, place.name, limits.ANY_NUMBER)
    if isinstance(value, str) and _NUMBER.fullmatch(value.strip()):
        value = float(value)
    if type(value) in (int, float) and low <= value <= high and kind(value) == value:
        return kind(value)
    return place.fault(f"This has to be a {'whole ' if kind is int else ''}number from {low} to {high}.")


def _string(value: Any, place: Place) -> Any:
    if place.name in limits.AMOUNTS:
        return _amount(value, place)
    if not isinstance(value, str):
        return place.fault("This has to be text, in quotes.")
    if place.name in limits.REFERENCES:
        return _reference(value, place)
    text, longest = tidy(value), limits.limit(limits.TEXTS, place.owner, place.name, 0)
    if len(text) > longest:
        place.fault(f"This can have up to {longest} characters, and it has {len(text)}.")
    elif place.name == "name" and place.owner is not Mode and not any(map(str.isalnum, fold(text))):
        place.fault("A name needs at least one letter or digit.")
    return text


def _amount(value: Any, place: Place) -> Any:
    low, high = limits.AMOUNTS[place.name]
    if type(value) in (int, float) and low <= value <= high and value == int(value):
        return str(int(value))
    if value == "" and place.name in limits.OPTIONAL:
        return value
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


def _reference(value: str, place: Place) -> str:
    section, typed = limits.REFERENCES[place.name], word(value)
    keys, special = place.keys[section], limits.OR_RESERVED.get(place.name, set())
    if typed in special or (value == "" and fields_of(place.owner)[place.name].default == ""):
        return typed
    if typed not in keys:
        hint = suggestion(typed, [*dict.fromkeys(keys.values()), *sorted(special)])
        place.fault(f'There is no "{tidy(value[:40])}" among the {section}. {hint}')
    return keys.get(typed, "")
