"""The secrets behind a campaign's dice.

A secret's hash is posted before it is used, and the secret itself once it is retired. Hidden dice
have a secret of their own, which is kept until the campaign ends.
"""

import secrets
from dataclasses import replace
from typing import Any

from rules.dice.thrown import commitment
from rules.play import Event, Play
from rules.references import SafeText
from rules.state import Record, State


class Seal(Record, tag="Seal"):
    table = "seals"
    undoable = False

    # Empty when the secret stayed behind on the server that the campaign was exported from.
    secret: SafeText
    hidden: bool
    retired: bool = False
    opened: bool = False

    def __repr__(self) -> str:
        return f"Seal(id={self.id})"


class Sealed(Event, tag="Sealed"):
    seal: int
    hidden: bool
    digest: str


class Unsealed(Event, tag="Unsealed"):
    seal: int
    hidden: bool
    secret: str


def live(state: State, *, hidden: bool) -> Seal | None:
    return next((seal for seal in state.all(Seal) if seal.hidden == hidden and not seal.retired), None)


def start(play: Play[Any], *, hidden: bool) -> None:
    """Commit to a new secret, which the dice use from the next entry on."""
    secret = secrets.token_bytes(32)
    seal = play.put(Seal(play.new_id(), secret.hex(), hidden))
    play.emit(Sealed(seal.id, hidden, commitment(secret)))


def retire(play: Play[Any], *, hidden: bool) -> None:
    """Open every secret of this kind that is still closed."""
    for seal in list(play.all(Seal)):
        if seal.hidden == hidden and seal.secret and not seal.opened:
            play.put(replace(seal, retired=True, opened=True))
            play.emit(Unsealed(seal.id, hidden, seal.secret))


def start_afresh(play: Play[Any]) -> None:
    """Replace both secrets, after a restore or an import. The old hidden one stays closed until the end."""
    retire(play, hidden=False)
    for seal in list(play.all(Seal)):
        play.put(replace(seal, retired=True))
    start(play, hidden=False)
    start(play, hidden=True)
