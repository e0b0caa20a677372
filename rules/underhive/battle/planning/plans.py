"""Playing a turn that was given ahead, or that the bot plays for someone."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from rules.errors import Refusal
from rules.underhive import covers
from rules.underhive.battle.combat import casting, declarations
from rules.underhive.battle.combat.action_base import FighterAction
from rules.underhive.battle.planning import autopilot, bursts, interruptions, steps
from rules.underhive.battle.state import events, hiding
from rules.underhive.battle.state.actors import Actor, everyone, update
from rules.underhive.battle.state.orders import Plan, Setback, Step
from rules.underhive.battle.state.records import Combatant
from rules.underhive.battle.turn import fighter_actions, legal_actions, turns

Cause = Literal["plan", "autopilot", "clock", "default"]


def has_no_choice(actor: Actor) -> bool:
    """Return whether, on a map, all that she can do is go on with a combat that she can't leave."""
    return actor.mapped and actor.locked_in and not casting.powers(actor.fighter, actor.game.catalogue)


def is_automatic(actor: Actor) -> bool:
    return actor.state.plan is not None or actor.state.autopilot or has_no_choice(actor)


def give(actor: Actor, plan: Plan | None) -> None:
    """Replace her plan. One that is unconfirmed is only remembered."""
    outlook = interruptions.outlook(actor) if plan and plan.rounds > 1 else None
    in_force = None if plan and plan.unconfirmed else plan
    actor.change(plan=in_force, last_plan=plan, outlook=outlook, setback=None)


def play(actor: Actor) -> None:
    """Play the first step that makes sense. If none does, the turn is left for her player."""
    plan = actor.state.plan
    if plan and plan.repeating and interruptions.news(actor):
        _interrupt(actor)
        return
    actor.change(plan=None)
    reasons: list[str] = []
    if plan:
        given = autopilot.cautious(actor) if plan.lapsed else plan.steps
        reasons = _try(actor, given, "clock" if plan.lapsed else "plan")
    if reasons or not plan:
        if actor.state.autopilot or has_no_choice(actor):
            if _try(actor, [Step("auto")], "autopilot" if actor.state.autopilot else "default"):
                turns.end(actor)
        elif plan and any(_is_held_up(actor, step) for step in plan.steps):
            actor.game.emit(events.Automatic(actor.id, "plan"))
            _carry_out(actor, [fighter_actions.Wait(actor.id)])
        else:
            actor.change(setback=Setback(tuple(reasons)))
            _explain(actor)
            return
    if plan:
        _count_round(actor, plan)


def _is_held_up(actor: Actor, step: Step) -> bool:
    """Return whether a step that failed was only a move to get closer, so that she may hold her ground."""
    if step.act != "wait" or step.goal is None:
        return False
    if step.goal.fighter is None:
        return step.goal.kind == "toward" or (step.goal.kind == "square" and not actor.foes)
    quarry = actor.game.find(Combatant, step.goal.fighter)
    return step.goal.kind == "toward" and quarry is not None and quarry.present and not quarry.hidden


def _count_round(actor: Actor, plan: Plan) -> None:
    """Keep a plan that has rounds left. Playing it again counts as an order from her player."""
    if plan.rounds > 1:
        actor.change(plan=replace(plan, rounds=plan.rounds - 1, repeating=True))
    if plan.repeating:
        update(actor.game, actor.state.battle, last_order_round=actor.battle.round)


def _interrupt(actor: Actor) -> None:
    """Stop all of her player's plans that the news has overtaken, so that she is asked only once."""
    for each in everyone(actor.game, actor.state.battle):
        plan, ours = each.state.plan, not actor.is_enemy(each) and each.fighter.player == actor.fighter.player
        if ours and plan and plan.repeating and (news := interruptions.news(each)):
            each.change(plan=None, setback=Setback(tuple(news), interrupted=True))
    _explain(actor)


def _explain(actor: Actor) -> None:
    """Say why her plan failed, to her side alone or, if she is a character, to her own player."""
    setback = actor.state.setback
    assert setback is not None
    with actor.game.privately(*covers.confidants(actor.fighter) or hiding.insiders(actor.game, actor.state)):
        actor.game.emit(events.PlanFailed(actor.id, setback.interrupted))
        actor.game.emit(events.PlanExplained(actor.id), words=" ".join(dict.fromkeys(setback.reasons)))


def _try(actor: Actor, given: Iterable[Step], cause: Cause) -> list[str]:
    """Play the first step that can be played. If none can, return a reason for each."""
    reasons = []
    for wanted in given:
        reason = ""
        for step in autopilot.choose(actor) if wanted.act == "auto" else [wanted]:
            try:
                chosen = steps.actions_for(actor, step)
            except Refusal as refusal:
                reason = reason or str(refusal)
            else:
                actor.game.emit(events.Automatic(actor.id, cause))
                _carry_out(actor, bursts.spread(actor, chosen) if wanted.act == "auto" else chosen)
                return []
        reasons.append(reason)
    return reasons


def _carry_out(actor: Actor, chosen: list[FighterAction]) -> None:
    """Carry out a step's actions until one ends the turn or is no longer legal, and then end the turn."""
    for at, action in enumerate(chosen):
        try:
            if at:
                legal_actions.require_legal(actor, action)
        except Refusal:
            break
        if declarations.declare(actor, action, automatic=True).carry_out(actor):
            break
    turns.end(actor, fought=isinstance(action, fighter_actions.Fight))
