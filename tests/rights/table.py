"""Reads the tables of who may do what. tables/README.md gives their format."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

TABLES = Path(__file__).with_name("tables")
SCENES = os.environ.get(
    "SCENES", "quickstart joining story scenes battles sector hero warphammer hellspace arkbound freeform"
).split()

ROLES = ("owner", "mate", "rival", "stranger", "gm", "playing", "neighbour", "admin")
GROUPS = {
    "anyone": ROLES,
    "gang": ("owner", "mate"),
    "players": ("owner", "mate", "rival", "playing"),
    "gms": ("gm", "playing"),
    "mods": ("gm", "playing", "neighbour"),
    "nobody": (),
}


@dataclass(frozen=True)
class Step:
    """A command, or a control of the request `name` whose label starts like `label`."""

    name: str
    label: str
    values: dict

    @property
    def is_command(self):
        return self.name.startswith("/")


@dataclass(frozen=True)
class Row:
    """`verb` is "try", "do" for a step that sets the scene, or another direction."""

    where: str
    verb: str
    roles: tuple
    text: str

    def __str__(self):
        return f"{self.where} {self.text}"

    @property
    def step(self):
        head, *pairs = re.split(r" +([a-z_]+):(?! )", self.text)
        name, _, label = head.strip("[]").partition(": ")
        return Step(name, label, dict(zip(pairs[::2], pairs[1::2], strict=True)))


def rows(scene, game=None):
    for number, line in enumerate((TABLES / f"{scene}.txt").read_text().splitlines(), start=1):
        if not line or line.startswith("#"):
            continue
        left, text = re.split(r" {2,}", line.replace("/game ", f"/{game} "), maxsplit=1)
        words = left.split()
        verb = words.pop(0) if words[0] in ("do", "include", "dice", "go", "secret") else "try"
        if verb == "include":
            yield from rows(text, scene)
        else:
            roles = tuple(role for word in words for role in GROUPS.get(word, (word,)))
            assert set(roles) <= set(ROLES), line
            yield Row(f"{scene}.txt:{number}", verb, roles, text)
