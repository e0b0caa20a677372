"""Choosing some of a player's fighters, by group or one by one, in few enough letters to fit a button."""

from collections.abc import Collection, Sequence

from bot.games.underhive.context import Context
from rules.errors import StaleButton, require_fresh
from rules.underhive.battle.combat import weapons
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import TWO_HANDED
from rules.underhive.records import Fighter


def groups(ctx: Context, fighters: Sequence[Fighter]) -> dict[str, list[Fighter]]:
    """Return the groups that hold some of them, but not all."""
    found = {"Without a plan": [each for each in fighters if not ctx.get(Combatant, each.id).plan]}
    for each in fighters:
        found.setdefault(_armament(ctx, each), []).append(each)
    return {name: members for name, members in found.items() if 0 < len(members) < len(fighters)}


def _armament(ctx: Context, fighter: Fighter) -> str:
    kinds = {gun.item.kind for gun in weapons.guns(fighter, ctx.catalogue)}
    if kinds & {"heavy", "special"}:
        return "Big guns"
    return "Rifles and shotguns" if kinds.intersection(TWO_HANDED) else "Pistols and blades"


def pack(battle: Battle, ids: Collection[int]) -> str:
    """Return the length of the order of play, and a bit for each of their places in it."""
    bits = sum(1 << place for place, id in enumerate(battle.order) if id in ids)
    return f"{len(battle.order)}.{bits:x}"


def unpack(battle: Battle, packed: str, among: Sequence[Fighter]) -> list[Fighter]:
    """Return those of `among` who were packed. An empty text stands for them all."""
    if not packed:
        return list(among)
    length, _, digits = packed.partition(".")
    require_fresh(length, str(len(battle.order)), remedy="Use /plan again.")
    try:
        bits = int(digits, 16)
    except ValueError:
        raise StaleButton from None
    ids = {id for place, id in enumerate(battle.order) if bits >> place & 1}
    return [each for each in among if each.id in ids]
