"""Simulated players. Each is asked for plans when play stops at one of her fighters."""

from collections.abc import Callable

from rules.underhive.battle.planning import autopilot
from rules.underhive.battle.state.actors import Actor, hypothetical
from rules.underhive.battle.state.orders import Goal, Plan, Step

Player = Callable[[Actor], Plan]

FALLBACKS = (
    Step("shoot"),
    Step("shoot", Goal("toward")),
    Step(goal=Goal("toward"), run=True),
    Step(goal=Goal("cover")),
)


def planner(actor: Actor) -> Plan:
    """Plan the best attacks as the field stands now, and then the usual fallbacks."""
    if actor.id in actor.battle.up:
        return Plan(tuple(autopilot.choose(actor)))
    if not actor.state.standing:
        return Plan(FALLBACKS)
    options = autopilot.choose(hypothetical(actor, gait="still"))[:-1]
    attacks = [step for step in options if step.act not in ("wait", "overwatch")]
    return Plan((*attacks[:2], *FALLBACKS))


def rusher(actor: Actor) -> Plan:
    """Plan to close on the nearest foe and shoot her. A heavy weapon that has a shot stands to take it."""
    nearest = Step("shoot", target="nearest")
    closing = Step("shoot", Goal("toward"), target="nearest")
    heavy = any(actor.game.catalogue.items[key].kind == "heavy" for key in actor.fighter.kit)
    shots = (nearest, closing) if heavy else (closing, nearest)
    return Plan((*shots, Step("charge", target="nearest"), Step(goal=Goal("toward"), run=True), Step()))
