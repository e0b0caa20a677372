"""Finding the fields that hold ids, from what play stores in them. Ids are made to look like nothing else."""

from dataclasses import fields

from rules.play import Event
from rules.references import RecordRef, walk
from rules.state import State
from rules.value import Value

FIRST_ID = 91_000


def make_ids_stand_out(monkeypatch):
    new_id = State.new_id

    def from_first(state):
        state.next_id = max(state.next_id, FIRST_ID)
        return new_id(state)

    monkeypatch.setattr(State, "new_id", from_first)


def numbers(value, path=()):
    """Yield each whole number in a value with its path, whatever the types say. Events are only history."""
    match value:
        case Value() if not isinstance(value, Event):
            for field in fields(value):
                yield from numbers(getattr(value, field.name), (*path, field.name))
        case dict():
            for key, each in value.items():
                yield from numbers(key, path)
                yield from numbers(each, (*path, key))
        case tuple():
            for at, each in enumerate(value):
                yield from numbers(each, (*path, at))
        case int():
            yield path, value


def undeclared(done, before):
    """Name the fields in which an action has stored an id, and whose type doesn't say so."""
    found = set()
    for record in (each for each in done.everything() if each != before.find(type(each), each.id)):
        declared = {(part.path, part.value) for part in walk(record) if isinstance(part.mark, RecordRef)}
        for path, number in set(numbers(record)) - declared:
            if FIRST_ID <= number < done.next_id and path[-1] != "id":
                found.add((type(record).__name__, *(step for step in path if isinstance(step, str))))
    return found
