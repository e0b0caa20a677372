"""Falling back, losing everything, and life as an Outlaw."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from rules.errors import Refusal
from rules.play import Event
from rules.underhive import gangs, territory, trading
from rules.underhive.amounts import parse
from rules.underhive.catalogue import Game
from rules.underhive.profiles import rating
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.hexes import Foothold, Hex
from rules.underhive.sector.land import scouting
from rules.underhive.sector.records import orders_of

PARDON_PERCENT = 10
HUES = 8


class Restarted(Event):
    """A gang takes a bare station: a late arrival, or one that `withdrew` there."""

    gang: int
    spot: str
    withdrew: bool


class Fled(Event):
    gang: int


class Outlawed(Event):
    gang: int
    spot: str
    banished: bool


class Pardoned(Event):
    gang: int
    price: int


class FellBack(Event):
    gang: int
    fighters: tuple[int, ...]
    spot: str


ExileEvent = Restarted | Fled | Outlawed | Pardoned | FellBack


def vacant_stations(game: Game) -> list[Hex]:
    return [each for each in game.under(Hex, None) if each.ground == "station"]


def roomiest(game: Game, stations: list[Hex]) -> Hex:
    """Give the station that is farthest from every gang."""
    bases = [each.base for each in game.all(Foothold) if each.on_map and not each.force]
    return max(stations, key=lambda each: min((grid.distance(each.spot, base) for base in bases), default=0))


def establish(game: Game, gang: int, base: str) -> Foothold:
    """Put a whole gang in one hex, and give it a colour if it is new."""
    foothold = hexes.foothold_of(game, gang) or Foothold(game.new_id(), gang, base, _colour_at(game, base))
    for fighter in roster(game, gang):
        game.put(replace(fighter, at=""))
    return game.put(replace(foothold, base=base, status="lawful"))


def _colour_at(game: Game, base: str) -> int:
    """Past the first few, colours repeat in a new pattern. Pick the one whose like is farthest away."""
    used = {each.colour: each.base for each in game.all(Foothold) if not each.force}
    first = next(number for number in count() if number not in used)

    def room(colour: int) -> int:
        alike = (spot for other, spot in used.items() if other % HUES == colour % HUES)
        return min((grid.distance(base, spot) for spot in alike), default=0)

    return max((each for each in range(first, first - first % HUES + HUES) if each not in used), key=room)


def take_station(game: Game, gang: int, station: Hex) -> None:
    game.put(replace(station, owner=gang))
    establish(game, gang, station.spot)


def arrive_late(game: Game, gang: int) -> None:
    if stations := vacant_stations(game):
        take_station(game, gang, station := roomiest(game, stations))
        game.tell(Restarted(gang, station.spot, withdrew=False))
    else:
        _go_to_ground(game, gang)


def return_to_sector(game: Game, gang: Gang) -> None:
    if not hexes.has_fled(game, gang.id):
        raise Refusal(f"{gang.name} has not left the sector.")
    arrive_late(game, gang.id)


def give_up(game: Game, places: Iterable[Hex]) -> None:
    for each in places:
        game.put(replace(each, owner=None, home=False, dice=0, claim=None))


def after_loss(game: Game, gang: int) -> None:
    """See to a gang that has just lost a hex."""
    foothold, held = hexes.foothold_of(game, gang), game.under(Hex, gang)
    assert foothold
    if not hexes.territories(game, gang):
        _lose_everything(game, foothold)
    elif all(each.spot != foothold.base for each in held):
        stations = [each for each in held if each.ground == "station"]
        base = grid.nearest(foothold.base, (each.spot for each in stations or held))
        game.put(replace(foothold, base=base or foothold.base))


def _lose_everything(game: Game, foothold: Foothold) -> None:
    gang, orders = foothold.gang, orders_of(game, foothold.gang)
    station = grid.nearest(foothold.base, (each.spot for each in vacant_stations(game)))
    give_up(game, game.under(Hex, gang))
    drop_claims(game, gang)
    if (orders and orders.absence) or not roster(game, gang) or hexes.is_npc(game, gang):
        game.put(replace(foothold, status="fled", guests=()))
        game.tell(Fled(gang))
        for captive in gangs.captives_of(game, gang):
            gangs.release(game, captive)
    elif station and foothold.status != "outlaw":
        take_station(game, gang, hexes.hex_at(game, station))
        game.tell(Restarted(gang, station, withdrew=True))
    else:
        _go_to_ground(game, gang)


def drop_claims(game: Game, gang: int) -> None:
    for each in [each for each in game.all(Hex) if each.claim and each.claim.gang == gang]:
        game.put(replace(each, claim=None))


def _go_to_ground(game: Game, gang: int) -> None:
    """Outlaws get a random free hex for a camp. In a sector with none, they lurk on neutral ground."""
    unowned, crowd = [each for each in game.under(Hex, None) if not each.hazard], hexes.crowd(game)
    free = [each for each in unowned if each.claimable and not each.landmark and each.spot not in crowd]
    places = free or [each for each in unowned if each.ground in hexes.NEUTRAL] or list(game.all(Hex))
    camp = places[game.dice.die("Camp", sides=len(places)) - 1]
    game.put(replace(establish(game, gang, camp.spot), status="outlaw"))
    game.tell(Outlawed(gang, camp.spot, banished=False))
    if free:
        game.put(replace(scouting.reveal(game, gang, camp), owner=gang, claim=None))


def banish(game: Game, gang: Gang) -> None:
    """A gang that is outlawed for its crimes keeps only its richest territory."""
    foothold, lands = hexes.foothold_of(game, gang.id), hexes.territories(game, gang.id)
    if foothold is None or foothold.status != "lawful" or foothold.force:
        raise Refusal(f"{gang.name} is not a lawful gang on the map, so it can't be outlawed.")
    camp = max(lands, key=lambda each: parse(territory.land_at(game, each).income).average, default=None)
    give_up(game, [each for each in game.under(Hex, gang.id) if each != camp])
    drop_claims(game, gang.id)
    if camp is None:
        _go_to_ground(game, gang.id)
        return
    game.put(replace(establish(game, gang.id, camp.spot), status="outlaw"))
    game.tell(Outlawed(gang.id, camp.spot, banished=True))


def pardon_price(game: Game, gang: Gang) -> int:
    return rating(game, gang) * PARDON_PERCENT // 100


def pardon(game: Game, gang: Gang, *, free: bool = False) -> None:
    """The gang keeps its camp, and may build up again from there."""
    foothold, price = hexes.foothold_of(game, gang.id), 0 if free else pardon_price(game, gang)
    if foothold is None or foothold.status != "outlaw":
        raise Refusal(f"{gang.name} is not outlawed.")
    trading.require_credits(gang, price, "A pardon")
    trading.pay(game, gang, -price)
    game.put(replace(foothold, status="lawful", sanctions=0))
    game.tell(Pardoned(gang.id, price))


def fall_back(game: Game, gang: int, spot: str) -> None:
    """Those in a hex, captives too, leave it for the nearest other one that their gang holds."""
    foothold = hexes.foothold_of(game, gang)
    party = [each for each in roster(game, gang) if hexes.whereabouts(game, each) == spot]
    if foothold is None or not party:
        return
    if (haven := _haven(game, foothold, spot)) == spot:
        return
    place(game, party, haven)
    if free := tuple(each.id for each in party if each.status == "active"):
        game.tell(FellBack(gang, free, haven))


def _haven(game: Game, foothold: Foothold, spot: str) -> str:
    """A gang of the GM's that holds nothing gives up one hex, for an unowned one if it can."""
    held = [each.spot for each in game.under(Hex, foothold.gang)]
    if held or not hexes.is_npc(game, foothold.gang):
        return grid.nearest(spot, (each for each in held if each != spot)) or foothold.base
    exits = [each for each in hexes.neighbours(game, spot) if not each.hazard]
    unowned = [each for each in exits if each.owner is None]
    return grid.nearest(foothold.base, (each.spot for each in unowned or exits)) or spot


def place(game: Game, fighters: Iterable[Fighter], spot: str) -> None:
    for fighter in fighters:
        if hexes.whereabouts(game, fighter) != spot:
            game.put(replace(fighter, at=spot))
