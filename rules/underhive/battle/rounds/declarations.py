"""What the journal keeps of a freeform battle's deeds, so that the GM can have an attack played again."""

from dataclasses import replace

from rules.dice import Roll
from rules.play import Event
from rules.state import Record
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.deeds import Aimed, Deed
from rules.underhive.catalogue import Game


class Declared(Event):
    """An attack as it was made, or another deed of a player's that set off `automatic` attacks."""

    deed: Deed
    automatic: bool = False


class Retake(Record):
    """An attack that is yet to be made again, with its dice. It lasts only as long as a replay."""

    attack: Aimed
    rolls: tuple[Roll, ...]

    @property
    def parent(self) -> int:
        return self.attack.fighter


def declare(actor: Actor, deed: Deed, *, automatic: bool = False) -> Deed:
    """Give the deed to carry out. In a replay, an attack has its own dice and what the GM has stated."""
    game = actor.game
    if actor.mapped or not isinstance(deed, Aimed):
        return deed
    retake = next(iter(game.under(Retake, actor.id)), None)
    game.dice.keep(retake.rolls if retake else ())
    if retake:
        game.drop(retake)
        if (before := retake.attack).target == deed.target:
            deed = replace(deed, range=before.range, cover=before.cover, ally_near=before.ally_near)
    game.tell(Declared(deed, automatic))
    return deed


def note_cause(game: Game, deed: Deed, *, since: int) -> None:
    """Keep a deed that is no attack, if attacks followed it. It may be a secret, so only the GM has it."""
    if not isinstance(deed, Aimed) and any(isinstance(told.event, Declared) for told in game.told[since:]):
        with game.privately():
            game.tell(Declared(deed))
