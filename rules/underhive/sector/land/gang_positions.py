"""Putting a gang on the map, moving its fighters about, and taking land from it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from rules.play import Event
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, roster
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.hexes import GangMapState, Hex

# How many colours the map is drawn with.
HUES = 8


class FellBack(Event, tag="FellBack"):
    gang: int
    fighters: tuple[int, ...]
    spot: str


def vacant_stations(game: Game) -> list[Hex]:
    return [each for each in game.under(Hex, None) if each.ground == "station"]


def most_isolated(game: Game, stations: list[Hex]) -> Hex:
    """Return the station that is farthest from every gang."""
    bases = [each.base for each in game.all(GangMapState) if each.on_map and not each.force]
    return hexes.hex_at(game, grid.farthest((each.spot for each in stations), bases))


def establish(game: Game, gang: int, base: str) -> GangMapState:
    """Put a whole gang in one hex, and give it a colour if it is new."""
    if (map_state := hexes.map_state_of(game, gang)) is None:
        map_state = GangMapState(game.new_id(), gang, base, _colour_at(game, base))
    for fighter in roster(game, gang):
        game.put(replace(fighter, at=""))
    return game.put(replace(map_state, base=base, status="lawful"))


def _colour_at(game: Game, base: str) -> int:
    """Return an unused colour. Hues repeat, so it is the one whose hue is farthest away on the map."""
    used = {each.colour: each.base for each in game.all(GangMapState) if not each.force}
    first = next(number for number in count() if number not in used)

    def room(colour: int) -> int:
        alike = (spot for other, spot in used.items() if other % HUES == colour % HUES)
        return min((grid.distance(base, spot) for spot in alike), default=0)

    return max((each for each in range(first, first - first % HUES + HUES) if each not in used), key=room)


def take_station(game: Game, gang: int, station: Hex) -> None:
    game.put(replace(station, owner=gang))
    establish(game, gang, station.spot)


def give_up(game: Game, places: Iterable[Hex]) -> None:
    for each in places:
        game.put(replace(each, owner=None, home=False, dice=0, claim=None))


def dispossess(game: Game, gang: int, but: Hex | None = None) -> None:
    """Take away a gang's land and its claims."""
    give_up(game, [each for each in game.under(Hex, gang) if each != but])
    for each in [each for each in game.all(Hex) if each.claim and each.claim.gang == gang]:
        game.put(replace(each, claim=None))


def place(game: Game, fighters: Iterable[Fighter], spot: str) -> None:
    for fighter in fighters:
        if hexes.whereabouts(game, fighter) != spot:
            game.put(replace(fighter, at=spot))


def fall_back(game: Game, gang: int, spot: str) -> None:
    """Those in a hex, captives too, leave it for the nearest other one that their gang holds."""
    map_state = hexes.map_state_of(game, gang)
    party = [each for each in roster(game, gang) if hexes.whereabouts(game, each) == spot]
    if map_state is None or not party or (retreat := _retreat_hex(game, map_state, spot)) == spot:
        return
    place(game, party, retreat)
    if free := tuple(each.id for each in party if each.status == "active"):
        game.emit(FellBack(gang, free, retreat))


def _retreat_hex(game: Game, map_state: GangMapState, spot: str) -> str:
    """Return where to fall back to: the nearest hex held or, for landless NPCs, a neighbouring one."""
    held = [each.spot for each in game.under(Hex, map_state.gang)]
    if held or not hexes.is_npc(game, map_state.gang):
        return grid.nearest(spot, (each for each in held if each != spot)) or map_state.base
    exits = [each for each in hexes.neighbours(game, spot) if not each.hazard]
    unowned = [each for each in exits if each.owner is None]
    return grid.nearest(map_state.base, (each.spot for each in unowned or exits)) or spot
