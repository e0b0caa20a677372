"""What the journal keeps of a freeform battle's actions, so that the GM can have an attack played again."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from rules.dice import Roll
from rules.play import Event
from rules.state import Record
from rules.underhive.battle.combat.action_base import FighterAction, TargetedAction
from rules.underhive.battle.state.actors import Actor
from rules.underhive.catalogue import Game

D = TypeVar("D", bound=FighterAction)


class Declared(Event, tag="Declared"):
    """An attack as it was made, or another action of a player's that set off `automatic` attacks."""

    action: FighterAction
    automatic: bool = False


class Resumed(Event, tag="Resumed"):
    """A shot from overwatch is over, and the dice that follow belong to whatever it interrupted."""


class ReplayMarker(Record, tag="Retake"):
    """An attack that is yet to be made again, with its dice. It lasts only as long as a replay."""

    attack: TargetedAction
    rolls: tuple[Roll, ...]

    @property
    def parent(self) -> int:
        return self.attack.fighter


def declare(actor: Actor, action: D, *, automatic: bool = False) -> D:
    """Return the action to carry out. In a replay, an attack has its own dice and what the GM has stated."""
    game = actor.game
    if actor.mapped or not isinstance(action, TargetedAction):
        return action
    markers = (each for each in game.under(ReplayMarker, actor.id) if each.attack.tag == action.tag)
    marker = next(markers, None)
    game.dice.continue_with(marker.rolls if marker else ())
    if marker:
        game.drop(marker)
        if marker.attack.target == action.target:
            action = replace(action, **marker.attack.stated)
    game.emit(Declared(action, automatic))
    return action


@contextmanager
def interrupting(actor: Actor, shot: TargetedAction) -> Iterator[TargetedAction]:
    """Declare an attack that is made in the middle of someone else's action, on dice of its own."""
    with actor.game.dice.replaying(()):
        yield declare(actor, shot, automatic=True)
    if not actor.mapped:
        actor.game.emit(Resumed())


def note_cause(game: Game, action: FighterAction, *, since: int) -> None:
    """Record, for the GM alone, an action that is no attack but that set attacks off."""
    attacks_followed = any(isinstance(each.event, Declared) for each in game.events[since:])
    if attacks_followed and not isinstance(action, TargetedAction):
        with game.privately():
            game.emit(Declared(action))
