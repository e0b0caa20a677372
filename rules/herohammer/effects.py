"""What an entry does in a fight, as players type it: "1½d6 killing AP", "6d6 energy ranged", "3 rPD"."""

import re

from rules.errors import Refusal
from rules.herohammer.damage import Damage
from rules.value import Value

MOST_DICE = 30

_DICE = re.compile(r"(?<![\w.])(\d{0,2}?) ?(½|1/2|\.5)? ?d6(?: ?([+-]) ?(\d{1,2})\b(?! ?(?:r[pe]d|[od]cv)))?")
_STAT = r"rpd|red|ocv|dcv|str(?: ?min(?:imum)?)?"
_NUMBERS = re.compile(rf"([-+]?\b\d{{1,2}}) ?({_STAT})\b|\b({_STAT}):? ?([-+]?\d{{1,2}})\b")
_KILLING = {"killing", "k", "hka", "rka"}
_RANGED = {"ranged", "rka", "blast", "mental"}
_WORDS = (
    _KILLING | _RANGED | {"normal", "physical", "energy", "ap", "nnd", "strike", "ha", "damage", "attack"}
)


class Effect(Value):
    """What an entry does in a fight. `strength` is a STR Minimum. A `strike`'s dice include her STR."""

    damage: Damage | None = None
    ranged: bool = False
    rpd: int = 0
    red: int = 0
    strength: int = 0
    ocv: int = 0
    dcv: int = 0
    strike: bool = False

    def __str__(self) -> str:
        kind = " ranged" if self.ranged else " Strike" if self.strike else ""
        parts = {
            f"{self.damage}{kind}": self.damage,
            f"STR Min {self.strength}": self.strength,
            f"{self.ocv:+} OCV": self.ocv,
            f"{self.dcv:+} DCV": self.dcv,
            f"{self.rpd} rPD": self.rpd,
            f"{self.red} rED": self.red,
        }
        return ", ".join(text for text, shown in parts.items() if shown)


def read(text: str) -> Effect:
    rest = " ".join(text.lower().split()).replace("armor piercing", "ap").replace("armour piercing", "ap")
    dice = _DICE.search(rest)
    rest = _DICE.sub(" ", rest, count=1)
    numbers = {(each[2] or each[3])[:3]: int(each[1] or each[4]) for each in _NUMBERS.finditer(rest)}
    words = set(re.split(r"[\s,;/()&]+", _NUMBERS.sub(" ", rest))) - {"", "and"}
    below_zero = any(numbers.get(name, 0) < 0 for name in ("rpd", "red", "str"))
    if words - _WORDS or below_zero or (not dice and (words or {"ocv", "str"} & set(numbers))):
        raise Refusal(
            f'"{text[:60]}" is not an effect. Write dice such as 4d6, 1½d6 or 1d6+1, then any of killing,'
            " energy, AP, NND, mental, ranged, Strike, STR Min 12 and +1 OCV. Write armour as 3 rPD, 2 rED,"
            " and a shield as +2 DCV."
        )
    damage = _damage(dice, words) if dice else None
    rpd, red, strength, ocv, dcv = (numbers.get(name, 0) for name in ("rpd", "red", "str", "ocv", "dcv"))
    return Effect(damage, bool(words & _RANGED), rpd, red, strength, ocv, dcv, "strike" in words)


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
