"""Laying a map, and giving each gang its station, its settlement and its five territories."""

from dataclasses import replace
from itertools import groupby

from rules import choices
from rules.errors import Refusal
from rules.play import DAY, Event
from rules.underhive import territory
from rules.underhive.catalogue import Game
from rules.underhive.gangs import STARTING_TERRITORIES
from rules.underhive.records import ForTheBoss, Gang, Territory
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.hexes import Hex, Sector
from rules.underhive.sector.land import exile, gang_positions
from rules.underhive.sector.maps.layouts import Layout

# As many as four lists can show.
MOST_OPTIONS = 100


class MapLaid(Event, tag="MapLaid"):
    stations: int


class RolledForStations(Event, tag="RolledForStations"):
    """Each gang with its D6, the first to choose first."""

    rolls: tuple[tuple[int, int], ...]


class Settled(Event, tag="Settled"):
    gang: int
    spot: str


class LandPlaced(Event, tag="LandPlaced"):
    spot: str
    land: str
    home: bool = False


SetupEvent = MapLaid | RolledForStations | Settled | LandPlaced


def lay(game: Game, layout: Layout) -> None:
    """Lay the map. It can be laid again until the gangs start to choose their stations."""
    if old := hexes.sector_of(game):
        if old.stage != "laid" or game.all(hexes.GangMapState):
            raise Refusal(
                "Gangs are on the map already, so it can't be replaced. Change it with /sector hex."
            )
        game.drop(old, *game.all(Hex))
    game.put(Sector(game.new_id(), layout.columns, layout.rows, layout.lines))
    for spot in grid.block(0, 0, layout.columns, layout.rows):
        game.put(hex_of(layout, game.new_id(), spot))
    game.emit(MapLaid(len(gang_positions.vacant_stations(game))))


def hex_of(layout: Layout, id: int, spot: str) -> Hex:
    town, land = layout.towns.get(spot), layout.landmarks.get(spot, "")
    ground = "town" if town else layout.grounds.get(spot, "blank")
    return Hex(id, spot, ground, town, land, landmark=bool(land), river=layout.rivers.get(spot, ""))


def newcomers(game: Game) -> list[Gang]:
    return [it for it in game.all(Gang) if it.boss is not None and not hexes.map_state_of(game, it.id)]


def start(game: Game) -> None:
    """Roll for the order of choosing, and ask the first gang."""
    if hexes.require_sector(game).stage != "laid":
        raise Refusal("The gangs have rolled for their stations already.")
    if not newcomers(game):
        raise Refusal("There are no gangs to place. Players make theirs with /gang create.")
    # Undoing the founding of a gang would leave it in the queue.
    game.bar_undo()
    _roll_for_order(game)
    _ask_next(game)


def _roll_for_order(game: Game) -> None:
    """Roll for the order of choosing stations: the highest first, and those who are level roll off."""
    rolls = {gang.id: [game.dice.die("Order")] for gang in newcomers(game)}
    while True:
        queue = sorted(rolls, key=rolls.__getitem__, reverse=True)
        levels = (list(level) for _, level in groupby(queue, rolls.__getitem__))
        if not (tied := [gang for level in levels if len(level) > 1 for gang in level]):
            break
        for gang in tied:
            rolls[gang].append(game.dice.die("Roll-off"))
    game.put(replace(hexes.require_sector(game), stage="choosing", queue=tuple(queue)))
    if queue:
        game.emit(RolledForStations(tuple((gang, rolls[gang][0]) for gang in queue)))


def _ask_next(game: Game) -> None:
    sector = hexes.require_sector(game)
    if not sector.queue:
        return
    gang, stations = game.get(Gang, sector.queue[0]), gang_positions.vacant_stations(game)
    if len(stations) < 2:
        _settle_next(game, None)
        _ask_next(game)
        return
    default = gang_positions.most_isolated(game, stations)
    spots = [each.spot for each in (default, *stations)]
    offered = sorted(list(dict.fromkeys(spots))[:MOST_OPTIONS], key=grid.place)
    options = [choices.Option(spot, spot) for spot in offered]
    choices.ask(game, sector, PickStation(gang.id), options, owner=gang.boss, default=default.spot, wait=DAY)


class PickStation(ForTheBoss, tag="PickStation"):
    def settle(self, play: Game, answer: str) -> None:
        _settle_next(play, answer)
        _ask_next(play)


def _settle_next(game: Game, spot: str | None) -> None:
    """Settle the next gang at the station that it chose or, if that is not vacant, at the most isolated."""
    sector, stations = hexes.require_sector(game), gang_positions.vacant_stations(game)
    game.put(replace(sector, queue=sector.queue[1:]))
    if not stations:
        exile.arrive_late(game, sector.queue[0])
        return
    chosen = next((each for each in stations if each.spot == spot), None)
    settle(game, game.get(Gang, sector.queue[0]), chosen or gang_positions.most_isolated(game, stations))


def settle(game: Game, gang: Gang, station: Hex) -> None:
    """Grant a gang its station, settlement and territories. Any that it had already count as its rolls."""
    gang_positions.take_station(game, gang.id, station)
    game.emit(Settled(gang.id, station.spot))
    brought = _bring(game, gang)
    settlement = next(land.key for land in game.catalogue.lands.values() if land.recruits)
    with game.privately(gang.id):
        _place(game, gang, station, settlement, home=True)
        for _ in range(STARTING_TERRITORIES):
            _place(game, gang, station, brought.pop(0) if brought else territory.roll_land(game).key)


def _place(game: Game, gang: Gang, station: Hex, land: str, *, home: bool = False) -> None:
    """Place a territory round a station by a D6, or the next free hex clockwise, or else off the map."""
    ring, first = hexes.neighbours(game, station.spot), game.dice.die("Hex") - 1
    free = (each for each in ring[first:] + ring[:first] if each.claimable and each.owner is None)
    if there := next(free, None):
        game.put(replace(there, land=land, landmark=False, owner=gang.id, home=home, scouted_by=(gang.id,)))
        game.emit(LandPlaced(there.spot, land, home))
    else:
        territory.gain(game, gang.id, land)


def _bring(game: Game, gang: Gang) -> list[str]:
    lands = game.under(Territory, gang.id)[:STARTING_TERRITORIES]
    unpicked = choices.pending(game, gang, territory.PickLand)[: STARTING_TERRITORIES - len(lands)]
    game.drop(*lands)
    for choice in unpicked:
        choices.withdraw(game, choice)
    guides = next(land.key for land in game.catalogue.lands.values() if land.pick_any)
    return [each.kind for each in lands] + [guides] * len(unpicked)


def welcome(game: Game) -> None:
    """Queue each new gang for a station or, once play has begun, give it a bare one.

    A force that has been handed to a player is a new gang too.
    """
    for map_state in list(game.all(hexes.GangMapState)):
        if map_state.force and not hexes.is_npc(game, map_state.gang):
            game.drop(map_state)
    sector = hexes.sector_of(game)
    if sector and sector.stage == "in play":
        for gang in newcomers(game):
            exile.arrive_late(game, gang.id)
    elif sector and sector.stage == "choosing":
        new = [gang.id for gang in newcomers(game) if gang.id not in sector.queue]
        game.put(replace(sector, queue=(*sector.queue, *new)))
        if not sector.queue:
            _ask_next(game)


def begin_play(game: Game) -> None:
    """Put the map in play, settling by default each gang that has yet to choose a station."""
    sector = hexes.sector_of(game)
    if sector and sector.stage != "in play":
        if sector.stage == "laid":
            _roll_for_order(game)
        choices.withdraw_all(game, sector)
        while (sector := hexes.require_sector(game)).queue:
            _settle_next(game, None)
        game.put(replace(sector, stage="in play"))
    welcome(game)
