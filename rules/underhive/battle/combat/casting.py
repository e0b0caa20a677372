"""Using a psychic power."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.underhive import psychic
from rules.underhive.battle.combat import aiming, ammo, perils, weapons
from rules.underhive.battle.consequences import areas, falling, harm, impacts
from rules.underhive.battle.state import events, hiding, positions
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Situation
from rules.underhive.catalogue import Catalogue, Power, Skill
from rules.underhive.records import Fighter


def powers(fighter: Fighter, catalogue: Catalogue) -> list[Skill]:
    return [skill for key in fighter.skills if (skill := catalogue.skills[key]).power]


def cast(
    psyker: Actor,
    skill: Skill,
    target: Actor,
    situation: Situation,
    inside: Sequence[Actor],
    edge: Sequence[Actor],
) -> None:
    """Use a psychic power. It succeeds or fails as rolled, and then any Perils follow."""
    game, power = psyker.game, require_able(psyker, skill, target, situation)
    if (inside or edge) and not power.mode.area:
        raise Refusal(f"{skill.name} touches only its target. Leave out the other names.")
    hiding.reveal(psyker)
    shadow = positions.in_shadow(psyker, target, situation.range)
    test = psychic.roll_power(game.dice, leadership := positions.leadership(psyker), shadow=shadow)
    game.emit(events.Cast(psyker.id, skill.key, target.id, leadership, *test))
    if test.success:
        if power.mode.strength:
            psyker.make_noise()
        attack = harm.Attack(psyker.id, skill.key, power.mode, psychic=True)
        if attack.area and psyker.mapped:
            areas.hit_all_in_area(attack, *areas.caught(psyker, power.mode, target.at))
        elif attack.area:
            areas.hit_all_in_area(attack, [target, *inside], edge, first=situation)
        elif power.mode.strength:
            impacts.hit(attack, target, situation)
        else:
            _apply_power(power, target)
            if power.mode.inflicts in target.body.marks:
                impacts.note_victor(target, psyker.id)
    if test.perils and psyker.state.present:
        perils.strike(psyker)


def require_able(psyker: Actor, skill: Skill, target: Actor, situation: Situation) -> Power:
    power, name = skill.power, skill.name
    if power is None or skill.key not in psyker.fighter.skills:
        raise Refusal(f"{psyker.name} doesn't know that power.")
    aiming.require_seen(psyker, target, situation)
    if psyker.state.gait == "run":
        raise Refusal(f"{psyker.name} ran this turn, and can do nothing else.")
    if power.on == "self" and target != psyker:
        raise Refusal(f"{name} works only on the psyker. Leave out the target.")
    if power.on == "foe" and target == psyker:
        raise Refusal(f"{name} needs a target.")
    if power.on == "ally" and psyker.is_enemy(target) and not psyker.battle.lone_attack:
        raise Refusal(f"{name} works only on an ally, and {target.name} isn't one.")
    if power.on != "self" and (situation.range or 0) > power.mode.long:
        raise Refusal(f"{name} reaches {power.mode.long} m. Move closer, or use another power.")
    return power


def _apply_power(power: Power, target: Actor) -> None:
    for key in power.cures:
        if key in target.body.marks:
            harm.clear(target, key)
    if power.mode.inflicts:
        harm.afflict(target, power.mode)
    if power.mode.inflicts == "pinned" and "pinned" in target.body.marks:
        falling.risk_fall(target)
    if power.heals:
        down = target.body.health == "down"
        target.change_body(health="up", flesh_wounds=max(0, target.body.flesh_wounds + (1 if down else -1)))
        target.game.emit(events.Healed(target.id, down))
    if power.jams:
        carried = weapons.guns(target.fighter, target.game.catalogue)
        if gun := next((gun for gun in carried if weapons.has_ammo(target, gun)), None):
            ammo.check(target, gun)
