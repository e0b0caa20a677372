"""Saves, and one attack's way through Armour, HP and WAR."""

from enum import IntEnum

from rules.dice import Dice, odds
from rules.party.odds import Odds, by_name
from rules.value import Value

ENHANCED_DIE, IMPAIRED_DIE = 12, 4


class Result(IntEnum):
    UNHARMED = 0
    HURT = 1
    WOUNDED = 2
    CRITICAL = 3
    DEAD = 4


class Blow(Value):
    """A die of damage, and what it meets."""

    die: int
    armour: int
    hp: int
    war: int


class Outcome(Value):
    """What a blow did. `hp` and `war` are what the target has left."""

    result: Result
    damage: int
    hp: int
    war: int


def saves(dice: Dice, score: int, label: str) -> bool:
    return dice.at_most(score, f"{label} save", sides=20)


def damage_die(die: int, *, enhanced: bool, impaired: bool) -> int:
    if enhanced == impaired:
        return die
    return ENHANCED_DIE if enhanced else IMPAIRED_DIE


def strike(dice: Dice, blow: Blow) -> Outcome:
    why = f"Armour {blow.armour}" if blow.armour else ""
    damage = max(0, dice.die("Damage", sides=blow.die, why=why) - blow.armour)
    if damage <= blow.hp:
        return Outcome(Result.HURT if damage else Result.UNHARMED, damage, blow.hp - damage, blow.war)
    if (war := blow.war - (damage - blow.hp)) <= 0:
        return Outcome(Result.DEAD, damage, 0, 0)
    return Outcome(Result.WOUNDED if saves(dice, war, "WAR") else Result.CRITICAL, damage, 0, war)


def odds_of(blow: Blow) -> Odds:
    return by_name(Result, odds(lambda dice: strike(dice, blow).result))
