"""The authorities on the move. They go as a turn opens, so that gangs can see them coming."""

from dataclasses import replace

from rules.play import Event
from rules.references import Id
from rules.underhive.catalogue import Game
from rules.underhive.keys import Spot
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.action import authorities
from rules.underhive.sector.cards.records import in_play
from rules.underhive.sector.hexes import GangMapState, Hex
from rules.underhive.sector.land import gang_positions
from rules.underhive.sector.records import Orders, Turn

# Hexes in a turn.
PACE = 3


class ForceMoved(Event, tag="ForceMoved"):
    gang: Id
    spot: Spot
    quarry: Id | None = None


def move(game: Game, turn: Turn, leader: int | None) -> None:
    """Move each force but those that an event leads, and those that had the GM's orders last turn."""
    led = {played.force for played, _ in in_play(game)}
    for force in [each for each in game.all(GangMapState) if each.force and each.on_map]:
        party = hexes.at_large(game, force.gang)
        if force.gang in led or _had_orders(game, force.gang, turn) or not party:
            continue
        start = hexes.whereabouts(game, party[0])
        wanted = _wanted(game, force.gang)
        goal = grid.nearest(start, wanted or _round(game, force, start, leader))
        if goal and (spot := _towards(game, start, goal)) != start:
            gang_positions.place(game, party, spot)
            game.put(replace(force, base=spot))
            game.emit(ForceMoved(force.gang, spot, wanted.get(goal)))


def _had_orders(game: Game, gang: int, turn: Turn) -> bool:
    return any(game.get(Turn, it.turn).number == turn.number - 1 for it in game.under(Orders, gang)[-1:])


def _wanted(game: Game, force: int) -> dict[str, int]:
    crowd = hexes.crowd(game)
    return {spot: gang for spot in crowd for gang in crowd[spot] if authorities.hunts(game, force, gang)}


def _round(game: Game, force: GangMapState, start: str, leader: int | None) -> list[str]:
    """Return the hexes that a force patrols: the leader's land, the markets or the precincts, by its kind."""
    if force.force == "flamingos":
        places = hexes.territories(game, leader) if leader else []
    else:
        grounds = ("guilder", "town") if force.force == "guilders" else ("precinct",)
        places = [each for each in game.under(Hex, None) if each.ground in grounds]
    return [each.spot for each in places if each.spot != start and not each.hazard]


def _towards(game: Game, spot: str, goal: str) -> str:
    """Walk straight for a hex, stepping aside for a hazard."""
    for _ in range(PACE):
        steps = [each.spot for each in hexes.neighbours(game, spot) if not each.hazard and spot != goal]
        spot = grid.nearest(goal, steps) or spot
    return spot
