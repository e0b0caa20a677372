"""What a hit does: the roll to wound, the saves, and the injury roll."""

from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from rules.dice import Dice
from rules.underhive.amounts import amount
from rules.value import Value

NO_SAVE = 7
# The least Strength that puts a fighter Out on a 5.
HIGH_IMPACT = 7


class Result(IntEnum):
    """What an attack did, from best to worst for the victim."""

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
    # The same, for her first injury roll alone.
    first_grit: int = 0
    first_frailty: int = 0
    steps_aside: bool = False


class Harm(NamedTuple):
    """What some hits did. A `stunned` victim is Out, and only from hits that leave no lasting injury."""

    result: Result
    wounds_lost: int = 0
    wounding_hits: int = 0
    flesh_wounds: int = 0
    stunned: bool = False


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
    """Roll for injury. Against a toxin, a 1 or 2 leaves the victim to fight on with no penalty."""
    harmless, flesh_wound = 2 if blow.toxic else 0, 1 + max(guard.grit, guard.first_grit)
    out = 5 if blow.high_impact or blow.strength >= HIGH_IMPACT or guard.frailty or guard.first_frailty else 6
    face = dice.die("Injury")
    if face <= max(harmless, flesh_wound) and blow.rerolls_flesh_wound:
        face = dice.die("Injury re-roll")
    if face >= out:
        return Result.OUT
    if face <= harmless:
        return Result.WOUNDED
    if face <= flesh_wound:
        return Result.FLESH_WOUND
    return Result.OUT if blow.stuns else Result.DOWN


def strike(dice: Dice, blow: Blow, guard: Guard) -> Harm:
    if guard.steps_aside and dice.at_least(4, "Step Aside"):
        return Harm(Result.MISS)
    if not (blow.toxic or wounds(dice, blow.strength, guard.toughness)):
        return Harm(Result.NO_WOUND)
    if saves(dice, blow, guard):
        return Harm(Result.SAVED)
    return damage(dice, blow, guard)


def damage(dice: Dice, blow: Blow, guard: Guard) -> Harm:
    """A hit that leaves its victim at zero Wounds rolls once for injury, whatever its damage."""
    lost = min(guard.wounds, amount(dice, blow.damage, "Damage"))
    result = Result.WOUNDED if lost < guard.wounds else injury(dice, blow, guard)
    return Harm(result, lost, 1, int(result == Result.FLESH_WOUND), blow.stuns and result == Result.OUT)


def strikes(dice: Dice, blows: tuple[Blow, ...], guard: Guard) -> Harm:
    """Of several hits the worst result stands. If that is a Flesh Wound, every Flesh Wound counts."""
    if not blows:
        return Harm(Result.MISS)
    first = dice.sub(strike, blows[0], guard)
    if len(blows) == 1:
        return first
    rest = dice.sub(strikes, blows[1:], _after(first, guard))
    worst = max(first.result, rest.result)
    return Harm(
        worst,
        first.wounds_lost + rest.wounds_lost,
        first.wounding_hits + rest.wounding_hits,
        first.flesh_wounds + rest.flesh_wounds if worst == Result.FLESH_WOUND else 0,
        worst == Result.OUT and all(each.stunned for each in (first, rest) if each.result == Result.OUT),
    )


def _after(harm: Harm, guard: Guard) -> Guard:
    if not harm.wounding_hits:
        return guard
    if harm.wounds_lost < guard.wounds:
        return replace(guard, wounds=guard.wounds - harm.wounds_lost)
    return replace(guard, wounds=0, first_grit=0, first_frailty=0)
