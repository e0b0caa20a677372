"""What a field of the catalogue takes, read from its type."""

from typing import Annotated, Any, Literal, get_args, get_origin

from rules.references import EntryRef
from rules.underhive.amounts import Rolled
from rules.underhive.catalogue import Kind
from rules.underhive.effects import Stats
from rules.underhive.injuries import FATES

# The words that these fields may hold in place of a key.
OTHER_WORDS = {"uses": sorted(get_args(Kind)), "result": sorted(FATES)}


def unwrap(hint: Any) -> tuple[Any, Any]:
    """Split a field's type from its constraint."""
    if type(None) in get_args(hint):
        hint = get_args(hint)[0]
    return get_args(hint)[:2] if get_origin(hint) is Annotated else (hint, None)


def takes(hint: Any, name: str) -> str:
    """Say what a field takes, for both the list of fields and a refusal."""
    kind, limit = unwrap(hint)
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Stats:
        span = "-3 to 3" if name == "bonus" else "0 to 10 (move, 20)"
        return f"{span} for each of {', '.join(Stats._fields)}: by name, or as a list of nine"
    if origin is Literal:
        return f"one of: {', '.join(filter(None, inner))}"
    if origin is dict:
        return f"a table that has, for each of {', '.join(get_args(inner[0]))}, {takes(inner[1], name)}"
    if origin is tuple and len(set(inner) - {...}) > 1:
        return f"a pair: {', then '.join(takes(each, name) for each in inner)}"
    if origin is tuple:
        return (
            f"a list of {f'up to {limit.max_length}' if limit else len(inner)}, each {takes(inner[0], name)}"
        )
    if kind in (int, float):
        return f"a {'whole ' if kind is int else ''}number from {limit.ge} to {limit.le}"
    if isinstance(limit, Rolled):
        return (
            f'a number or dice, such as "D6+1" or "2D6x10", that can only come to {limit.least}-{limit.most}'
        )
    if isinstance(limit, EntryRef):
        return " / ".join([f"one of the {limit.section}", *OTHER_WORDS.get(name, ())])
    if kind is str:
        return f"text of up to {limit.max_length} characters, in quotes"
    return "true or false" if kind is bool else "a table"
