"""What a hit does: the roll to wound, the saves, and the injury roll."""

from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from rules.dice import Dice
from rules.underhive.amounts import amount
from rules.value import Value

NO_SAVE = 7


class Result(IntEnum):
    """From best to worst for the victim."""

    MISS = 0
    NO_WOUND = 1
    SAVED = 2
    WOUNDED = 3
    FLESH_WOUND = 4
    DOWN = 5
    OUT = 6


class Blow(Value):
    strength: int
    damage: str = "1"
    save_mod: int = 0
    high_impact: bool = False
    toxic: bool = False
    # A Down result becomes Out, with no lasting injury.
    stuns: bool = False
    rerolls_flesh_wound: bool = False


class Guard(Value):
    """A victim's defences. Saves are written N+."""

    toughness: int
    wounds: int = 1
    cover: int = NO_SAVE
    dodge: int = NO_SAVE
    ward: int = NO_SAVE
    armour: int = NO_SAVE
    # Extra faces of the injury die that are only a Flesh Wound, or that are Out.
    grit: int = 0
    frailty: int = 0


class Harm(NamedTuple):
    result: Result
    wounds_lost: int = 0
    wounding_hits: int = 0


def wounds(dice: Dice, strength: int, toughness: int) -> bool:
    edge = strength - toughness
    if abs(edge) > 3:
        return edge > 0
    return dice.at_least(min(6, max(2, 4 - edge)), "Wound")


def saves(dice: Dice, blow: Blow, guard: Guard) -> bool:
    """Each save is rolled until one passes. Only armour is worsened by the weapon."""
    return (
        dice.at_least(guard.cover, "Cover")
        or dice.at_least(guard.dodge, "Dodge")
        or dice.at_least(guard.ward, "Ward")
        or (guard.armour < NO_SAVE and dice.at_least(guard.armour - blow.save_mod, "Armour"))
    )


def injury(dice: Dice, blow: Blow, guard: Guard) -> Result:
    """A toxin has a table of its own, on which a 1 or 2 leaves its victim to fight on with no penalty."""
    flesh_wound = 1 + guard.grit + blow.toxic
    out = 5 if blow.high_impact or blow.strength >= 7 or guard.frailty else 6
    face = dice.die("Injury")
    if face <= flesh_wound and blow.rerolls_flesh_wound:
        face = dice.die("Injury re-roll")
    if face >= out:
        return Result.OUT
    if face <= flesh_wound:
        return Result.WOUNDED if blow.toxic else Result.FLESH_WOUND
    return Result.OUT if blow.stuns else Result.DOWN


def strike(dice: Dice, blow: Blow, guard: Guard) -> Harm:
    """A hit that leaves its victim at zero Wounds rolls once for injury, whatever its damage."""
    if not (blow.toxic or wounds(dice, blow.strength, guard.toughness)):
        return Harm(Result.NO_WOUND)
    if saves(dice, blow, guard):
        return Harm(Result.SAVED)
    lost = min(guard.wounds, amount(dice, blow.damage, "Damage"))
    return Harm(Result.WOUNDED if lost < guard.wounds else injury(dice, blow, guard), lost, 1)


def strikes(dice: Dice, blows: tuple[Blow, ...], guard: Guard) -> Harm:
    """Of several hits, only the worst result stands."""
    if not blows:
        return Harm(Result.MISS)
    first = dice.sub(strike, blows[0], guard)
    if len(blows) == 1:
        return first
    rest = dice.sub(strikes, blows[1:], replace(guard, wounds=guard.wounds - first.wounds_lost))
    return Harm(
        max(first.result, rest.result),
        first.wounds_lost + rest.wounds_lost,
        first.wounding_hits + rest.wounding_hits,
    )
