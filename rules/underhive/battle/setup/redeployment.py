"""A player's change to where a fighter starts, which is also how she picks who takes Tunnels or Vents.

Refusals rest only on what her side knows, and while any foe is hidden each fighter gets one change.
Otherwise trying squares would be a free search.
"""

from rules.errors import Refusal
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.placement import deployment, infiltration
from rules.underhive.battle.placement.infiltration import CLEARANCE, WAY_IN
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.state import events, places
from rules.underhive.battle.state.actors import Actor
from rules.underhive.records import without


def redeploy(actor: Actor, square: Square) -> None:
    if not deployment.is_in_time(actor):
        raise Refusal(f"It is too late to change where {actor.name} starts. Use /move.")
    hidden = _starts_hidden(actor, square)
    hidden_foes = any(it.hidden and it.side != actor.state.side for it in places.others(actor).values())
    if hidden_foes and not actor.once("redeployed"):
        raise Refusal(f"With foes in hiding, {actor.name}'s start can be changed only once. Use /move.")
    actor.change(spent=without(actor.state.spent, WAY_IN))
    if hidden and not actor.has.infiltrates:
        actor.once(WAY_IN)
    if hidden and not actor.state.hidden:
        actor.change(hidden=True)
        actor.game.emit(events.Hid(actor.id))
    deployment.move_start(actor, square, hidden=hidden)


def _starts_hidden(actor: Actor, square: Square) -> bool:
    """Refuse a square that she can't start on, and return whether she would be hidden there."""
    places.require_room(actor, square, places.known(actor))
    if actor.terrain.field.starts and square not in largest_connected_area(actor.terrain):
        raise Refusal(f"{squares.name(square)} is cut off from the rest of the field. Pick another square.")
    if not SCENARIOS[actor.battle.scenario].allows_infiltration:
        if actor.state.hidden:
            _require_hiding_place(actor, square)
        else:
            _require_zone(actor, square)
        return actor.state.hidden
    if actor.has.infiltrates:
        return _infiltrates(actor, square)
    ways = infiltration.ways_in(actor.game, actor.battle, actor.state.side)
    if ways and not deployment.in_zone(actor, square):
        _require_way_in(actor, square, ways)
        return True
    _require_zone(actor, square)
    return False


def _require_zone(actor: Actor, square: Square) -> None:
    if WAY_IN not in actor.state.spent and not deployment.in_zone(actor, actor.at):
        raise Refusal(f"The scenario sets where {actor.name} starts.")
    if (start := deployment.marked_start(actor)) and square not in start:
        first, last = (squares.name(each(start)) for each in (min, max))
        raise Refusal(
            f"{actor.name} starts in her side's part of this field, which runs from {first} to {last}."
        )
    if not deployment.in_zone(actor, square):
        edge = deployment.edge_of(actor.battle, actor.state.side)
        raise Refusal(f"{actor.name} starts within {deployment.ZONE} m of the {edge} edge.")


def _require_hiding_place(actor: Actor, square: Square) -> None:
    too_near = any(squares.apart(at, square) <= CLEARANCE for at in places.known_foes(actor))
    if too_near or not actor.terrain.shelter(square):
        raise Refusal(
            f"To start hidden, {actor.name} must be beside cover, and over {CLEARANCE} m from any foe."
        )


def _infiltrates(actor: Actor, square: Square) -> bool:
    """Return whether she is unseen and beside cover there. Refuse a square in sight outside her zone."""
    seen = any(actor.terrain.sees(at, square) for at in places.known_foes(actor))
    if seen and not deployment.in_zone(actor, square):
        raise Refusal(f"A foe can see {squares.name(square)}. An infiltrator starts out of sight.")
    return not seen and bool(actor.terrain.shelter(square))


def _require_way_in(actor: Actor, square: Square, ways: set[infiltration.Height]) -> None:
    own = deployment.side_of(actor.game, actor.battle, actor.state.side)
    party = [each for each in own if each != actor and WAY_IN in each.state.spent]
    if len(party) >= infiltration.PARTY:
        raise Refusal(
            f"Only {infiltration.PARTY} start forward: {', '.join(each.name for each in party)}. "
            f"First place one of them within {deployment.ZONE} m of your edge."
        )
    if infiltration.height(actor, square) not in ways:
        raise Refusal(f"The gang's way in comes out {min(ways)}, and {squares.name(square)} is not.")
    _require_hiding_place(actor, square)
