"""The dice of one round of hand-to-hand combat."""

from typing import NamedTuple

from rules.dice import Dice

PARRY_FROM = 4


class Duellist(NamedTuple):
    """One side of a round of combat. `parries` are those left once opposing parries have cancelled."""

    dice: int
    ws: int
    initiative: int
    bonus: int = 0
    parries: int = 0
    fumble: int = 1
    loses_ties: bool = False
    rerolls: bool = False
    parry_from: int = PARRY_FROM


def swing(dice: Dice, label: str, fighter: Duellist, foe: Duellist) -> int:
    """Return a fighter's dice score: her best, plus each further 6, less the 1s that help her foe."""
    parried = foe.parries

    def count(so_far: tuple[int, int, int], face: int, times: int) -> tuple[int, int, int]:
        parries, best, extra = so_far
        if parries and face >= foe.parry_from:
            parries, times = max(0, parries - times), times - parries
        if times > 0:
            best = face if face > best else best
            extra += times if face == 6 else -times * fighter.fumble if face == 1 else 0
        return parries, best, extra

    unused, best, extra = dice.fold(fighter.dice, label, count, (parried, 0, 0))
    if fighter.rerolls and unused == parried and best < PARRY_FROM:
        unused, best, extra = dice.fold(fighter.dice, f"{label} re-roll", count, (parried, 0, 0))
    if unused < parried:
        _, best, extra = dice.fold(parried - unused, f"{label} parried", count, (0, best, extra))
    return best + extra - 1 if best == 6 else best + extra


def hits_won(lead: int, attacker: Duellist, defender: Duellist) -> int:
    """Settle a round in which the attacker's dice were worth `lead` more than the defender's."""
    margin = lead + (attacker.ws + attacker.bonus) - (defender.ws + defender.bonus)
    if margin:
        return margin
    if attacker.loses_ties != defender.loses_ties:
        return -1 if attacker.loses_ties else 1
    if attacker.initiative != defender.initiative:
        return 1 if attacker.initiative > defender.initiative else -1
    return 0
