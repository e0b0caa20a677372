"""Turning one step of a plan into the actions that a player would have asked for."""

from dataclasses import replace

from rules.errors import Refusal
from rules.underhive.battle.combat import aiming, weapons
from rules.underhive.battle.combat.action_base import FighterAction
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.consequences import areas, swimming
from rules.underhive.battle.movement import moving, routes
from rules.underhive.battle.planning import friendly_fire, purpose, tactics
from rules.underhive.battle.scenarios import objectives
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor, enemies, hypothetical
from rules.underhive.battle.state.orders import Goal, Step
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn import fighter_actions, legal_actions

MOST_SHOTS_WEIGHED = 10
MOST_CHARGES_WEIGHED = 5


def require_possible(actor: Actor, step: Step) -> None:
    """Refuse, as a plan is given, a step that could never be played."""
    has, goal, name = actor.has, step.goal, actor.name
    if not actor.mapped and (step.square or (goal and goal.kind == "square")):
        raise Refusal("This battle has no map, so a plan can't name a square.")
    if actor.mapped and step.range is not None:
        raise Refusal("The map settles the range. Leave it out.")
    if actor.mapped and step.act == "search":
        raise Refusal("On a map, a fighter notices hidden foes by herself. Plan a move instead.")
    for square in filter(None, (step.square, goal.square if goal else None)):
        actor.terrain.field.require(square)
    if goal and (step.act in ("overwatch", "auto", "search") or (step.act == "hide" and not has.dives)):
        raise Refusal(f"That takes a whole turn, so {name} can't move first. Plan one or the other.")
    if step.run and step.act in ("shoot", "power", "use") and not (step.act == "shoot" and has.fires_running):
        raise Refusal(f"Running ends {name}'s turn. Walk instead, or only run.")


def actions_for(actor: Actor, step: Step) -> list[FighterAction]:
    """Return the actions that play a step, or refuse it. This rolls nothing, and changes nothing."""
    if swimming.is_swimming(actor):
        goal = step.goal if swimming.may_steer(actor) else None
        return [_legal(actor, fighter_actions.Move(actor.id, "walk", actor.state.stance, goal))]
    if step.act == "charge":
        return [_charge(actor, step)]
    if step.act == "shoot" and step.goal and not step.square and not isinstance(step.target, int):
        _require_foe_in_reach(actor, step)
    moves, then = _move(actor, step)
    return [*moves, _act(then, step)]


def _legal(actor: Actor, action: FighterAction) -> FighterAction:
    legal_actions.require_legal(actor, action)
    return action


def _require_foe_in_reach(actor: Actor, step: Step) -> None:
    """Refuse a shot if no move could bring any foe into range, which spares the search for a way."""
    furthest = max(weapons.ranges(actor, gun)[1] for gun in _guns(actor, step))
    if not enemies(actor, 1, within=furthest + moving.allowance(actor, step.gait)):
        raise Refusal(f"{actor.name} has no clear shot.")


def _move(actor: Actor, step: Step) -> tuple[list[FighterAction], Actor]:
    """Return the move, if one is needed, and the fighter as she will be after it."""
    if (goal := step.goal) is None:
        return [], actor
    if goal.fighter is not None:
        _named(actor, goal.fighter)
    move = fighter_actions.Move(actor.id, step.gait, actor.state.stance, goal)
    move.require_able(actor)
    if not actor.mapped:
        if goal.kind == "cover" and positions.by_cover(actor):
            return [], actor
        stance = Stance("partial" if goal.kind == "cover" else "none")
        return [fighter_actions.Move(actor.id, step.gait, stance)], hypothetical(
            actor, gait=step.gait, stance=stance
        )
    if goal == Goal("toward") and not enemies(actor, 1):
        goal = Goal("square", purpose.place_to_search(actor))
        return _move(actor, replace(step, goal=goal))
    metres = moving.allowance(actor, step.gait)
    way = routes.find(actor, goal, metres)
    reached = moving.cut(actor, way, metres)
    if not reached and (step.act != "wait" or (not way and goal.kind in ("cover", "square"))):
        return [], actor
    if not reached and way and goal.kind == "toward" and not step.run:
        # A ladder, or a file of friends, may be more than a walk.
        return _move(actor, replace(step, run=True))
    if not reached:
        raise Refusal(f"{actor.name} can get no closer to that.")
    if not actor.has.leaps:
        move = replace(move, goal=Goal("square", reached[-1][0]))
    return [move], hypothetical(actor, gait=step.gait, at=reached[-1][0])


def _act(actor: Actor, step: Step) -> FighterAction:
    action: FighterAction
    match step.act:
        case "shoot":
            return _shot(actor, step)
        case "power":
            return _power(actor, step)
        case "search":
            named = [_named(actor, step.target)] if isinstance(step.target, int) else None
            return legal_actions.first_legal(
                legal_actions.searches(actor, named), f"Nobody is hiding from {actor.name}."
            )
        case "hide":
            action = fighter_actions.Hide(actor.id)
        case "overwatch":
            quarry = _quarry(actor, step.target, step).id if isinstance(step.target, int) else None
            ambush = actor.has.ambushes and positions.by_cover(actor) and not actor.state.hidden
            action = fighter_actions.GoOnOverwatch(
                actor.id, step.facing, quarry, step.means, hide=ambush, range=step.range
            )
        case "use":
            action = fighter_actions.Use(
                actor.id, _named(actor, step.target).id if isinstance(step.target, int) else None
            )
        case "flee":
            if step.goal and not objectives.is_home(actor):
                raise Refusal(f"{actor.name} can't reach the edge this turn.")
            action = fighter_actions.Flee(actor.id)
        case _:
            if actor.foes:
                raise Refusal(f"{actor.name} is fighting hand to hand.")
            action = fighter_actions.Wait(actor.id)
    return _legal(actor, action)


def _named(actor: Actor, id: int) -> Actor:
    fighter_actions.require_present(actor.game, actor.battle, id)
    return Actor(actor.game, id)


def _quarry(actor: Actor, id: int, step: Step) -> Actor:
    """Return the step's target. Refuse a foe who is Down, unless the step is to finish her off."""
    target = _named(actor, id)
    if actor.is_enemy(target) and not target.state.standing and not step.finish:
        raise Refusal(f"{target.name} is Down already.")
    return target


def _targets(actor: Actor, step: Step, within: float) -> list[Actor]:
    if isinstance(step.target, int):
        return [_quarry(actor, step.target, step)]
    anyone_up = any(foe.state.standing for foe in enemies(actor, 1))
    return [foe for foe in enemies(actor, within=within) if foe.state.standing or not anyone_up]


def _guns(actor: Actor, step: Step) -> list[Gun]:
    ready = [gun for gun in weapons.ready(actor) if step.means in (None, gun.key)]
    # With none ready, `choose_gun` gives the reason.
    return ready or [aiming.choose_gun(actor, step.means)]


def _shot(actor: Actor, step: Step) -> FighterAction:
    """Return the shot for a step. With no weapon named, it is the best one that spares her friends."""
    guns = _guns(actor, step)
    if (step.means or step.square) and not step.reckless and (hit := friendly_fire.victims(actor, step)):
        raise Refusal(f"{actor.name} would hit {hit[0].name}.")
    if step.square:
        return _legal(actor, fighter_actions.Fire(actor.id, actor.id, gun=step.means, square=step.square))
    targets = _targets(actor, step, max(weapons.ranges(actor, gun)[1] for gun in guns))
    if actor.mapped and not isinstance(step.target, int):
        sees, here = actor.terrain.sees, actor.at
        targets = [each for each in targets if sees(here, each.at)]
    shots: list[tuple[float, Gun, Actor]] = []
    for target in targets:
        situation = aiming.view(actor, target, step.range)
        shots += [
            (tactics.shot_worth(actor, gun, target, situation), gun, target)
            for gun in guns
            if aiming.can_shoot(actor, target, gun, situation)
            and (step.reckless or _spares_friends(actor, gun, target, named=bool(step.means)))
        ]
        if shots and (step.target == "nearest" or len(shots) >= MOST_SHOTS_WEIGHED):
            break
    if not shots and isinstance(step.target, int):
        legal_actions.require_legal(
            actor, fighter_actions.Fire(actor.id, step.target, step.range, gun=step.means)
        )
    shots.sort(key=lambda shot: -shot[0])
    best_first = (
        act for _, gun, target in shots for act in legal_actions.shots(actor, gun, step.range, [target])
    )
    return legal_actions.first_legal(best_first, f"{actor.name} has no clear shot.")


def _spares_friends(actor: Actor, gun: Gun, target: Actor, *, named: bool) -> bool:
    """Return whether a shot endangers no friend. Smoke that she was told to throw may fall on anyone."""
    return (named and gun.mode.obscures) or not areas.endangers_friends(actor, gun.mode, target)


def _charge(actor: Actor, step: Step) -> FighterAction:
    if actor.foes and not isinstance(step.target, int):
        targets = actor.foes[:MOST_CHARGES_WEIGHED]
    else:
        targets = _targets(actor, step, actor.reach + moving.LEAP + 2)[:MOST_CHARGES_WEIGHED]
    if step.target == "best":
        targets.sort(key=lambda foe: -tactics.charge_worth(actor, foe))
    return legal_actions.first_legal(
        legal_actions.charges(actor, step.range, targets), f"{actor.name} has nobody in reach."
    )


def _power(actor: Actor, step: Step) -> FighterAction:
    skill = actor.game.catalogue.skills.get(step.means or "")
    if skill is None or skill.power is None:
        raise Refusal(f"{actor.name} doesn't know that power.")
    own = skill.power.on == "self" or (skill.power.on == "ally" and not isinstance(step.target, int))
    targets = [actor] if own else _targets(actor, step, skill.power.mode.long)
    return legal_actions.first_legal(
        legal_actions.powers(actor, skill, step.range, targets), f"{actor.name} has no target."
    )
