"""The names that things had before they were renamed or undone, so that the log still says who it was."""

from typing import Any

from rules.play import Play
from rules.references import Owner, SafeText, name_of, player_of
from rules.state import Record, State


class FormerName(Record, tag="FormerName"):
    """`subject` was called `was` until the journal's entry `until`, and `player_then` ran it."""

    undoable = False
    parent_field = "subject"

    subject: Owner
    was: SafeText
    until: int
    player_then: Owner | None


def keep(play: Play[Any], seq: int) -> None:
    """Keep each name that this play, which is to be the entry `seq`, has changed or removed."""
    for old, new in play.changes():
        name = name_of(old)
        if old and name and name != name_of(new) and (new or old.table != "facts"):
            play.put(FormerName(play.new_secret_id(), old.id, name, seq, player_of(old)))


def name_after(state: State, id: int, seq: int | None) -> str | None:
    """Return a thing's name just after the entry `seq`, or with None its latest."""
    former = state.under(FormerName, id)
    then = next((each.was for each in former if seq is not None and each.until > seq), None)
    return then or state.named(id) or (former[-1].was if former else None)
