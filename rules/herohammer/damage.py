"""Normal and killing damage, and what defences take off it."""

from rules.dice import Dice
from rules.herohammer.locations import Location
from rules.value import Value


class Damage(Value):
    """`dice` D6, then half a die or `plus`. `nnd` and `mental` meet no defence, and do only STUN."""

    dice: int
    half: bool = False
    plus: int = 0
    killing: bool = False
    energy: bool = False
    piercing: bool = False
    nnd: bool = False
    mental: bool = False

    @property
    def stun_only(self) -> bool:
        return self.nnd or self.mental

    def __str__(self) -> str:
        count = f"{self.dice or ''}½" if self.half else str(self.dice)
        flags = {
            "killing": self.killing,
            "energy": self.energy,
            "AP": self.piercing,
            "NND": self.nnd,
            "mental": self.mental,
        }
        plus = f"{self.plus:+}" if self.plus else ""
        return " ".join([f"{count}d6{plus}", *(word for word, on in flags.items() if on)])


class Harm(Value):
    stun: int = 0
    body: int = 0


class Defence(Value):
    """PD and rPD, or ED and rED."""

    normal: int = 0
    resistant: int = 0


def roll(
    dice: Dice, damage: Damage, location: Location | None = None, *, body: int = 0, boosts: int = 0
) -> Harm:
    """`body` is added to the roll, and each of `boosts` is 10 more Active Points."""
    faces = list(dice.pool(damage.dice, "Damage"))
    if damage.half:
        faces.append(dice.die("Half die", sides=3))
    for _ in range(boosts):
        count = 1 if damage.killing or damage.stun_only else 2
        faces += dice.pool(count, "Boost", sides=3 if damage.killing else 6)
    total = max(0, sum(faces) + damage.plus)
    if damage.stun_only:
        return Harm(total)
    if not damage.killing:
        return Harm(total, sum((face > 1) + (face == 6) for face in faces) + body)
    multiplier = location.killing_stun if location else dice.die("STUN multiplier", sides=3)
    return Harm((total + body) * multiplier, total + body)


def after_defences(
    rolled: Harm, damage: Damage, defence: Defence, location: Location | None = None, *, out: bool = False
) -> Harm:
    """Fractions favour the one who is hit. Someone who is `out` takes twice the STUN."""
    stun = rolled.stun * (2 if out else 1)
    if damage.stun_only:
        return Harm(stun)
    against_stun = defence.normal + (defence.resistant if damage.killing else 0)
    against_body = defence.resistant if damage.killing else defence.normal
    if damage.piercing:
        against_stun, against_body = halved(against_stun), halved(against_body)
    stun, body = max(0, stun - against_stun), max(0, rolled.body - against_body)
    if location:
        stun, body = int(stun * (1 if damage.killing else location.normal_stun)), int(body * location.body)
    return Harm(max(stun, body), body)


def halved(value: int) -> int:
    return (value + 1) // 2
