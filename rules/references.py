"""What a stored field means, declared in its type, and the one walker that reads those declarations.

Undo follows references to find the entries that build on another. An import checks that they lead
somewhere. House rules can't remove an entry that one names. Erasure blanks or drops what is personal.
"""

from collections.abc import Callable, Container, Iterator
from dataclasses import fields, replace
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from rules.value import Value


class RecordRef(Value):
    """The id of a record, or the address of a hex. With a `tag`, an import must hold such a record."""

    tag: str = ""
    may_be_blank: bool = False


class EntryRef(Value):
    """A key of a section of the catalogue. Unless it is `loose`, an import must hold that entry."""

    section: str
    may_be_blank: bool = False
    loose: bool = False


class OnImport(Value):
    """A test that an imported value must pass. Unlike a bound, it never keeps stored data from loading."""

    accepts: Callable[[Any], bool]


class Use(Enum):
    # What players call the record, and the member who plays it.
    NAME = auto()
    PLAYER = auto()
    # The whole record is personal to this member, or to whoever plays this record.
    OWNER = auto()
    # Text that goes with its author, and text that also goes with the record's player.
    PROSE = auto()
    NOTES = auto()
    # Text that stays, since it is the game's own or the other players' game rests on it.
    SAFE = auto()


def between(least: int, most: int) -> OnImport:
    return OnImport(lambda number: least <= number <= most)


def one_of(known: Container[Any]) -> OnImport:
    return OnImport(known.__contains__)


def _fits_a_label(text: str) -> bool:
    return bool(text.strip()) and len(text.splitlines()) == 1 and len(text) <= 100


Id = Annotated[int, RecordRef()]
MemberId = Annotated[int, RecordRef("Member")]
Player = Annotated[Id, Use.PLAYER]
Owner = Annotated[Id, Use.OWNER]
Prose = Annotated[str, Use.PROSE]
Notes = Annotated[str, Use.NOTES]
SafeText = Annotated[str, Use.SAFE]
Title = Annotated[SafeText, Use.NAME]
Name = Annotated[Title, OnImport(_fits_a_label)]
# A number on a sheet. The limit is far above any that play gives.
Score = Annotated[int, between(0, 1000)]

Path = tuple[Any, ...]
Uses = tuple[Use, ...]
_MARKS = (RecordRef, EntryRef, OnImport, Use)


class Part(NamedTuple):
    """A `Value`, with no mark, or a number or text in the `Value` called `holder`, with one of its marks."""

    value: Any
    mark: RecordRef | EntryRef | OnImport | Use | None
    holder: Any
    path: Path


class _Layout(NamedTuple):
    """Where the marks are in a type: on a value of the type `plain`, or on the items of a tuple or dict."""

    plain: Any = NoneType
    marks: tuple[Any, ...] = ()
    items: tuple[Any, ...] = ()


def _layout(hint: Any, only: Uses) -> _Layout | None:
    """Return where the marks are in a type, or None if it holds nothing to walk."""
    origin, inner = get_origin(hint), [each for each in get_args(hint) if each is not ...]
    if origin is Annotated:
        marks = tuple(each for each in inner[1:] if (each in only if only else isinstance(each, _MARKS)))
        inside = _layout(inner[0], only)
        if not marks:
            return inside
        return (inside or _Layout())._replace(plain=get_origin(inner[0]) or inner[0], marks=marks)
    if origin in (Union, UnionType):
        return next(filter(None, (_layout(each, only) for each in inner)), None)
    if origin in (tuple, dict):
        items = tuple(_layout(each, only) for each in inner)
        return _Layout(items=items) if any(items) else None
    return _Layout() if isinstance(hint, type) and issubclass(hint, Value) else None


def _read_layouts(kind: Any, only: Uses) -> dict[str, _Layout]:
    hints = get_type_hints(kind, include_extras=True)
    return {each.name: layout for each in fields(kind) if (layout := _layout(hints[each.name], only))}


_layouts: Callable[[type, Uses], dict[str, _Layout]] = cache(_read_layouts)


def walk(value: Value, *, skip: tuple[type, ...] = (), only: Uses = (), path: Path = ()) -> Iterator[Part]:
    """Yield a value and every declared part of it, at any depth, except inside the kinds in `skip`.

    With `only`, fields that have none of those marks are passed over, which is several times quicker.
    """
    yield Part(value, None, value, path)
    for name, layout in _layouts(type(value), only).items():
        yield from _parts(getattr(value, name), layout, value, (*path, name), skip, only)


def _parts(
    value: Any, layout: _Layout | None, holder: Value, path: Path, skip: tuple[type, ...], only: Uses
) -> Iterator[Part]:
    if layout is None or value is None:
        return
    if isinstance(value, layout.plain):
        for mark in layout.marks:
            yield Part(value, mark, holder, path)
    if isinstance(value, Value):
        if not isinstance(value, skip):
            yield from walk(value, skip=skip, only=only, path=path)
    elif layout.items and isinstance(value, dict):
        for key, each in value.items():
            yield from _parts(key, layout.items[0], holder, path, skip, only)
            yield from _parts(each, layout.items[1], holder, (*path, key), skip, only)
    elif layout.items and isinstance(value, tuple):
        for at, each in enumerate(value):
            yield from _parts(each, layout.items[at % len(layout.items)], holder, (*path, at), skip, only)


def replace_at(value: Any, path: Path, new: Any) -> Any:
    """Return a copy of a value with the part at `path` replaced."""
    if not path:
        return new
    step, rest = path[0], path[1:]
    if isinstance(value, dict):
        return value | {step: replace_at(value[step], rest, new)}
    if isinstance(value, tuple):
        return (*value[:step], replace_at(value[step], rest, new), *value[step + 1 :])
    return replace(value, **{step: replace_at(getattr(value, step), rest, new)})


def _find_field(kind: type, use: Use) -> str | None:
    return next((name for name, layout in _layouts(kind, ()).items() if use in layout.marks), None)


_field_for: Callable[[type, Use], str | None] = cache(_find_field)


def name_of(record: Value | None) -> str:
    """Return a record's name, or "" if it has none."""
    field = None if record is None else _field_for(type(record), Use.NAME)
    return getattr(record, field) if field else ""


def player_of(record: Value) -> int | None:
    """Return the id of the member who plays a fighter, sheet or gang."""
    field = _field_for(type(record), Use.PLAYER)
    return getattr(record, field) if field else None
