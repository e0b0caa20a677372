"""Ready-made plans, and aiming any plan at foes who were picked from a list."""

from collections.abc import Sequence
from dataclasses import replace

from rules.underhive.battle.state.orders import MOST_STEPS, Plan

# Posted selects hold these names.
STANCES = {
    "Shoot, else advance": "shoot, else advance and shoot, else run toward the nearest foe, else take cover",
    "Shoot from cover": "take cover and shoot, else overwatch, else take cover",
    "Hold the line": "shoot, else overwatch, else wait",
    "Charge": "charge, else advance and shoot, else run toward the nearest foe",
    "Fall back": "retreat and shoot, else retreat, else take cover",
    "Go for the objective": "walk to the objective and use it, else run to the objective, else shoot",
    "Overwatch": "overwatch, else take cover",
    "Hide": "hide, else take cover",
    "Let autopilot pick": "autopilot",
    "No plan": "none",
}


def aimed_at(plan: Plan, foes: Sequence[int]) -> Plan:
    """Try the attacks that name no target against these foes first, as far as the plan has room."""
    open_attacks = [it for it in plan.steps if it.attacks and not it.square and isinstance(it.target, str)]
    aimed = [replace(step, target=foe) for foe in foes for step in open_attacks if step.act != "power"]
    return replace(plan, steps=(*aimed[: MOST_STEPS - len(plan.steps)], *plan.steps))
