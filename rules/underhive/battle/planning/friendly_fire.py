"""Which of her own side a step of a plan would hit."""

from dataclasses import replace

from rules.underhive.battle.combat import weapons
from rules.underhive.battle.consequences import areas
from rules.underhive.battle.state.actors import Actor, everyone
from rules.underhive.battle.state.orders import Plan, Step


def victims(actor: Actor, step: Step) -> list[Actor]:
    """Return the friend that it names, and those who now stand under the area of its weapon."""
    if not (step.square or isinstance(step.target, int)) or not _does_harm(actor, step):
        return []
    present = everyone(actor.game, actor.state.battle)
    target = next((each for each in present if each.id == step.target), None)
    hit = [target] if target and not step.square else []
    guns = weapons.guns(actor.fighter, actor.game.catalogue) if step.act == "shoot" else []
    named = (gun for gun in guns if gun.key == step.means or (step.square and not step.means))
    if (gun := next((each for each in named if each.area), None)) is None:
        return [each for each in hit if not actor.is_enemy(each)]
    if gun.mode.obscures:
        return []
    if step.square:
        zone = areas.zone_of(actor, gun.mode, step.square)
        hit += [each for each in present if zone(each.at)]
    elif target and (not target.state.hidden or not actor.is_enemy(target)):
        hit += areas.caught_by(actor, gun.mode, target)
    return [each for each in hit if not actor.is_enemy(each)]


def _does_harm(actor: Actor, step: Step) -> bool:
    if step.act != "power":
        return step.attacks
    skill = actor.game.catalogue.skills.get(step.means or "")
    return bool(skill and skill.power and skill.power.on == "foe")


def queried(actor: Actor, plan: Plan) -> Plan:
    """Return the plan, unconfirmed if any step would hit a friend."""
    steps = tuple(replace(step, reckless=bool(victims(actor, step))) for step in plan.steps)
    return replace(plan, steps=steps, unconfirmed=any(step.reckless for step in steps))
