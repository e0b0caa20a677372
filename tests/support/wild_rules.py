"""House rules made at random from the ends of every field's range, whatever fields the catalogue has."""

from contextlib import suppress
from dataclasses import MISSING
from typing import Literal, get_args, get_origin

from rules.errors import Refusal
from rules.references import EntryRef
from rules.underhive.amounts import Rolled
from rules.underhive.catalogue import standard
from rules.underhive.effects import HIGHEST, Effects, Stats
from rules.underhive.houserules import hints, shapes
from rules.underhive.houserules.amending import LONGEST_KEY, amended

NEW = {
    "marks": 3,
    "injuries": 2,
    "items": 12,
    "skills": 6,
    "categories": 1,
    "roles": 4,
    "lands": 2,
    "houses": 1,
}
TRIES = 20
DICE = ("D2", "D20", "9D2", "3D6", "D6+14", "2D6", "9D20x11", "D20x20")
# Without these, most entries would only be refused.
USUALLY = {"kind", "modes", "long", "strength", "profile", "effects", "mode", "power", "categories"}


class Inventor:
    def __init__(self, pick):
        self.pick = pick
        self.keys = {section: list(getattr(standard(), section)) for section in shapes.SECTIONS}

    def record(self, kind, share=0.2):
        return {
            name: self.value(field.type, name)
            for name, field in shapes.fields_of(kind).items()
            if field.default is MISSING or self.pick.random() < (0.85 if name in USUALLY else share)
        }

    def value(self, kind, name):
        kind, limit = hints.unwrap(kind)
        pick, origin, inner = self.pick, get_origin(kind), get_args(kind)
        if kind is Stats:
            least, most = (-3, Stats(*[3] * 9)) if name == "bonus" else (0, HIGHEST)
            return {stat: pick.choice([least, 1, 1, 3, 3, it, it, it]) for stat, it in most._asdict().items()}
        if origin is Literal:
            return pick.choice(inner)
        if origin is dict:
            return {key: self.value(inner[1], name) for key in get_args(inner[0])}
        if name == "mastery":
            return [[pick.choice(self.keys["categories"]), pick.choice(self.keys["skills"])]]
        if origin is tuple:
            length = pick.choice([1, 1, 1, 1, 2, limit.max_length]) if limit else len(inner)
            return [self.value(inner[0], name) for _ in range(length)]
        if kind is bool:
            return True
        if kind in (int, float):
            low, high = limit.ge, limit.le
            return pick.choice([low, high, pick.randint(low, high)])
        return self.text(limit, name) if kind is str else self.record(kind, 0.04 if kind is Effects else 0.15)

    def text(self, limit, name):
        if isinstance(limit, Rolled):
            return self.pick.choice([*limit, *DICE])
        if isinstance(limit, EntryRef):
            keys = self.keys[limit.section]
            return self.pick.choice(
                [*keys[-12:], self.pick.choice(keys), *sorted(hints.OTHER_WORDS.get(name, ()))]
            )
        return f"{self.pick.randrange(10**6)}".ljust(limit.max_length, self.pick.choice("*🐀"))

    def attempts(self):
        """Return, for each entry and row in turn, a few files of which one may be accepted."""
        for section, count in NEW.items():
            kind = shapes.SECTIONS[section]
            new = [f"{section}_{number}".ljust(LONGEST_KEY, "x") for number in range(count)]
            for key in [*new, self.pick.choice(self.keys[section])]:
                yield ({section: {key: self.record(kind)}} for _ in range(TRIES))
        for table, kind in shapes.TABLES.items():
            yield (
                {table: [{"roll": self.pick.choice(kind.rolls)} | self.record(kind)]} for _ in range(TRIES)
            )


def wild_rules(pick):
    inventor, catalogue = Inventor(pick), standard()
    for files in inventor.attempts():
        for file in files:
            with suppress(Refusal):
                catalogue = amended(catalogue, file)
                inventor.keys = {section: list(getattr(catalogue, section)) for section in shapes.SECTIONS}
                break
    return catalogue


def barren_rules(pick):
    """Return the standard catalogue with a good part of its fields cleared, wherever that is accepted."""
    catalogue = standard()
    for section, kind in shapes.SECTIONS.items():
        blank = shapes.defaults(kind)
        for key, entry in getattr(standard(), section).items():
            cleared = {
                name: blank[name] for name in shapes.plain(entry) if name in blank and pick.random() < 0.5
            }
            with suppress(Refusal):
                catalogue = amended(catalogue, {section: {key: cleared}})
    return catalogue


def novelties(catalogue, section):
    usual = getattr(standard(), section)
    return [key for key, entry in getattr(catalogue, section).items() if entry != usual.get(key)]
