"""Hurl Opponent: throwing a beaten foe instead of striking her."""

from dataclasses import replace

from rules.underhive.battle.consequences import falling, harm, impacts
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import STOREY
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state import events, places, positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Brink
from rules.underhive.catalogue import Mode

LIKELY_THROW = 3


def _flight(victim: Actor, step: Square, metres: int) -> tuple[Square, Square | None]:
    """Return where a throw ends, and the square that stopped it short, if any did."""
    tiles, taken, at = victim.terrain.tiles, places.others(victim), victim.at
    for _ in range(metres):
        ahead = at[0] + step[0], at[1] + step[1]
        tile = tiles.get(ahead)
        if tile and victim.terrain.walled_off(at, ahead):
            break
        if not tile or ahead in taken or not tile.footing or tile.level != tiles[at].level:
            return at, ahead
        at = ahead
    return at, None


def _over_an_edge(victim: Actor) -> Square | None:
    """Return a direction in which a middling throw would send her off."""
    flights = {step: _flight(victim, step, LIKELY_THROW) for step in squares.SIDEWAYS}
    return next((step for step, (end, stop) in flights.items() if stop in victim.terrain.drops(end)), None)


def is_better(winner: Actor, loser: Actor, strength: int) -> bool:
    """Return whether a throw beats striking: there is an edge to throw over, or her blows can't wound."""
    if not winner.has.hurls:
        return False
    edge = _over_an_edge(loser) if loser.mapped else positions.drop_beside(loser)
    return bool(edge) or strength <= loser.stats.toughness - 4


def hurl(winner: Actor, loser: Actor) -> None:
    """Throw the loser D6 m. She and anyone she lands on take a hit with half that as its Strength."""
    game, metres = winner.game, winner.game.dice.die("Hurl")
    game.emit(events.Hurled(winner.id, loser.id, metres))
    harm.disengage(loser)
    impacts.note_victor(loser, winner.id)
    struck, drop = [loser], positions.drop_beside(loser)
    if loser.mapped:
        start, terrain = loser.at, loser.terrain
        step = _over_an_edge(loser) or (start[0] - winner.at[0], start[1] - winner.at[1])
        end, stop = _flight(loser, step, metres)
        loser.change(at=end, swum=loser.state.swum if end == start else None)
        if end != start:
            game.emit(events.Went(loser.id, "thrown", start, end))
        drop = None
        if stop and (other := places.others(loser).get(stop)):
            struck.append(Actor(game, other.id))
        elif stop and stop in terrain.drops(end):
            height = STOREY * (terrain.tiles[end].level - terrain.tiles[stop].level)
            brink: Brink = "overhang" if terrain.tiles[stop].kind == "liquid" else "ledge"
            drop = positions.Drop(brink, height, stop)
    else:
        loser.change(stance=replace(loser.state.stance, cover="none", ally_near=False))
    throw = harm.Attack(winner.id, "hurl_opponent", Mode(strength=max(1, metres // 2)))
    for each in struck:
        harm.suffer_hazard(each, throw)
    if drop and loser.state.present:
        falling.fall_off(loser, drop)
