"""What an entry does in a fight, as players type it: "1½d6 killing AP", "6d6 energy ranged", "3 rPD"."""

import re

from rules.errors import Refusal
from rules.herohammer.damage import Damage
from rules.value import Value

MOST_DICE = 30

_DICE = re.compile(r"(?<![\w.])(\d{0,2}?) ?(½|1/2|\.5)?d6(?: ?([+-]) ?(\d{1,2})\b(?! ?r[pe]d))?")
_ARMOUR = re.compile(r"\+?\b(\d{1,2}) ?(rpd|red)\b|\b(rpd|red) ?(\d{1,2})\b")
_KILLING = {"killing", "k", "hka", "rka"}
_RANGED = {"ranged", "rka", "blast", "mental"}
_WORDS = _KILLING | _RANGED | {"normal", "physical", "energy", "ap", "nnd"}


class Effect(Value):
    damage: Damage | None = None
    ranged: bool = False
    rpd: int = 0
    red: int = 0

    def __str__(self) -> str:
        attack = f"{self.damage}{' ranged' * self.ranged}" if self.damage else ""
        armour = (f"{value} {name}" for name, value in (("rPD", self.rpd), ("rED", self.red)) if value)
        return ", ".join(filter(None, [attack, *armour]))


def read(text: str) -> Effect:
    rest = " ".join(text.lower().split())
    dice = _DICE.search(rest)
    rest = _DICE.sub(" ", rest, count=1)
    armour = {each[2] or each[3]: int(each[1] or each[4]) for each in _ARMOUR.finditer(rest)}
    words = set(_ARMOUR.sub(" ", rest).replace(",", " ").split())
    if words - _WORDS or (words and not dice):
        raise Refusal(
            f'"{text[:60]}" is not an effect. Write dice such as 4d6, 1½d6 or 1d6+1, then any of killing,'
            " energy, AP, NND, mental and ranged. Write armour as 3 rPD, 2 rED."
        )
    damage = _damage(dice, words) if dice else None
    return Effect(damage, bool(words & _RANGED), armour.get("rpd", 0), armour.get("red", 0))


def _damage(dice: re.Match[str], words: set[str]) -> Damage:
    count, half, sign, plus = dice.groups()
    whole = int(count) if count else int(not half)
    if whole > MOST_DICE or not (whole or half):
        raise Refusal(f"An attack has from half a die to {MOST_DICE} dice.")
    return Damage(
        whole,
        half=bool(half),
        plus=int(sign + plus) if plus else 0,
        killing=bool(words & _KILLING),
        energy="energy" in words,
        piercing="ap" in words,
        nnd="nnd" in words,
        mental="mental" in words,
    )
