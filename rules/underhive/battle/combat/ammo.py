"""Ammo rolls, and everything that spares a fighter one."""

from collections.abc import Callable

from rules.underhive import shooting, territory
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.consequences import harm
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.catalogue import Mode
from rules.underhive.effects import Effects
from rules.underhive.gun_gear import first_gun
from rules.underhive.profiles import profile
from rules.underhive.records import roster

# A reload spares the first roll of a gun this reliable, since +1 is no use to it.
RELIABLE = 2


def check(actor: Actor, gun: Gun) -> None:
    """Make an ammo roll. A failure puts the weapon out of use for this battle."""
    game, key, mode = actor.game, gun.item.key, gun.mode
    always_fails = mode.ammo >= shooting.ALWAYS_FAILS
    one_shot = always_fails and mode.template
    if _passes(actor, gun, one_shot=one_shot) or (not one_shot and _ignores_failure(actor)):
        game.emit(events.Jammed(actor.id, key, "held"))
        return
    actor.change(jammed=(*actor.state.jammed, key))
    if mode.explodes:
        game.emit(events.Jammed(actor.id, key, "exploded"))
        harm.suffer_hazard(actor, harm.Attack(None, key, Mode(strength=mode.strength - 1)))
    else:
        game.emit(events.Jammed(actor.id, key, "spent" if always_fails else "jammed"))


def _passes(actor: Actor, gun: Gun, *, one_shot: bool) -> bool:
    """Return whether she passes an ammo roll. A workshop passes her first, even one that always fails."""
    game, has, gang, rating = actor.game, actor.has, actor.fighter.gang, gun.mode.ammo
    matchless = _serves(actor, gun, lambda effects: effects.never_jams)
    if matchless and rating < shooting.ALWAYS_FAILS:
        return True
    workshop = has.passes_first_ammo_roll or any(land.workshop for land in territory.lands_of(game, gang))
    if workshop and not one_shot and actor.once("workshop"):
        return True
    if matchless:
        return game.dice.at_least(4, "Ammo")
    reload = _serves(actor, gun, lambda effects: effects.reloads)
    if reload and rating <= RELIABLE and actor.once("reload"):
        return True
    mates = (profile(each, game.catalogue) for each in roster(game, gang) if each.status == "active")
    armourer = max((each.effects.gang_ammo_bonus for each in mates), default=0)
    bonus = has.ammo_bonus + reload + armourer + actor.battle.ammo_bonus.get(gang, 0)
    return shooting.has_ammo(game.dice, rating, bonus)


def _ignores_failure(actor: Actor) -> bool:
    game, has, me = actor.game, actor.has, actor.fighter
    mates = (profile(each, game.catalogue) for each in roster(game, me.gang) if each.battle == me.battle)
    return (
        (has.ignores_first_ammo_failure and actor.once("spare ammo"))
        or (has.clears_jams and game.dice.at_least(4, "Weaponsmith"))
        or (any(each.effects.repairs_guns for each in mates) and game.dice.at_least(4, "Auto-repairer"))
    )


def _serves(actor: Actor, gun: Gun, gives: Callable[[Effects], bool]) -> bool:
    """Return whether such gear of hers serves this gun: the one it was bought for, or else her first."""
    fighter, catalogue = actor.fighter, actor.game.catalogue
    if not gives(actor.has):
        return False
    for key, served in fighter.made_for.items():
        if key in fighter.kit and gives(catalogue.items[key].effects):
            return served == gun.item.key
    return first_gun(fighter, catalogue) == gun.item
