"""The dice of one round of hand-to-hand combat."""

from typing import NamedTuple

from rules.dice import Dice

PARRY_FROM = 4


class Duellist(NamedTuple):
    """`parries` are those left once opposing parries have cancelled."""

    dice: int
    ws: int
    initiative: int
    bonus: int = 0
    parries: int = 0
    fumble: int = 1
    loses_ties: bool = False
    rerolls: bool = False
    parry_from: int = PARRY_FROM


def swing(
    dice: Dice, label: str, count: int, parried: int, fumble: int, rerolls: bool, parry_from: int = PARRY_FROM
) -> int:
    """Give what a fighter's dice are worth: her best, plus each further 6, less the 1s that help her foe."""
    if not count:
        return 0
    faces = dice.pool(count, label)
    if rerolls and faces[0] < PARRY_FROM:
        faces = dice.pool(count, f"{label} re-roll")
    if parried and (taken := sum(face >= parry_from for face in faces[:parried])):
        faces = tuple(sorted(faces[taken:] + dice.pool(taken, f"{label} parried"), reverse=True))
    return faces[0] + faces[1:].count(6) - fumble * faces.count(1)


def _swing(dice: Dice, label: str, own: Duellist, foe: Duellist) -> int:
    return dice.sub(swing, label, own.dice, foe.parries, own.fumble, own.rerolls, foe.parry_from)


def contest(dice: Dice, attacker: Duellist, defender: Duellist) -> int:
    """Give the hits that the attacker wins, or less than zero if the defender wins."""
    margin = (
        _swing(dice, "Attack", attacker, defender)
        - _swing(dice, "Defence", defender, attacker)
        + (attacker.ws + attacker.bonus)
        - (defender.ws + defender.bonus)
    )
    if margin:
        return margin
    if attacker.loses_ties != defender.loses_ties:
        return -1 if attacker.loses_ties else 1
    return (attacker.initiative > defender.initiative) - (attacker.initiative < defender.initiative)
