"""The dice of a shot: hitting, staying on one's feet, and running out of ammunition."""

from typing import NamedTuple

from rules.dice import Dice
from rules.underhive.wounds import Blow, Guard, Result, strikes

ALWAYS_FAILS = 7
FURTHEST_STRAY_THROW = 5


class Aim(NamedTuple):
    """A roll to hit. `face` is the first die, or 0 if none was needed. A 6 calls for an ammo roll."""

    hit: bool
    face: int = 0


def aim(dice: Dice, bs: int, why: str = "") -> Aim:
    """Roll to hit. Above BS 5 a miss gets a second chance, and below BS 1 a hit needs one."""
    if not -4 < bs < 10:
        return Aim(bs > 0)
    target = min(6, max(2, 7 - bs))
    face = dice.die("Hit", why=f"{target}+: {why}" if why else f"{target}+")
    if face >= target:
        return Aim(bs > 0 or dice.at_least(3 - bs, "Hit again"), face)
    return Aim(bs > 5 and dice.at_least(11 - bs, "Hit again"), face)


class Volley(NamedTuple):
    """The shots of one gun. `ducks` are rolls that avoid a hit."""

    bs: int
    blow: Blow
    shots: int = 1
    ducks: tuple[int, ...] = ()


def shoot(dice: Dice, volleys: tuple[Volley, ...], guard: Guard) -> Result:
    """Follow some shots from the roll to hit to the injury."""
    blows: tuple[Blow, ...] = ()
    for bs, blow, shots, ducks in volleys:
        blows += (blow,) * dice.sub(_hits, bs, shots, ducks)
    return dice.sub(_worst, blows, guard)


def _worst(dice: Dice, blows: tuple[Blow, ...], guard: Guard) -> Result:
    return strikes(dice, blows, guard).result


def _hits(dice: Dice, bs: int, shots: int, ducks: tuple[int, ...]) -> int:
    if not shots:
        return 0
    hit = aim(dice, bs).hit and not any(dice.at_least(need, "Duck") for need in ducks)
    return hit + dice.sub(_hits, bs, shots - 1, ducks)


def resists_pinning(dice: Dice, initiative: int, *, ally_near: bool, tries: int = 1) -> bool:
    """Only a fighter with a friend close by may try to stay on her feet."""
    return ally_near and any(dice.at_most(initiative, "Pinning") for _ in range(tries))


def has_ammo(dice: Dice, rating: int, bonus: int = 0) -> bool:
    """Make an ammo roll. Whatever the bonus, a 1 fails."""
    return rating < ALWAYS_FAILS and dice.at_least(max(2, rating - bonus), "Ammo")


def throwing_range(strength: int) -> int:
    return max(2, 4 + 2 * (strength - 3))


def scatter(dice: Dice, fired: float, *, thrown: bool) -> float:
    """Return how far from its target a missed blast lands. Only a shot is limited by its range."""
    if thrown:
        return dice.die("Scatter", sides=FURTHEST_STRAY_THROW)
    return min(dice.die("Scatter"), fired / 2)
