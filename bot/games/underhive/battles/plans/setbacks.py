"""What a fighter's turn panel says of a plan that was not played."""

from bot.games.underhive import knowledge, lookup
from bot.games.underhive.battles.plans import phrases
from bot.games.underhive.context import Context
from bot.ui.text import escape, small
from rules.underhive.battle.state.actors import Actor


def setback_lines(ctx: Context, actor: Actor) -> list[str]:
    """Return each step with its reason, for a caller who may know her plans."""
    setback, plan = actor.state.setback, actor.state.last_plan
    if setback is None or plan is None or not lookup.is_insider(ctx, actor.fighter.gang):
        return []
    if knowledge.could_be_under_cover(ctx, actor.fighter):
        return []
    if setback.interrupted:
        return [f"**The plan has stopped.** {escape(' '.join(setback.reasons))}"]
    steps = (phrases.describe_step(ctx, actor.fighter, step) for step in plan.steps)
    reasons = (small(escape(f"{step}: {why}")) for step, why in zip(steps, setback.reasons, strict=False))
    return ["**No step of the plan could be played.**", *reasons]
