"""Arriving late, losing everything, and life as an Outlaw."""

from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.underhive import gangs, territory, trading
from rules.underhive.amounts import parse
from rules.underhive.catalogue import Game
from rules.underhive.profiles import rating
from rules.underhive.records import Gang, roster
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.hexes import GangMapState, Hex
from rules.underhive.sector.land import gang_positions, scouting
from rules.underhive.sector.records import orders_of

PARDON_PERCENT = 10


class Restarted(Event, tag="Restarted"):
    """A gang takes a bare station: a late arrival, or one that `withdrew` there."""

    gang: int
    spot: str
    withdrew: bool


class Fled(Event, tag="Fled"):
    gang: int


class Outlawed(Event, tag="Outlawed"):
    gang: int
    spot: str
    banished: bool


class Pardoned(Event, tag="Pardoned"):
    gang: int
    price: int


ExileEvent = Restarted | Fled | Outlawed | Pardoned


def arrive_late(game: Game, gang: int) -> None:
    if stations := gang_positions.vacant_stations(game):
        gang_positions.take_station(game, gang, station := gang_positions.most_isolated(game, stations))
        game.emit(Restarted(gang, station.spot, withdrew=False))
    else:
        _become_outlaw(game, gang)


def return_to_sector(game: Game, gang: Gang) -> None:
    if not hexes.has_fled(game, gang.id):
        raise Refusal(f"{gang.name} has not left the sector.")
    arrive_late(game, gang.id)


def after_losses(game: Game, *owners: int | None) -> None:
    """Rebase or exile each gang that has lost a hex. None stands for a hex that had no owner."""
    for gang in dict.fromkeys(filter(None, owners)):
        _after_loss(game, gang)


def _after_loss(game: Game, gang: int) -> None:
    """Exile a gang with no territory left, or move a lost base to its nearest station, or else any hex."""
    map_state, held = hexes.map_state_of(game, gang), game.under(Hex, gang)
    assert map_state
    if not hexes.territories(game, gang):
        _lose_everything(game, map_state)
    elif all(each.spot != map_state.base for each in held):
        stations = [each for each in held if each.ground == "station"]
        base = grid.nearest(map_state.base, (each.spot for each in stations or held))
        game.put(replace(map_state, base=base or map_state.base))


def _lose_everything(game: Game, map_state: GangMapState) -> None:
    gang, orders = map_state.gang, orders_of(game, map_state.gang)
    station = grid.nearest(map_state.base, (each.spot for each in gang_positions.vacant_stations(game)))
    gang_positions.dispossess(game, gang)
    if (orders and orders.absence) or not roster(game, gang) or hexes.is_npc(game, gang):
        game.put(replace(map_state, status="fled", guests=()))
        game.emit(Fled(gang))
        for captive in gangs.captives_of(game, gang):
            gangs.release(game, captive)
    elif station and map_state.status != "outlaw":
        gang_positions.take_station(game, gang, hexes.hex_at(game, station))
        game.emit(Restarted(gang, station, withdrew=True))
    else:
        _become_outlaw(game, gang)


def _become_outlaw(game: Game, gang: int) -> None:
    """Outlaw a gang, with a random free hex for its camp. With none free, it lurks on neutral ground."""
    unowned, crowd = [each for each in game.under(Hex, None) if not each.hazard], hexes.crowd(game)
    free = [each for each in unowned if each.claimable and not each.landmark and each.spot not in crowd]
    places = free or [each for each in unowned if each.ground in hexes.NEUTRAL] or list(game.all(Hex))
    camp = places[game.dice.die("Camp", sides=len(places)) - 1]
    game.put(replace(gang_positions.establish(game, gang, camp.spot), status="outlaw"))
    game.emit(Outlawed(gang, camp.spot, banished=False))
    if free:
        game.put(replace(scouting.reveal(game, gang, camp), owner=gang, claim=None))


def banish(game: Game, gang: Gang) -> None:
    """A gang that is outlawed for its crimes keeps only its richest territory."""
    map_state, lands = hexes.map_state_of(game, gang.id), hexes.territories(game, gang.id)
    if map_state is None or map_state.status != "lawful" or map_state.force:
        raise Refusal(f"{gang.name} is not a lawful gang on the map, so it can't be outlawed.")
    camp = max(lands, key=lambda each: parse(territory.land_at(game, each).income).average, default=None)
    gang_positions.dispossess(game, gang.id, but=camp)
    if camp is None:
        _become_outlaw(game, gang.id)
        return
    game.put(replace(gang_positions.establish(game, gang.id, camp.spot), status="outlaw"))
    game.emit(Outlawed(gang.id, camp.spot, banished=True))


def pardon_price(game: Game, gang: Gang) -> int:
    return rating(game, gang) * PARDON_PERCENT // 100


def pardon(game: Game, gang: Gang, *, free: bool = False) -> None:
    """Pardon an outlawed gang, which pays unless it is `free`, and keeps its camp."""
    map_state, price = hexes.map_state_of(game, gang.id), 0 if free else pardon_price(game, gang)
    if map_state is None or map_state.status != "outlaw":
        raise Refusal(f"{gang.name} is not outlawed.")
    trading.require_credits(gang, price, "A pardon")
    trading.pay(game, gang, -price)
    game.put(replace(map_state, status="lawful", sanctions=0))
    game.emit(Pardoned(gang.id, price))
