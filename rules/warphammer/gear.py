"""Gear, written as a name with its properties in brackets: "Heavy Flamer (d10, blast)"."""

import re
from dataclasses import replace
from typing import Annotated, Any

from rules import names
from rules.errors import Refusal
from rules.references import SafeText, Score, between
from rules.value import Value

SCALES = ("", "Heavy", "Super-Heavy")
WORDS = ("melee", "blast", "spray", "ignore armour", "warp", "shield", "screams", "flays", "banishes")

_ITEM = re.compile(r"(.*?)(?:\(|(?<!\S)(?=\d*d\d+\b))(.*?)\)?", re.IGNORECASE)
_PROPERTY = re.compile(
    rf"[ ,]*(?:1?d(?P<die>[1-9]\d?)|(?P<scale>super[- ]?heavy|heavy)|ward (?P<ward>\d)"
    rf"|(?P<word>{'|'.join(WORDS)})|(?:armour )?(?P<armour>\d))\b[ ,]*"
)


Scale = Annotated[int, between(0, len(SCALES) - 1)]


class Gear(Value):
    """A piece of gear. A weapon has a `die`. A `ward` is Armour against Warp stuff alone."""

    name: SafeText
    die: Score = 0
    scale: Scale = 0
    armour: Score = 0
    ward: Score = 0
    words: tuple[SafeText, ...] = ()

    @property
    def hits_many(self) -> bool:
        return "blast" in self.words or "spray" in self.words

    def __str__(self) -> str:
        numbers = {"d": self.die, "Armour ": self.armour, "Ward ": self.ward}
        parts = [f"{label}{number}" for label, number in numbers.items() if number]
        parts += filter(None, [SCALES[self.scale], *map(str.title, self.words)])
        return f"{self.name} ({', '.join(parts)})" if parts else self.name


UNARMED = Gear("Bare Hands", 4, words=("melee",))


def read(text: str) -> Gear:
    found = _ITEM.fullmatch(names.tidy(text))
    gear = Gear(names.new_name(found[1] if found else text))
    return with_properties(gear, found[2]) if found else gear


def with_properties(gear: Gear, text: str) -> Gear:
    rest = names.fold(text).replace("armor", "armour")
    while rest:
        if not (found := _PROPERTY.match(rest)):
            raise Refusal(
                f'"{rest[:40]}" is not a property. Use a die such as d8, armour 1, ward 1, heavy,'
                f" super-heavy, {', '.join(WORDS)}."
            )
        kind, rest = str(found.lastgroup), rest[found.end() :]
        changes: dict[str, Any]
        if kind == "word":
            changes = {"words": tuple(dict.fromkeys((*gear.words, found[kind])))}
        elif kind == "scale":
            changes = {"scale": 1 if found[kind] == "heavy" else 2}
        else:
            changes = {kind: int(found[kind])}
        gear = replace(gear, **changes)
    return gear


def read_all(text: str) -> list[Gear]:
    """Read a list with commas between its items, and more commas inside their brackets."""
    return [read(each) for each in re.split(r",(?![^(]*\))", text) if each.strip()]
