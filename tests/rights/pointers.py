"""Finding the fields that hold ids, from what play stores in them. Ids are made to look like nothing else."""

from bot.features.journal.dependents import contents
from rules.audience import Member
from rules.state import State

FIRST_ID = 91_000


def make_ids_stand_out(monkeypatch):
    new_id = State.new_id

    def from_first(state):
        state.next_id = max(state.next_id, FIRST_ID)
        return new_id(state)

    monkeypatch.setattr(State, "new_id", from_first)


def reaching_out(done, before):
    """Name the fields that an action has pointed into a history which it left alone.

    Members don't count, since an undo never unmakes one, and nor does the `id` of an old copy.
    """
    pairs = [(before.find(type(each), each.id), each) for each in done.everything() if each.undoable]
    changes = [(old, new) for old, new in pairs if old != new]
    touched = {each.scope for pair in changes for each in pair if each}
    elsewhere = {each.id for _, each in pairs if each.scope not in touched and not isinstance(each, Member)}
    elsewhere -= {new.id for _, new in changes}
    return {
        (type(new).__name__, field)
        for old, new in changes
        for field, number in set(contents(new)) - set(contents(old))
        if number in elsewhere and field != "id"
    }
