"""Who holds what: invitations, two-turn annexation, and the stations that go with the land around them."""

from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.underhive import trading
from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_ganger
from rules.underhive.records import Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.hexes import Claim, Crowd, Hex
from rules.underhive.sector.land import exile, gang_positions, scouting
from rules.underhive.sector.records import Confrontation


class Invited(Event, tag="Invited"):
    host: int
    guest: int
    welcome: bool


class ClaimBegun(Event, tag="ClaimBegun"):
    gang: int
    spots: tuple[str, ...]


class Annexed(Event, tag="Annexed"):
    gang: int
    spot: str
    entered: int
    annexed: int
    loser: int | None


class StationTaken(Event, tag="StationTaken"):
    gang: int
    spot: str
    loser: int | None


class Looted(Event, tag="Looted"):
    """Outlaws strip the camp that they are leaving."""

    gang: int
    spot: str
    credits: int


ControlEvent = Invited | ClaimBegun | Annexed | StationTaken | Looted


def invite(game: Game, host: Gang, guest: Gang, *, welcome: bool) -> None:
    map_state = hexes.map_state_of(game, host.id)
    if map_state is None or not map_state.on_map:
        raise Refusal(f"{host.name} has no land on a map to invite anyone through.")
    if host == guest:
        raise Refusal(f"Name another gang than {host.name}.")
    if (guest.id in map_state.guests) == welcome:
        raise Refusal(f"{guest.name} is {'welcome' if welcome else 'not invited'} already.")
    occupied = [it.spot for it in hexes.visited(game, guest.id) if it.owner == host.id and not it.shared]
    if welcome and occupied:
        raise Refusal(
            f"{guest.name} is occupying {occupied[0]}, and no invitation can end that. "
            "Beat them, or wait until they have left."
        )
    guests = tuple(each for each in map_state.guests if each != guest.id) + ((guest.id,) if welcome else ())
    game.put(replace(map_state, guests=guests))
    game.emit(Invited(host.id, guest.id, welcome))


def has_ganger(game: Game, crowd: Crowd, spot: str, gang: int) -> bool:
    return any(is_ganger(fighter, game.catalogue) for fighter in crowd.get(spot, {}).get(gang, ()))


def drop_abandoned_claims(game: Game, crowd: Crowd) -> None:
    for here in list(game.all(Hex)):
        if here.claim and not has_ganger(game, crowd, here.spot, here.claim.gang):
            game.put(replace(here, claim=None))


def claimant(game: Game, crowd: Crowd, here: Hex) -> int | None:
    """Return the only gang that contests a hex, if it has a Ganger there."""
    rivals = hexes.intruders(game, here, crowd.get(here.spot, ())) if here.claimable else []
    return rivals[0] if len(rivals) == 1 and has_ganger(game, crowd, here.spot, rivals[0]) else None


def count_claims(game: Game, turn: int) -> None:
    """Begin or complete claims. All hexes change hands before any gang is found to have none."""
    crowd, losers = hexes.crowd(game), list[int | None]()
    contested = game.all(Confrontation)
    forfeited = {(each.spot, each.attacker) for each in contested if each.ducked}
    forfeited |= {(each.spot, gang) for each in contested for gang in (*each.disputed_by, *each.withdrawn_by)}
    disputed = {each.spot for each in contested if each.disputed_by}
    counted = [(it, claimant(game, crowd, it)) for it in game.all(Hex) if it.claim or it.spot in crowd]
    begun: dict[int, list[str]] = {}
    for old, gang in counted:
        here = game.get(Hex, old.id)
        if gang is None or (here.spot, gang) in forfeited:
            game.put(replace(here, claim=None))
        elif here.spot in disputed:
            game.put(replace(here, claim=old.claim if old.claim and old.claim.gang == gang else None))
        elif old.claim and old.claim.gang == gang:
            game.emit(Annexed(gang, here.spot, old.claim.entered, turn, here.owner))
            losers += hand_over(game, here, gang)
        else:
            game.put(replace(here, claim=Claim(gang, turn)))
            begun.setdefault(gang, []).append(here.spot)
    for gang, spots in begun.items():
        game.emit(ClaimBegun(gang, tuple(spots)))
    exile.after_losses(game, *losers)


def hand_over(game: Game, here: Hex, gang: int) -> list[int | None]:
    """Transfer a hex to a gang, and return the former owners of it and of any station taken."""
    if hexes.is_outlaw(game, gang):
        _move_camp(game, gang, here.spot)
    known = scouting.reveal(game, gang, here)
    game.put(replace(known, owner=gang, claim=None, home=False, dice=0, evicted=None))
    if here.owner is not None and here.owner != gang:
        gang_positions.fall_back(game, here.owner, here.spot)
    stations = [each for each in hexes.neighbours(game, here.spot) if each.ground == "station"]
    return [here.owner, *(_surround(game, station, gang) for station in stations)]


def _surround(game: Game, station: Hex, gang: int) -> int | None:
    ring = [each for each in hexes.neighbours(game, station.spot) if each.ground == "blank"]
    if station.owner == gang or any(each.owner != gang for each in ring):
        return None
    game.put(replace(station, owner=gang))
    game.emit(StationTaken(gang, station.spot, station.owner))
    if station.owner is not None:
        gang_positions.fall_back(game, station.owner, station.spot)
    return station.owner


def _move_camp(game: Game, gang: int, spot: str) -> None:
    """Move an Outlaw gang's only territory, looting the old one."""
    for camp in hexes.territories(game, gang):
        gang_positions.give_up(game, [camp])
        trading.pay(game, game.get(Gang, gang), loot := 10 * game.dice.die("Loot", why="x10"))
        game.emit(Looted(gang, camp.spot, loot))
    map_state = hexes.map_state_of(game, gang)
    assert map_state
    game.put(replace(map_state, base=spot))
