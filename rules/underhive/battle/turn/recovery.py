"""The last step of a turn: getting up, and shaking conditions off."""

from rules.dice import Chart
from rules.errors import Refusal
from rules.underhive.battle.consequences import clouds, harm, swimming
from rules.underhive.battle.state import events, hiding, positions
from rules.underhive.battle.state.actors import Actor, enemies
from rules.underhive.wounds import Blow, Result, damage

WEB_STRENGTH = 9
# The highest recovery roll on which a medi-pack gets her up.
WITH_MEDI_PACK = 4


def recover(actor: Actor) -> None:
    """Play her recovery phase. A condition that began in this very turn has to wait for the next."""
    if actor.body.health == "down":
        _roll_recovery(actor)
    for key in actor.state.began_with:
        if actor.state.present and key in actor.body.marks:
            _shake_off(actor, key)
    if actor.state.present and actor.state.swum is not None:
        swimming.endure(actor)


def require_treatable(medic: Actor, patient: Actor) -> None:
    if not medic.has.treats_wounds:
        raise Refusal(f"{medic.name} has no medi-pack.")
    if medic.foes or medic.state.gait == "run":
        raise Refusal(f"{medic.name} can't use a medi-pack after running, or while fighting hand to hand.")
    if patient.body.health != "down" or medic.is_enemy(patient):
        raise Refusal(f"A medi-pack is for an ally who is Down, and {patient.name} isn't one.")
    walled_off = medic.mapped and medic.terrain.walled_off(medic.at, patient.at)
    if walled_off or positions.distance(medic, patient) >= 2:
        raise Refusal(f"{medic.name} must be beside {patient.name}. Move there first.")


def treat(medic: Actor, patient: Actor) -> None:
    hiding.reveal(medic)
    medic.game.emit(events.Treated(medic.id, patient.id))
    _roll_recovery(patient, gets_up=WITH_MEDI_PACK)


def _roll_recovery(actor: Actor, gets_up: int = 1) -> None:
    """Roll for a fighter who is Down. True Grit counts, since this is the injury roll made again."""
    gets_up = max(gets_up, 1 + actor.has.regenerates, 1 + actor.has.grit)
    rows = {gets_up: Result.FLESH_WOUND, 5: Result.DOWN, 6: Result.OUT}
    result = actor.game.dice.chart(Chart(rows), "Recovery")
    actor.game.emit(events.Recovered(actor.id, result))
    if result == Result.FLESH_WOUND:
        actor.change_body(health="up", flesh_wounds=actor.body.flesh_wounds + 1)
    elif result == Result.OUT:
        harm.fall(actor, out=True)


def _shake_off(actor: Actor, key: str) -> None:
    game = actor.game
    match game.catalogue.marks[key].ends:
        case "battle":
            return
        case "turn":
            free = True
        case "rally":
            if not _may_rally(actor):
                return
            free = harm.passes(actor, "leadership")
        case "toughness":
            if actor.state.at in clouds.dangers(game, actor.battle):
                return
            free = harm.passes(actor, "toughness", reroll=key == "choking" and actor.has.gas_mask)
        case "five_up":
            free = game.dice.at_least(5, "Recovery")
        case "struggle":
            free = game.dice.at_least(WEB_STRENGTH - actor.stats.strength, "Struggle")
            if not free:
                _web_tightens(actor, key)
                return
    if free:
        harm.clear(actor, key)
    else:
        game.emit(events.Lingers(actor.id, key))


def _may_rally(actor: Actor) -> bool:
    """Return whether she may try to rally. On a map, she must be beside cover or out of sight."""
    if not actor.mapped or positions.by_cover(actor):
        return True
    return not any(foe.state.standing and actor.terrain.sees(foe.at, actor.at) for foe in enemies(actor))


def _web_tightens(actor: Actor, key: str) -> None:
    hurt = damage(actor.game.dice, Blow(1), actor.guard())
    actor.game.emit(events.Struck(None, actor.id, key, hurt.result, was_down=actor.body.health == "down"))
    harm.suffer(actor, hurt, actor.state.victor)
