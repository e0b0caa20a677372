"""Who stands on which square of a map, and where there is room."""

from collections.abc import Collection, Mapping
from itertools import chain, islice
from math import dist

from rules.errors import Refusal
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import LEVELS
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Combatant

# The number of squares within 5 m of another.
_CLOSE_BY = 81


def others(actor: Actor) -> Mapping[Square, Combatant]:
    """Return everyone else on the field, hidden or not."""
    return actor.game.derived_under(Combatant, actor.state.battle, _by_square, actor.id, None)


def known(actor: Actor) -> Mapping[Square, Combatant]:
    """Return those that her side knows the squares of. Choices made from this give nothing away."""
    return actor.game.derived_under(Combatant, actor.state.battle, _by_square, actor.id, actor.state.side)


def _by_square(everyone: list[Combatant], besides: int, known_to: int | None) -> dict[Square, Combatant]:
    return {
        each.at: each
        for each in everyone
        if each.at and each.id != besides and each.present
        if not each.hidden or known_to in (None, each.side)
    }


def known_foes(actor: Actor) -> dict[Square, Combatant]:
    side = actor.state.side
    return {at: each for at, each in known(actor).items() if each.side != side}


def within(actor: Actor, metres: float) -> list[Actor]:
    terrain, here = actor.terrain, actor.at
    return [
        Actor(actor.game, each.id)
        for each in actor.game.under(Combatant, actor.state.battle)
        if each.at
        and dist(here, each.at) <= metres
        and each.id != actor.id
        and each.present
        and terrain.distance(here, each.at) <= metres
    ]


def require_room(actor: Actor, square: Square, taken: Collection[Square], *, or_liquid: bool = False) -> None:
    tile = actor.terrain.tiles[actor.terrain.field.require(square)]
    if square in taken or not (tile.footing or (or_liquid and tile.kind == "liquid")):
        raise Refusal(f"{actor.name} can't stand on {squares.name(square)}. Pick a free square.")


def room_near(
    terrain: Terrain, wanted: Square, taken: Collection[Square], *, wet: bool = False, below: int = LEVELS
) -> Square | None:
    """Return the nearest free square that can be stood on, or swum in, under the level `below`."""
    nearest = squares.outward(wanted)
    if terrain.field.edges:
        # A square on this side of the walls is better than a nearer one in the next room.
        close = (at for at in islice(nearest, _CLOSE_BY) if at in terrain.tiles)
        nearest = chain((at for at in close if not terrain.walled_off(wanted, at)), squares.outward(wanted))
    for at in nearest:
        tile = terrain.tiles.get(at)
        fits = tile and tile.level < below and (tile.kind == "liquid" if wet else tile.footing)
        if fits and at not in taken:
            return at
    return None
