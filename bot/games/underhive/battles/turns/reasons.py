"""Why a turn's panel lacks something that its player expects. It tells only what her side can know."""

from collections.abc import Iterator

from bot.games.underhive import lookup
from bot.games.underhive.battles.plans import phrases
from bot.games.underhive.context import Context
from bot.ui.text import escape, small
from rules.underhive.battle.combat import weapons
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor, enemies
from rules.underhive.battle.state.records import Combatant
from rules.underhive.battle.turn import legal_actions
from rules.underhive.catalogue import Skill

MOST_REASONS = 3


def missing_guns(actor: Actor) -> list[str]:
    """Return why each gun that she carries is not on offer."""
    guns = weapons.guns(actor.fighter, actor.game.catalogue)
    if not guns or not actor.can_act:
        return []
    if actor.foes:
        return [f"{actor.name} is fighting hand to hand, so can't shoot."]
    reasons = filter(None, (weapons.cannot_fire(actor, gun) for gun in guns))
    return list(dict.fromkeys(reasons))[:MOST_REASONS]


def no_target(actor: Actor, means: Gun | Skill) -> str:
    """Return why a gun or a power has no target: sight or range."""
    if not (foes := enemies(actor)):
        return f"{means.name}: no foe is in the open."
    seen = [each for each in foes if not actor.mapped or actor.terrain.sees(actor.at, each.at)]
    if not seen:
        return f"{means.name}: no foe is in sight from here."
    if isinstance(means, Gun) and actor.mapped:
        nearest = min(seen, key=lambda it: positions.distance(actor, it))
        reach = weapons.ranges(actor, means)[1]
        if (metres := positions.distance(actor, nearest)) > reach:
            return f"{means.name}: its range is {reach:g} m, and {nearest.name} is at {metres:.0f} m."
    return f"{means.name}: no foe in sight can be reached with it."


def hidden_foes(actor: Actor) -> Iterator[str]:
    """Yield how to find the foes, if all of them are hiding."""
    others = (each for each in actor.game.under(Combatant, actor.battle.id) if each.side != actor.state.side)
    if any(each.present and each.hidden for each in others) and not enemies(actor, 1):
        yield f"Every foe is hidden. {_how_to_search(actor)}".rstrip()


def _how_to_search(actor: Actor) -> str:
    """Return a way to look that she still has in this turn, if there is one."""
    if actor.mapped:
        return "Move close to where one may be." if legal_actions.can_move(actor) else ""
    if any(legal_actions.legal(legal_actions.searches(actor))):
        return "Pick a search under Move, or use /battle search."
    return "If you have come close to one, use /battle search."


def plan_not_played(ctx: Context, actor: Actor) -> list[str]:
    """Return each step of a plan that failed, with its reason, for a caller who may know her plans."""
    setback, plan = actor.state.setback, actor.state.last_plan
    if setback is None or plan is None or not lookup.knows_all_about(ctx, actor.fighter):
        return []
    if setback.interrupted:
        return [f"**The plan has stopped.** {escape(' '.join(setback.reasons))}"]
    steps = (phrases.describe_step(ctx, actor.fighter, step) for step in plan.steps)
    reasons = (small(escape(f"{step}: {why}")) for step, why in zip(steps, setback.reasons, strict=False))
    return ["**No step of the plan could be played.**", *reasons]
