"""Which battle a request is about, and whose turn it means."""

from collections.abc import Iterable

from bot.requests import Ref
from bot.store.visit import Visit
from bot.ui.matching import match
from bot.underhive import lookup
from rules.errors import Refusal
from rules.underhive.battle.combat import weapons
from rules.underhive.battle.movement import hiding
from rules.underhive.battle.records import Battle, Combatant
from rules.underhive.records import Fighter


def battle_here(visit: Visit) -> Battle | None:
    """The thread says which. Anywhere else, it is the only one that the caller is in."""
    kind, _, id = visit.lane.partition(":")
    if kind == "battle":
        return visit.get(Battle, int(id))
    mine = {each.battle for each in lookup.my_fighters(visit)} - {None}
    return visit.get(Battle, mine.pop()) if len(mine) == 1 else None


def the_battle(visit: Visit, id: int | None = None) -> Battle:
    battle = visit.get(Battle, id) if id else battle_here(visit)
    live = [battle] if battle else [each for each in visit.all(Battle) if not each.over]
    if len(live) != 1:
        raise Refusal("Use that in the battle's own thread." if live else "No battle is being fought.")
    return live[0]


def live_battle(visit: Visit, id: int | None = None, step: int | None = None) -> Battle:
    battle = the_battle(visit, id)
    if battle.over:
        raise Refusal("That battle is over, so nothing changed.")
    if step not in (None, battle.step):
        raise Refusal("That button is from an earlier turn, so nothing changed.")
    return battle


def _unengaged(fighters: Iterable[Fighter]) -> list[Fighter]:
    return [each for each in fighters if each.battle is None and each.status == "active"]


def on_field(visit: Visit, battle: int | None) -> list[Fighter]:
    """With no battle, give everyone who is in none."""
    if battle is None:
        return list(visit.derived(Fighter, _unengaged))
    return [visit.get(Fighter, each.id) for each in visit.under(Combatant, battle) if each.present]


def is_visible(visit: Visit, combatant: Combatant) -> bool:
    return not combatant.hidden or visit.sees(hiding.insiders(visit, combatant))


def mine_in(visit: Visit, battle: Battle) -> list[Fighter]:
    """Give the caller's fighters who are still on the field, in the order of play."""
    present = (visit.get(Fighter, id) for id in battle.order if visit.get(Combatant, id).present)
    return [each for each in present if lookup.plays(visit, each)]


def gun_key(visit: Visit, fighter: Fighter, typed: str) -> str:
    """A weapon's plain name means its first setting."""
    guns = weapons.guns(fighter, visit.catalogue)
    if keyed := [gun for gun in guns if typed in (gun.key, gun.item.key)]:
        return keyed[0].key
    if "(" in typed:
        return match(typed, guns, "weapon to fire").key
    item = match(typed, dict.fromkeys(gun.item for gun in guns), "weapon to fire")
    return next(gun.key for gun in guns if gun.item == item)


def mine_up(visit: Visit, battle: Battle) -> list[Fighter]:
    return [each for id in battle.up if lookup.plays(visit, each := visit.get(Fighter, id))]


def acting(visit: Visit, ref: Ref | None, step: int | None = None) -> Fighter:
    """With no name, it is the caller's fighter whose turn it is, and first one who has started it."""
    if step is None and visit.lane.startswith("battle:"):
        live_battle(visit)
    if ref is None and (battle := battle_here(visit)):
        up = sorted(mine_up(visit, battle), key=lambda each: visit.get(Combatant, each.id).gait == "still")
        if not up:
            waiting = ", ".join(visit.get(Fighter, id).name for id in battle.up[:5])
            raise Refusal(f"It isn't your turn. The battle is waiting for {waiting}.")
        ref = up[0].id
    fighter = lookup.own_fighter(visit, ref, public=True)
    combatant = visit.find(Combatant, fighter.id)
    if combatant and not is_visible(visit, combatant) and not lookup.plays(visit, fighter):
        raise Refusal(
            f"{fighter.name} is hidden from a GM who plays. To move play on, use /battle autopilot."
        )
    if step is not None:
        if fighter.battle is None:
            raise Refusal("That battle is over, so nothing changed.")
        live_battle(visit, fighter.battle, step)
    return fighter
