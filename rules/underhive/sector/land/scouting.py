"""Finding out what is in a hex. It is rolled once and for all, and only the finder is told."""

from dataclasses import replace

from rules.play import Event
from rules.underhive import territory
from rules.underhive.catalogue import Game
from rules.underhive.sector.hexes import Hex


class Scouted(Event, tag="Scouted"):
    gang: int
    spot: str
    land: str


def reveal(game: Game, gang: int, there: Hex) -> Hex:
    if there.ground != "blank" or there.landmark or gang in there.scouted_by:
        return there
    with game.privately(gang):
        land = there.land or territory.roll_land(game).key
        game.emit(Scouted(gang, there.spot, land))
    return game.put(replace(there, land=land, scouted_by=(*there.scouted_by, gang)))
