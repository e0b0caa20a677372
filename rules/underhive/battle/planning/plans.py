"""Playing a turn that was given ahead, or that the bot plays for someone."""

from collections.abc import Iterable
from typing import Literal

from rules.errors import Refusal
from rules.underhive.battle.combat import casting, declarations
from rules.underhive.battle.combat.action_base import FighterAction
from rules.underhive.battle.planning import autopilot, steps
from rules.underhive.battle.state import events, hiding
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import Step
from rules.underhive.battle.turn import fighter_actions, legal_actions, turns

Cause = Literal["plan", "autopilot", "clock", "default"]


def has_no_choice(actor: Actor) -> bool:
    """On a map, nobody is waited for just to go on with a combat that she can't leave."""
    return actor.mapped and actor.locked_in and not casting.powers(actor.fighter, actor.game.catalogue)


def is_automatic(actor: Actor) -> bool:
    return actor.state.plan is not None or actor.state.autopilot or has_no_choice(actor)


def play(actor: Actor) -> None:
    """Play the first step that makes sense. If none does, the turn is left for her player."""
    plan = actor.state.plan
    actor.change(plan=None)
    why = ""
    if plan:
        given = autopilot.cautious(actor) if plan.lapsed else plan.steps
        why = _try(actor, given, "clock" if plan.lapsed else "plan")
        if not why:
            return
    if actor.state.autopilot or has_no_choice(actor):
        if _try(actor, [Step("auto")], "autopilot" if actor.state.autopilot else "default"):
            turns.end(actor)
        return
    insiders = tuple(hiding.insiders(actor.game, actor.state))
    # If the table was waiting for her already, nothing has changed for it.
    with actor.game.among(insiders if actor.id in actor.battle.up else None):
        actor.game.emit(events.PlanFailed(actor.id))
    with actor.game.privately(*insiders):
        actor.game.emit(events.PlanExplained(actor.id), words=why)


def _try(actor: Actor, given: Iterable[Step], cause: Cause) -> str:
    """Play the first step that can be played. If none can, return the reason why the first could not."""
    reasons = []
    for wanted in given:
        for step in autopilot.choose(actor) if wanted.act == "auto" else [wanted]:
            try:
                chosen = steps.actions_for(actor, step)
            except Refusal as refusal:
                reasons.append(str(refusal))
            else:
                actor.game.emit(events.Automatic(actor.id, cause))
                _carry_out(actor, chosen)
                return ""
    return reasons[0]


def _carry_out(actor: Actor, chosen: list[FighterAction]) -> None:
    """Something may happen on the way that spoils the rest of the turn."""
    for at, action in enumerate(chosen):
        try:
            if at:
                legal_actions.require_legal(actor, action)
        except Refusal:
            break
        if declarations.declare(actor, action, automatic=True).carry_out(actor):
            break
    turns.end(actor, fought=isinstance(action, fighter_actions.Fight))
