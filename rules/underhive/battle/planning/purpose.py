"""What the scenario asks of a fighter on autopilot: where to go, how urgently, and whom to stop."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from rules.underhive.battle.field import squares
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.scenarios import SCENARIOS, objectives
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Combatant

# What a metre's advance is worth: for each round played, on the way to an objective, and with no gun.
URGE, OBJECTIVE_URGE, GUNLESS_URGE = 0.0013, 0.06, 0.025
# Until this round, a gun that must be braced is better off far back.
HANGS_BACK_UNTIL = 5
# With no time to spare, a metre is worth more than any shot that she would stop for.
HURRY = 0.22
# She allows this many rounds for working on an objective, and for being pinned on the way.
SPARE_ROUNDS = 3
# A defender keeps within this many metres of what she guards.
POST = 8
# How much more a foe is worth who carries a prize, or who could reach one in her next turn.
PRIZE = 2
# How much more a foe is worth when her gang is taking bottle tests, or is one casualty short of them.
WAVERING = 1.25


class Purpose(NamedTuple):
    """A square to make for, and what each metre towards it is worth."""

    goal: Square
    urge: float


def of(actor: Actor, foes: list[Actor], *, armed: bool, braced: bool) -> Purpose:
    battle, here = actor.battle, actor.at
    if objectives.open_to(actor):
        goal = objectives.nearest(actor)
        left = SCENARIOS[battle.scenario].rounds - battle.round - SPARE_ROUNDS
        return Purpose(goal, HURRY if squares.apart(here, goal) > left * actor.reach else OBJECTIVE_URGE)
    if objectives.carried(actor):
        return Purpose(objectives.way_home(actor), OBJECTIVE_URGE)
    if post := _post(actor):
        return Purpose(post, OBJECTIVE_URGE if squares.apart(here, post) > POST else 0)
    if not foes:
        return Purpose(place_to_search(actor), GUNLESS_URGE)
    quarry = next((foe for foe in foes if objectives.carried(foe)), None)
    if quarry:
        return Purpose(quarry.at, OBJECTIVE_URGE)
    rounds = battle.round - (HANGS_BACK_UNTIL if braced else 0)
    return Purpose(foes[0].at, URGE * rounds if armed else GUNLESS_URGE)


def _post(actor: Actor) -> Square | None:
    """Return the nearest thing that she defends, unless the attackers have made off with something."""
    battle = actor.battle
    if not battle.objectives or actor.state.side != battle.sides[1]:
        return None
    spots = [each.at for each in battle.objectives if each.at]
    if len(spots) < len(battle.objectives):
        return None
    return min(spots, key=lambda at: squares.apart(at, actor.at))


def place_to_search(actor: Actor) -> Square:
    """Return a hiding place to search while no foe is in view, a different one every three rounds."""
    terrain = actor.terrain
    hiding_places = [at for at in largest_connected_area(terrain) if terrain.shelter(at)] or [actor.at]
    # Two large primes scatter the searchers, with no dice.
    return hiding_places[(actor.id * 7919 + actor.battle.round // 3 * 104729) % len(hiding_places)]


def _to_spare(actor: Actor) -> dict[int, int]:
    """Return how many more casualties would start each side's bottle tests."""
    everyone = [each for each in actor.game.under(Combatant, actor.state.battle) if not each.wild]
    fallen = Counter(each.side for each in everyone if each.body.health != "up")
    return {side: ceil(size / 4) - fallen[side] for side, size in Counter(it.side for it in everyone).items()}


def focus(actor: Actor) -> dict[int, float]:
    """Return a weight for each side, so that her gang's fire gathers on those that are near to breaking."""
    return {side: WAVERING for side, spare in _to_spare(actor).items() if spare <= 1}


def is_ahead(actor: Actor) -> bool:
    """Return whether every rival is taking bottle tests and her own side isn't."""
    steady = [side for side, spare in _to_spare(actor).items() if spare > 0]
    return actor.battle.turn is not None and steady == [actor.state.side]


def urgency(foe: Actor) -> float:
    """Return how much more it matters to stop this foe than another like her."""
    if not foe.battle.objectives:
        return 1
    near = any(it.at and squares.apart(it.at, foe.at) <= foe.reach for it in objectives.open_to(foe))
    return PRIZE if near or objectives.carried(foe) else 1
