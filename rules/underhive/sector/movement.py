"""The Movement phase: every gang's orders take effect at once, and confrontations are found."""

from dataclasses import replace
from itertools import permutations

from rules.play import Event
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.action import authorities
from rules.underhive.sector.assessment import orders
from rules.underhive.sector.cards.records import plays_itself, prize_spots
from rules.underhive.sector.hexes import Crowd, Hex
from rules.underhive.sector.land import control, gang_positions, scouting
from rules.underhive.sector.records import Confrontation, Order, Orders, Terms, away_of


class TurnedBack(Event, tag="TurnedBack"):
    """Fighters whose orders had become impossible by the time that they took effect."""

    gang: int
    fighters: tuple[int, ...]


class Confronted(Event, tag="Confronted"):
    confrontation: int
    spot: str
    attacker: int
    defender: int


class SecretLearned(Event, tag="SecretLearned"):
    """What a gang finds in Scum City is in the event's words, if the GM has written any."""

    gang: int


MovementEvent = TurnedBack | Confronted | SecretLearned


def resolve(game: Game, given: list[Orders]) -> None:
    """Carry out the orders, `given` in the order of play, and then find the confrontations."""
    before = hexes.crowd(game)
    carried_out = [_carry_out(game, each, before) for each in given]
    tasks = ((each.gang, order) for each in carried_out for order in each.tasks.values())
    assaults = {(order.to, gang) for gang, order in tasks if order.task == "assault"}
    for spot, gang in sorted(assaults):
        _revoke_invitation(game, gang, hexes.hex_at(game, spot))
    crowd = hexes.crowd(game)
    control.drop_abandoned_claims(game, crowd)
    places = {each.gang: place for place, each in enumerate(given)}
    for spot, parties in crowd.items():
        settled = before.get(spot, {})
        arrivals = sorted(parties, key=lambda gang: (gang not in settled, places.get(gang, -1)))
        for gang in arrivals:
            reveal_on_arrival(game, crowd, spot, gang, new=gang not in settled)
        here = hexes.hex_at(game, spot)
        assailants = {gang for gang in arrivals if (spot, gang) in assaults}
        for attacker, defender in _opposing_pairs(game, here, arrivals, assailants):
            confront(game, spot, attacker, defender)


def _carry_out(game: Game, given: Orders, before: Crowd) -> Orders:
    travel = orders.travel_options_of(game, given.gang, before)
    if travel is None:
        return given
    fighters = [each for each in hexes.at_large(game, given.gang) if each.id in given.tasks]
    tasks = {each.id: _despite_welcome(game, given.gang, given.tasks[each.id]) for each in fighters}
    stopped, moved = [], set()
    for fighter in fighters:
        order = tasks[fighter.id]
        if orders.why_not(game, given.gang, fighter, order, travel):
            stopped.append(fighter.id)
        elif spot := travel.way_home(fighter) if order.task == "work" else order.to:
            if spot != travel.start(fighter):
                moved.add((travel.start(fighter), spot))
            gang_positions.place(game, [game.get(Fighter, fighter.id)], spot)
    if stopped:
        game.emit(TurnedBack(given.gang, tuple(stopped)))
    tasks |= dict.fromkeys(stopped, Order("stay"))
    return game.put(replace(given, tasks=tasks, moved=tuple(sorted(moved))))


def _despite_welcome(game: Game, gang: int, order: Order) -> Order:
    """A claim on a rival's hex goes ahead as an assault, if the rival has since made the gang welcome."""
    owner = hexes.hex_at(game, order.to).owner if order.task == "claim" else None
    welcomed = owner not in (None, gang) and hexes.is_welcome(game, gang, owner)
    return Order("assault", order.to) if welcomed else order


def _revoke_invitation(game: Game, gang: int, here: Hex) -> None:
    if here.owner not in (None, gang) and hexes.is_welcome(game, gang, here.owner):
        control.invite(game, game.get(Gang, here.owner), game.get(Gang, gang), welcome=False)


def reveal_on_arrival(game: Game, crowd: Crowd, spot: str, gang: int, *, new: bool) -> None:
    """Reveal a hex to a gang with a Ganger in it, and Scum City's secret to any that arrives."""
    here = hexes.hex_at(game, spot)
    if hexes.force_of(game, gang):
        return
    if control.has_ganger(game, crowd, spot, gang):
        scouting.reveal(game, gang, here)
    if new and here.town == "Scum City":
        with game.privately(gang):
            game.emit(SecretLearned(gang), words=hexes.require_sector(game).secret)


def _opposing_pairs(
    game: Game, here: Hex, arrivals: list[int], assailants: set[int]
) -> list[tuple[int, int]]:
    """Return each attacker and defender. The owner defends, or else whoever was there first."""
    rivals = hexes.intruders(game, here, arrivals)
    if here.ground in hexes.NEUTRAL and here.spot in prize_spots(game):
        rivals = [gang for gang in arrivals if not hexes.force_of(game, gang)]
    pairs = [(gang, here.owner) for gang in rivals if here.owner is not None]
    for place, gang in enumerate(rivals):
        pairs += [(gang, other) for other in rivals[:place] if not hexes.at_peace(game, gang, other)][:1]
    for gang in reversed(arrivals):
        spoiling = gang in assailants and all(gang not in pair for pair in pairs)
        if spoiling and (target := _target(game, here, gang, arrivals)):
            pairs.append((gang, target))
    for force, gang in permutations(arrivals, 2):
        if authorities.hunts(game, force, gang) and {force, gang} not in map(set, pairs):
            pairs.append((force, gang))
    return pairs


def _target(game: Game, here: Hex, attacker: int, arrivals: list[int]) -> int | None:
    """Return whom an assault is on: a wanted gang, or else the owner, or else whoever is there, a force last.

    In its own territory a gang has only the authorities to assault, since invaders are confronted anyway.
    """
    if here.owner == attacker and not here.shared:
        return next((gang for gang in arrivals if hexes.force_of(game, gang)), None)
    wanted = [gang for gang in arrivals if authorities.hunts(game, attacker, gang)]
    gangs_first = sorted(arrivals, key=lambda gang: bool(hexes.force_of(game, gang)))
    return next((gang for gang in (*wanted, here.owner, *gangs_first) if gang not in (None, attacker)), None)


def confront(game: Game, spot: str, attacker: int, defender: int) -> None:
    """Open a confrontation. A bot offers the autopilot at once, as may a gang that is away."""
    offers = tuple(
        (gang, Terms("autopilot"))
        for gang in (attacker, defender)
        if plays_itself(game, gang) or ((away := away_of(game, gang)) and away.autopilot)
    )
    found = game.put(Confrontation(game.new_id(), spot, attacker, defender, offers))
    game.emit(Confronted(found.id, spot, attacker, defender))
