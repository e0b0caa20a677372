"""Normal and killing damage, and what defences take off it."""

from dataclasses import replace
from typing import Annotated

from rules.dice import Dice
from rules.herohammer.locations import Location
from rules.references import Score, between
from rules.value import Value


class Damage(Value):
    """Damage dice: `dice` D6, then half a die or `plus`. `nnd` and `mental` do only STUN, with no defence."""

    dice: Score
    half: bool = False
    plus: Annotated[int, between(-1000, 1000)] = 0
    killing: bool = False
    energy: bool = False
    piercing: bool = False
    nnd: bool = False
    mental: bool = False

    @property
    def stun_only(self) -> bool:
        return self.nnd or self.mental

    def with_classes(self, classes: int) -> "Damage":
        """Add Damage Classes. Each is a normal die, or a third of a killing one: +1, a half die, a die."""
        if not classes:
            return self
        if not self.killing:
            dice = self.dice + (classes // 2 if self.stun_only else classes)
            return replace(self, dice=max(0, dice), half=self.half and dice >= 0)
        # A single pip is a step on the way to the next die, and any more are a bonus.
        step = self.plus if abs(self.plus) == 1 and not self.half else 0
        dice, thirds = divmod(max(0, 3 * self.dice + (2 if self.half else 0) + step + classes), 3)
        return replace(self, dice=dice, half=thirds == 2, plus=self.plus - step + (1 if thirds == 1 else 0))

    def with_strength(self, strength: int, minimum: int) -> "Damage":
        """Each 5 STR over a weapon's minimum adds a Damage Class, and each 5 or part under takes one off."""
        spare = strength - minimum
        if self.piercing and spare > 0:
            return self.with_classes(spare * 4 // 25)  # A class of AP damage costs a quarter more.
        added = self.with_classes(spare // 5)
        if self.killing or minimum or self.half or spare % 5 < 3:
            return added
        return replace(added, half=True)

    def with_haymaker(self) -> "Damage":
        """Add four Damage Classes, which buy only three of AP damage."""
        return self.with_classes(3 if self.piercing else 4)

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
    """PD and rPD, or ED and rED. All of it counts, except against the BODY of a killing attack."""

    normal: int = 0
    resistant: int = 0


def roll(
    dice: Dice, damage: Damage, location: Location | None = None, *, body: int = 0, boosts: int = 0
) -> Harm:
    """Roll an attack's STUN and BODY. `body` is added, and each of `boosts` is 10 more Active Points."""
    faces = list(dice.pool(damage.dice, "Damage"))
    half = _half_die(dice, damage) if damage.half else Harm()
    for _ in range(boosts):
        count = 1 if damage.killing or damage.stun_only else 2
        faces += dice.pool(count, "Boost", sides=3 if damage.killing else 6)
    total = max(0, sum(faces) + half.stun + damage.plus)
    if damage.stun_only:
        return Harm(total)
    if not damage.killing:
        return Harm(total, sum({1: 0, 6: 2}.get(face, 1) for face in faces) + half.body + body)
    multiplier = location.killing_stun if location else dice.die("STUN multiplier", sides=3)
    return Harm((total + body) * multiplier, total + body)


def _half_die(dice: Dice, damage: Damage) -> Harm:
    """Half a die is a D3. Of normal damage it is a D6 halved, which does 1 BODY on 4 or more."""
    if damage.killing or damage.stun_only:
        return Harm(dice.die("Half die", sides=3))
    face = dice.die("Half die")
    return Harm(halved(face), int(face >= 4))


def after_defences(
    rolled: Harm, damage: Damage, defence: Defence, location: Location | None = None, *, out: bool = False
) -> Harm:
    """Return the harm that gets through. Fractions favour the victim. One who is `out` takes double STUN."""
    stun = rolled.stun * (2 if out else 1)
    if damage.stun_only:
        return Harm(stun)
    against_stun = defence.normal + defence.resistant
    against_body = defence.resistant if damage.killing else against_stun
    if damage.piercing:
        against_stun, against_body = halved(against_stun), halved(against_body)
    stun, body = max(0, stun - against_stun), max(0, rolled.body - against_body)
    if location:
        stun, body = int(stun * (1 if damage.killing else location.normal_stun)), int(body * location.body)
    return Harm(max(stun, body), body)


def halved(value: int) -> int:
    return (value + 1) // 2
