"""Each text that a record can hold is declared personal, safe or a reference."""

from dataclasses import fields, is_dataclass
from typing import Annotated, get_args, get_origin, get_type_hints

from bot.store.posts import Upload
from rules.play import Event
from rules.references import EntryRef, Prose, RecordRef, Use
from rules.state import Record
from rules.value import Value
from tests.fixtures import shapes


def says_whose(mark):
    return isinstance(mark, RecordRef | EntryRef) or mark in (Use.PROSE, Use.NOTES, Use.SAFE)


def undeclared_text(hint, where, seen):
    """An event's prose is kept apart, in the table of words, and an upload is part of a post."""
    if hint is str:
        yield where
    elif isinstance(hint, type) and is_dataclass(hint):
        if hint not in seen and not issubclass(hint, Event | Upload):
            seen.add(hint)
            hints = get_type_hints(hint, include_extras=True)
            for name in (each.name for each in fields(hint) if each.init):
                yield from undeclared_text(hints[name], f"{hint.__name__}.{name}", seen)
            for kind in hint.__subclasses__():
                if not kind.__module__.startswith("tests."):
                    yield from undeclared_text(kind, where, seen)
    elif not (get_origin(hint) is Annotated and any(map(says_whose, hint.__metadata__))):
        for each in get_args(hint):
            yield from undeclared_text(each, where, seen)


def test_all_stored_text_is_declared_personal_or_safe():
    seen = set()
    assert [where for kind in shapes.ours(Record) for where in undeclared_text(kind, "", seen)] == []


def test_undeclared_text_is_noticed_at_any_depth():
    class Diary(Value):
        title: Prose
        pages: dict[int, tuple[str, ...]] | None

    assert list(undeclared_text(Diary, "", set())) == ["Diary.pages"]
