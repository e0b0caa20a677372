"""One roll, and one shot from trigger to wound."""

from enum import IntEnum

from rules.dice import Dice, odds
from rules.party.odds import Odds, by_name
from rules.value import Value

TARGET = 10


class Result(IntEnum):
    MISS = 0
    WOUNDED = 1
    INCAPACITATED = 2
    KILLED = 3


class Shot(Value):
    """The numbers that decide one attack. `cover_guile` is None in the open."""

    precision: int
    toughness: float
    damage_bonus: int = 0
    armour: int = 0
    cover_guile: int | None = None


class Outcome(Value):
    result: Result
    damage: int = 0
    covered: bool = False


def succeeds(dice: Dice, stat: int, label: str) -> bool:
    return dice.total(2, f"{label} ({TARGET - stat}+)") + stat >= TARGET


def fire(dice: Dice, shot: Shot) -> Outcome:
    if not dice.sub(succeeds, shot.precision, "Hit"):
        return Outcome(Result.MISS)
    if shot.cover_guile is not None and dice.sub(succeeds, shot.cover_guile, "Cover"):
        return Outcome(Result.MISS, covered=True)
    damage = max(0, dice.die("Damage") + shot.damage_bonus - shot.armour)
    if damage >= 2 * shot.toughness:
        return Outcome(Result.KILLED, damage)
    return Outcome(Result.INCAPACITATED if damage >= shot.toughness else Result.WOUNDED, damage)


def odds_of(shot: Shot) -> Odds:
    return by_name(Result, odds(lambda dice: fire(dice, shot).result))
