"""The one list of what a fighter may do now, and why she may not do the rest.

A command's action must pass `require_legal`. The turn panel, plans and autopilot choose among the acts that
are listed here, which are judged by that same test. Nothing here rolls a die or changes a battle.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from rules import choices
from rules.errors import Refusal
from rules.underhive.battle.combat import casting, weapons
from rules.underhive.battle.combat.action_base import FighterAction
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.consequences import swimming
from rules.underhive.battle.field.layout import Cover
from rules.underhive.battle.movement import doors
from rules.underhive.battle.scenarios import objectives
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor, enemies
from rules.underhive.battle.state.orders import Goal
from rules.underhive.battle.state.records import Gait, Stance
from rules.underhive.battle.turn import fighter_actions
from rules.underhive.catalogue import Skill

D = TypeVar("D", bound=FighterAction)
D_co = TypeVar("D_co", bound=FighterAction, covariant=True)

GAITS: tuple[Gait, ...] = ("walk", "run")
COVERS: tuple[Cover, ...] = ("partial", "heavy", "none")
# How many foes to move toward, foes to look for and friends to treat are listed.
MOST_NAMED = 6


@dataclass(frozen=True)
class LegalAction(Generic[D_co]):
    """An action, and the reason why it can't be done, if it can't."""

    action: D_co
    refusal: str = ""


class Band(NamedTuple):
    """A span of ranges in freeform, and the range that is stated for an attack within it."""

    near: float
    far: float
    metres: int | None


def require_turn(actor: Actor) -> None:
    """Refuse a fighter whom the battle is not waiting for."""
    game, battle = actor.game, actor.battle
    if choices.pending(game, battle):
        raise Refusal("The battle is waiting to hear who was caught. Answer that first.")
    fighter_actions.require_present(game, battle, actor.id)
    if actor.id not in battle.up:
        if not actor.state.standing:
            raise Refusal(_why_idle(actor))
        waiting = ", ".join(Actor(game, id).name for id in battle.up[:5])
        raise Refusal(
            f"It isn't {actor.name}'s turn. The battle is waiting for {waiting}. Use /plan to act ahead."
        )


def has_turn(actor: Actor) -> bool:
    try:
        require_turn(actor)
    except Refusal:
        return False
    return True


def require_legal(actor: Actor, action: FighterAction) -> None:
    """Refuse an action that she could not do, were it her turn."""
    passes = isinstance(action, fighter_actions.Wait) and actor.state.present
    if not actor.can_act and not passes:
        raise Refusal(_why_idle(actor))
    fighter_actions.require_named(actor, action)
    action.check(actor)


def _why_idle(actor: Actor) -> str:
    if not actor.state.present:
        return f"{actor.name} is no longer in the fight."
    if not actor.state.standing:
        return f'{actor.name} is Down, and can only crawl. Steer that with /plan, as in "crawl to cover".'
    return f"{actor.name} loses this turn. Use /battle pass."


def judge(actor: Actor, action: D) -> LegalAction[D]:
    try:
        require_legal(actor, action)
    except Refusal as refusal:
        return LegalAction(action, str(refusal))
    return LegalAction(action)


def legal(acts: Iterable[LegalAction[D]]) -> Iterator[D]:
    return (act.action for act in acts if not act.refusal)


def first_legal(acts: Iterable[LegalAction[D]], lack: str) -> D:
    """Return the first that is legal. Otherwise refuse, with the first one's reason or else `lack`."""
    reasons = []
    for act in acts:
        if not act.refusal:
            return act.action
        reasons.append(act.refusal)
    raise Refusal(reasons[0] if reasons else lack)


def bands(actor: Actor, means: Gun | Skill) -> list[Band]:
    """Return the ranges that make a difference to an attack. A map has no need of them."""
    if isinstance(means, Gun):
        short, long = weapons.ranges(actor, means)
    else:
        short = long = means.power.mode.long if means.power and means.power.on == "foe" else 0
    if actor.mapped:
        return [Band(0, long, None)]
    closest = actor.reach if actor.has.frenzied and not actor.foes else 0
    first = Band(closest, short, int(short)) if short > closest > 0 else Band(0, short, None)
    return [first, Band(max(short, closest), long, int(long))] if long > max(short, closest) else [first]


def shots(
    actor: Actor, gun: Gun, metres: int | None = None, at: Iterable[Actor] | None = None
) -> Iterator[LegalAction[fighter_actions.Fire]]:
    """List a shot at each foe in sight and in range, or at each of those given."""
    if at is None:
        at = enemies(actor, within=weapons.ranges(actor, gun)[1])
        if actor.mapped:
            sees, here = actor.terrain.sees, actor.at
            at = (each for each in at if sees(here, each.at))
    return (judge(actor, fighter_actions.Fire(actor.id, each.id, metres, gun=gun.key)) for each in at)


def charges(
    actor: Actor, metres: int | None = None, at: Iterable[Actor] | None = None
) -> Iterator[LegalAction[fighter_actions.Fight]]:
    """List a round against each foe that she is fighting, or else a charge at each foe."""
    targets = actor.foes or enemies(actor) if at is None else at
    return (judge(actor, fighter_actions.Fight(actor.id, each.id, metres)) for each in targets)


def powers(
    actor: Actor, skill: Skill, metres: int | None = None, at: Iterable[Actor] | None = None
) -> Iterator[LegalAction[fighter_actions.Invoke]]:
    """List a power's use on everyone that it is meant for, or on each of those given."""
    assert skill.power is not None
    if at is None:
        at = {"foe": enemies(actor), "ally": [actor, *_own_side(actor)], "self": [actor]}[skill.power.on]
    return (judge(actor, fighter_actions.Invoke(actor.id, each.id, metres, power=skill.key)) for each in at)


def _own_side(actor: Actor) -> list[Actor]:
    return [each for each in positions.bystanders(actor) if not actor.is_enemy(each)]


def can_move(actor: Actor) -> bool:
    """Return whether she may move at all, wherever to."""
    try:
        fighter_actions.Move(actor.id, "walk", Stance(), Goal("cover")).require_able(actor)
    except Refusal:
        return False
    return actor.can_act


def moves(actor: Actor) -> Iterator[LegalAction[fighter_actions.Move]]:
    id = actor.id
    if swimming.is_swimming(actor):
        yield judge(actor, fighter_actions.Move(id, "walk", Stance()))
    elif actor.mapped:
        for goal in _goals(actor):
            yield (walk := judge(actor, fighter_actions.Move(id, "walk", Stance(), goal)))
            # Wherever she can walk she can run, which spares a second search for the way.
            run = fighter_actions.Move(id, "run", Stance(), goal)
            yield judge(actor, run) if walk.refusal else LegalAction(run)
    else:
        yield from (
            judge(actor, fighter_actions.Move(id, gait, Stance(cover))) for gait in GAITS for cover in COVERS
        )
        if not actor.foes:
            yield judge(actor, fighter_actions.Move(id, "brace", actor.state.stance))


def _goals(actor: Actor) -> Iterator[Goal]:
    yield Goal("cover")
    if objectives.open_to(actor):
        yield Goal("objective")
    if objectives.carried(actor):
        yield Goal("home")
    if foes := enemies(actor, MOST_NAMED):
        yield from (Goal("toward", fighter=foe.id) for foe in foes)
        yield Goal("away")


def searches(
    actor: Actor, at: Iterable[Actor] | None = None
) -> Iterator[LegalAction[fighter_actions.Search]]:
    """In freeform, list a run to where each hidden foe was last seen."""
    if at is None:
        others = [] if actor.mapped else positions.bystanders(actor)
        at = [each for each in others if each.state.hidden and actor.is_enemy(each)][:MOST_NAMED]
    return (judge(actor, fighter_actions.Search(actor.id, each.id, 0, runs=True)) for each in at)


def door_actions(actor: Actor) -> Iterator[LegalAction[fighter_actions.WorkDoor]]:
    return (judge(actor, fighter_actions.WorkDoor(actor.id, side)) for side in doors.beside(actor))


def others(actor: Actor) -> Iterator[LegalAction[FighterAction]]:
    """List what is neither a move nor an attack. Fleeing is listed only where it carries something off."""
    id = actor.id
    options: list[FighterAction] = [
        fighter_actions.Hide(id),
        fighter_actions.GoOnOverwatch(id),
        fighter_actions.Use(id),
    ]
    if actor.has.treats_wounds:
        fallen = [each for each in _own_side(actor) if not each.state.standing]
        fallen.sort(key=lambda each: positions.distance(actor, each))
        options += [fighter_actions.Use(id, each.id) for each in fallen[:MOST_NAMED]]
    if objectives.carried(actor) and objectives.is_home(actor):
        options.append(fighter_actions.Flee(id))
    return (judge(actor, each) for each in options)


def means(actor: Actor) -> list[Gun | Skill]:
    """Return the guns and powers that she could use now, given a target."""
    if not actor.can_act or swimming.is_swimming(actor):
        return []
    guns = [] if actor.foes else weapons.ready(actor)
    return [*guns, *casting.powers(actor.fighter, actor.game.catalogue)]
