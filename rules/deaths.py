"""The death of a player's character, however it came about."""

from typing import Any

from rules.play import Event, Play
from rules.references import player_of


class CharacterDied(Event, tag="CharacterDied"):
    in_chronicle = True

    character: int
    player: int


def announce(play: Play[Any]) -> None:
    """Emit an event for each player's character who has died since this play began."""
    for (kind, id), old in list(play.before.items()):
        if old is None or old.life != "alive" or (new := play.find(kind, id)) is None:
            continue
        if new.life == "dead" and (player := player_of(new)):
            scene = next((each.scene for each in reversed(play.events) if each.audience is None), None)
            with play.within(scene):
                play.emit(CharacterDied(id, player))
