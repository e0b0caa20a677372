"""The GM's last word: setting any fact about a fighter or a gang, on the record."""

from dataclasses import replace
from typing import Any

from rules.errors import Refusal
from rules.play import Event
from rules.state import Record
from rules.underhive.catalogue import Game


class Ruled(Event):
    """`fact` and `value` are the game's own words. A reason or a new name is in the told words."""

    subject: int
    fact: str
    value: str


def rule(game: Game, record: Record, fact: str, value: object, reason: str, **changes: Any) -> None:
    changed = replace(record, **changes)
    if changed == record:
        raise Refusal("That is how things stand already, so nothing changed.")
    game.put(changed)
    game.tell(Ruled(record.id, fact, str(value)), words=reason)
