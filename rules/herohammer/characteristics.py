"""Characteristics: where each starts, what it costs and how high it goes."""

import re
from collections.abc import Mapping
from typing import Annotated

from rules.errors import Refusal
from rules.references import SafeText, one_of
from rules.value import Value


class Characteristic(Value):
    """A characteristic's limits and price: `points` buy `per` of it."""

    base: int
    maximum: int
    points: int = 1
    per: int = 1
    least: int = 1


CHARACTERISTICS = {
    "STR": Characteristic(10, 20),
    "DEX": Characteristic(10, 20, points=2),
    "CON": Characteristic(10, 20),
    "INT": Characteristic(10, 20),
    "EGO": Characteristic(10, 20),
    "PRE": Characteristic(10, 20),
    "SAN": Characteristic(10, 20, points=5),
    "OCV": Characteristic(3, 8, points=5),
    "DCV": Characteristic(3, 8, points=5),
    "OMCV": Characteristic(3, 8, points=3),
    "DMCV": Characteristic(3, 8, points=3),
    "SPD": Characteristic(2, 4, points=10),
    "PD": Characteristic(2, 8, least=0),
    "ED": Characteristic(2, 8, least=0),
    "REC": Characteristic(4, 10),
    "END": Characteristic(20, 50, per=5),
    "STUN": Characteristic(20, 50, per=2),
    "BODY": Characteristic(10, 20),
    "Running": Characteristic(12, 20, least=0),
    "Leaping": Characteristic(4, 10, per=2, least=0),
    "Swimming": Characteristic(4, 10, per=2, least=0),
}
ROLLED = ("STR", "DEX", "CON", "INT", "EGO", "PRE", "SAN")
SEGMENTS = 12
MOST_FOR_NPC = 999

_SPELLINGS = {name.lower(): name for name in CHARACTERISTICS} | {"sanity": "SAN", "speed": "SPD"}
_PAIR = re.compile(r"[\s,;]*([a-z]+)[\s:=]*(\d{1,3})(?!\d)(?:m\b)?[\s,;]*")


def cost(values: Mapping[str, int]) -> int:
    """Return what these characteristics cost, with each price rounded up. Sanity can't be sold."""
    total = 0
    for name, value in values.items():
        row = CHARACTERISTICS[name]
        price = -((row.base - value) * row.points // row.per)
        total += max(0, price) if name == "SAN" else price
    return total


def fifths(value: int) -> int:
    """Divide by five, to the nearest whole number."""
    return (value + 2) // 5


def read(text: str) -> dict[str, int]:
    """Read "STR 15, DEX 14"."""
    values, rest = {}, text.strip().lower()
    while rest:
        found = _PAIR.match(rest)
        if not found or found[1] not in _SPELLINGS:
            raise Refusal(
                f'"{rest[:30]}" is not a characteristic and its value. Write them like STR 15, DEX 14.'
                f" They are {', '.join(CHARACTERISTICS)}."
            )
        values[_SPELLINGS[found[1]]], rest = int(found[2]), rest[found.end() :]
    return values


def maximum(name: str, *, npc: bool) -> int:
    """Return the most that a characteristic may be. An NPC may pass the usual maxima, but not SPD 12."""
    if not npc:
        return CHARACTERISTICS[name].maximum
    return SEGMENTS if name == "SPD" else MOST_FOR_NPC


def check(name: str, value: int, *, npc: bool) -> None:
    least, most = CHARACTERISTICS[name].least, maximum(name, npc=npc)
    if not least <= value <= most:
        raise Refusal(f"{name} goes from {least} to {most}, so it can't be {value}.")


CharacteristicName = Annotated[SafeText, one_of(CHARACTERISTICS)]
