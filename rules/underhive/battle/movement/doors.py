"""Doors. Whoever moves through a shut one opens it, and once a turn a fighter can work one beside her."""

from dataclasses import replace

from rules.errors import Refusal
from rules.underhive.battle.field import edges
from rules.underhive.battle.field.edges import Edge
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import terrain_of
from rules.underhive.battle.state import events, hiding, places
from rules.underhive.battle.state.actors import Actor, enemies
from rules.underhive.battle.state.records import Battlefield


def beside(actor: Actor) -> dict[str, Edge]:
    """Return the doors of her square, by the side that each is on."""
    if not actor.mapped or not (barriers := actor.terrain.field.barriers):
        return {}
    sides = {side: edges.on_side(actor.at, side) for side in edges.SIDES}
    return {side: edge for side, edge in sides.items() if barriers.get(edge) in ("shut", "open")}


def is_shut(actor: Actor, edge: Edge) -> bool:
    return actor.terrain.field.barriers.get(edge) == "shut"


def open_between(actor: Actor, start: Square, end: Square) -> None:
    if is_shut(actor, edge := edges.between(start, end)):
        _swing(actor, edge)


def require_able(actor: Actor, side: str) -> Edge:
    if (edge := beside(actor).get(side)) is None:
        raise Refusal(f"{actor.name} has no door to the {side[:10]}. Move beside one first.")
    if actor.foes:
        raise Refusal(f"{actor.name} is fighting hand to hand, and can't work a door. Use /melee.")
    if actor.state.worked_door == actor.battle.round:
        raise Refusal(f"{actor.name} has opened or shut a door this turn already.")
    return edge


def work(actor: Actor, side: str) -> None:
    """Open the door if it is shut, and shut it if it is open."""
    _swing(actor, require_able(actor, side))
    actor.change(worked_door=actor.battle.round)


def shut_out_foes(actor: Actor) -> None:
    """Shut a door that the nearest foe with sight of her is looking through, unless someone stands in it."""
    if actor.state.hidden or actor.foes or actor.state.worked_door == actor.battle.round:
        return
    for side, edge in beside(actor).items():
        terrain = actor.terrain
        seeing = (it.at for it in enemies(actor) if it.state.standing and terrain.sees(it.at, actor.at))
        if (foe := next(seeing, None)) and places.known(actor).keys().isdisjoint(edge):
            shut = terrain_of(terrain.field.with_barriers({edge: "shut"}))
            if not shut.sees(foe, actor.at):
                work(actor, side)
                return


def _swing(actor: Actor, edge: Edge) -> None:
    """Open or shut a door. Everyone sees it move, so it gives a hidden fighter away."""
    game, shuts = actor.game, not is_shut(actor, edge)
    hiding.reveal(actor)
    old = game.get(Battlefield, actor.battle.battlefield)
    game.put(replace(old, field=old.field.with_barriers({edge: "shut" if shuts else "open"})))
    game.emit(events.DoorMoved(actor.id, *edge, shut=shuts))
