"""How often the same battle would have stopped, had each player rolled her own dice in strict order."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rules.dice import Roll
from rules.play import RecordedEvent
from rules.underhive.battle.state import events
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter

# The dice that the victim of an attack throws. The attacker throws the rest.
VICTIMS = {"Pinning", "Cover", "Dodge", "Ward", "Armour", "Spots the dot", "Blindsnake"}


def waits_by_hand(game: Game, story: Iterable[RecordedEvent]) -> int:
    """Count each time that play passes to a different player. A run by one player is one wait."""
    players = (game.get(Fighter, id).player for recorded in story for id in _needed(recorded))
    return sum(1 for _ in groupby(players))


def _needed(recorded: RecordedEvent) -> Iterator[int]:
    """Yield the fighter whose player is needed, for a turn or for each roll."""
    event = recorded.event
    if isinstance(event, events.Automatic):
        yield event.fighter
    for roll in recorded.rolls:
        if (owner := _owner(recorded, roll)) is not None:
            yield owner


def _owner(recorded: RecordedEvent, roll: Roll) -> int | None:
    match event := recorded.event:
        case events.Struck():
            return event.victim if roll.label in VICTIMS or event.attacker is None else event.attacker
        case events.Fought():
            if roll.label.startswith(("Attack", "Defence")):
                return event.attacker if roll.label.startswith("Attack") else event.defender
            return event.loser if roll.label in VICTIMS or roll.label == "Step Aside" else event.winner
        case events.Deployed() | events.Staged():
            return None
    named = (getattr(event, role, None) for role in ("fighter", "attacker", "psyker"))
    return next(filter(None, named), None)
