"""Autopilot: the turn that the bot plays for a fighter. It knows only what her side can see."""

from rules.underhive import shooting
from rules.underhive.battle.combat import weapons
from rules.underhive.battle.consequences import swimming
from rules.underhive.battle.planning import tactics
from rules.underhive.battle.planning.options import MapOptions
from rules.underhive.battle.scenarios import objectives
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor, enemies, friends
from rules.underhive.battle.state.orders import Goal, Step

FOES_WEIGHED = 5
# In freeform, a wounded Leader leaves the fighting to the others while this many of them are standing.
ENOUGH_FOLLOWERS = 3


def choose(actor: Actor) -> list[Step]:
    """Return her turn as a plan, best step first."""
    if actor.foes or swimming.is_swimming(actor):
        return [Step("charge", target="nearest")]
    if actor.state.summoner is not None:
        return [
            *_searching(actor),
            Step("charge", target="nearest"),
            Step(goal=Goal("toward"), run=True),
            Step(),
        ]
    if not actor.mapped:
        return [*_priorities(actor), *_lying_low(actor), *_searching(actor), *_freeform(actor), Step()]
    ranked = sorted(MapOptions(actor).options(), key=lambda option: -option[0])
    return [*_priorities(actor), *(step for _, step in ranked[:3]), Step()]


def cautious(actor: Actor) -> list[Step]:
    """Return a cautious turn: fight on, stay hidden, or else take cover and fire only a safe gun."""
    if actor.foes:
        return [Step("charge", target="nearest")]
    if actor.state.hidden:
        return [Step()]
    lasting = (gun for gun in weapons.ready(actor) if gun.mode.ammo < shooting.ALWAYS_FAILS)
    safe = (gun for gun in lasting if not (gun.mode.explodes or gun.area))
    return [*(Step("shoot", Goal("cover"), means=gun.key) for gun in safe), Step(goal=Goal("cover")), Step()]


def _priorities(actor: Actor) -> list[Step]:
    """Return the steps that come before fighting: treating a fallen friend, and the scenario's objective."""
    steps = []
    if actor.has.treats_wounds:
        down = (
            each
            for each in positions.bystanders(actor)
            if each.body.health == "down" and not actor.is_enemy(each)
        )
        near = [each for each in down if positions.distance(actor, each) <= actor.stats.move + 1]
        steps += [
            Step("use", Goal("toward", fighter=it.id) if actor.mapped else None, target=it.id) for it in near
        ]
    if objectives.carried(actor) and actor.battle.scenario != "scavengers":
        steps += [Step("flee", Goal("home") if actor.mapped else None), Step(goal=Goal("home"), run=True)]
    elif objectives.open_to(actor):
        steps.append(Step("use", Goal("objective") if actor.mapped else None))
    return steps


def _lying_low(actor: Actor) -> list[Step]:
    hurt = actor.body.flesh_wounds or actor.body.wounds_lost
    if not (hurt and actor.has.leads) or len(friends(actor)) < ENOUGH_FOLLOWERS:
        return []
    return [Step() if actor.state.hidden else Step("hide")]


def _searching(actor: Actor) -> list[Step]:
    """Return a step to search, in freeform, once every foe who is still standing is hidden."""
    return [] if actor.mapped or any(foe.state.standing for foe in enemies(actor, 1)) else [Step("search")]


def _freeform(actor: Actor) -> list[Step]:
    foes = enemies(actor)
    spells = [
        step for _, step in sorted(tactics.powers(actor, foes[:FOES_WEIGHED]), key=lambda it: -it[0])[:1]
    ]
    return [*spells, Step("shoot", Goal("cover")), Step("shoot"), Step("charge"), Step(goal=Goal("cover"))]
