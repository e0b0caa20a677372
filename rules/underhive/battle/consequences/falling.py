"""Falling: off a ledge, a bank or a bridge, and whatever might stop it."""

from dataclasses import replace
from typing import Literal

from rules.underhive.battle.consequences import harm, swimming
from rules.underhive.battle.field.layout import LEVELS
from rules.underhive.battle.state import events, places, positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.catalogue import Mode

SHORT_FALL = 3
# A test that a 6 always fails needs no more than this.
NOT_A_SIX = 5


def risk_fall(actor: Actor, *, knocked_back: bool = False, in_melee: bool = False) -> None:
    """Within 1 m of an edge, she tests Initiative or falls. Hand to hand, a 6 always falls."""
    if not actor.state.present or actor.has.hanging or not (drop := positions.drop_beside(actor)):
        return
    initiative = max(1, actor.stats.initiative - knocked_back)
    grip = min(NOT_A_SIX, actor.stats.initiative)
    if harm.tests_initiative(actor, "Footing", min(NOT_A_SIX, initiative) if in_melee else initiative):
        actor.game.emit(events.Tested(actor.id, "footing", passed=True))
    elif actor.has.harnessed and actor.stationary:
        _hang(actor, events.Fell(actor.id, drop.brink, "harness"))
    elif drop.brink == "railings" and harm.tests_initiative(actor, "Railings", grip):
        _hang(actor, events.Fell(actor.id, drop.brink, "railings"))
    else:
        fall_off(actor, drop)


def _hang(actor: Actor, fell: events.Fell) -> None:
    harm.disengage(actor)
    actor.unmark("pinned")
    actor.mark("hanging")
    actor.game.emit(fell)


def climb_back(actor: Actor) -> None:
    if harm.passes(actor, "initiative"):
        harm.clear(actor, "hanging")
    else:
        actor.game.emit(events.Lingers(actor.id, "hanging"))


def fall_off(actor: Actor, drop: positions.Drop) -> None:
    """Drop her over an edge. From a bank, or a building on one, half of all falls end in the river."""
    game = actor.game
    wet = drop.brink != "ledge" and (drop.brink != "bank" or game.dice.at_least(4, "Into the river"))
    actor.unmark("hanging")
    if drop.over and (wet or drop.metres):
        terrain, taken = actor.terrain, places.others(actor)
        below = LEVELS if wet else terrain.tiles[actor.at].level
        landing = places.room_near(terrain, drop.over, taken, wet=wet, below=below)
        wet = wet and landing is not None
        actor.change(at=landing or actor.at)
    elif drop.metres and not wet:
        actor.change(stance=replace(actor.state.stance, high=False, brink="none", cover="none"))
    if wet:
        game.emit(events.Fell(actor.id, drop.brink, "river", drop.metres, actor.state.at))
        swimming.plunge(actor)
    else:
        into: Literal["ground", "bank"] = "ground" if drop.brink == "ledge" else "bank"
        game.emit(events.Fell(actor.id, drop.brink, into, drop.metres, actor.state.at))
        if drop.metres:
            _hit_the_ground(actor, drop.metres)


def _hit_the_ground(actor: Actor, metres: int) -> None:
    """A fall is one hit with its height as Strength. Whoever caused it stays the victor."""
    harm.disengage(actor)
    strength = 0 if actor.has.floats_down else metres // 2 if actor.has.falls_lightly else metres
    if strength:
        mode = Mode(strength=strength, damage="1" if metres <= SHORT_FALL else "D6")
        harm.suffer_hazard(actor, harm.Attack(None, "fall", mode), keeps_victor=True)
