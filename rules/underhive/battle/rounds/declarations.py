"""What the journal keeps of a freeform battle's deeds, so that the GM can have an attack played again."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from rules.dice import Roll
from rules.play import Event
from rules.state import Record
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.deed_base import Aimed, Deed
from rules.underhive.catalogue import Game

D = TypeVar("D", bound=Deed)

# What the GM can correct of an attack. Only a power has a `shadow`.
CORRECTABLE = ("range", "cover", "ally_near", "shadow")


class Declared(Event):
    """An attack as it was made, or another deed of a player's that set off `automatic` attacks."""

    deed: Deed
    automatic: bool = False


class Resumed(Event):
    """A shot from overwatch is over, and the dice that follow belong to whatever it interrupted."""


class Retake(Record):
    """An attack that is yet to be made again, with its dice. It lasts only as long as a replay."""

    attack: Aimed
    rolls: tuple[Roll, ...]

    @property
    def parent(self) -> int:
        return self.attack.fighter


def declare(actor: Actor, deed: D, *, automatic: bool = False) -> D:
    """Give the deed to carry out. In a replay, an attack has its own dice and what the GM has stated."""
    game = actor.game
    if actor.mapped or not isinstance(deed, Aimed):
        return deed
    retake = next((each for each in game.under(Retake, actor.id) if each.attack.tag == deed.tag), None)
    game.dice.keep(retake.rolls if retake else ())
    if retake:
        game.drop(retake)
        if (before := retake.attack).target == deed.target:
            deed = replace(
                deed, **{name: getattr(before, name) for name in CORRECTABLE if hasattr(before, name)}
            )
    game.tell(Declared(deed, automatic))
    return deed


@contextmanager
def interrupting(actor: Actor, shot: Aimed) -> Iterator[Aimed]:
    """Declare an attack that is made in the middle of someone else's deed, on dice of its own."""
    with actor.game.dice.interlude():
        yield declare(actor, shot, automatic=True)
    if not actor.mapped:
        actor.game.tell(Resumed())


def note_cause(game: Game, deed: Deed, *, since: int) -> None:
    """Keep a deed that is no attack, if attacks followed it. It may be a secret, so only the GM has it."""
    if not isinstance(deed, Aimed) and any(isinstance(told.event, Declared) for told in game.told[since:]):
        with game.privately():
            game.tell(Declared(deed))
