"""Short house-rule files, and what comes of uploading them."""

import tomllib

import pytest

from rules.errors import Refusal
from rules.underhive.catalogue import standard
from rules.underhive.houserules import records
from rules.underhive.houserules.amending import amended
from tests.rules.underhive.builders import new_game

GUN = '[items.zap]\nname = "Zap"\nkind = "pistol"\nmodes = [{ long = 12, strength = 3 }]\n'
RAT = '[roles.rat]\nname = "Rat"\nprofile = [4, 2, 0, 2, 2, 1, 3, 1, 4]\n'


def amend(text, catalogue=None):
    return amended(catalogue or standard(), tomllib.loads(text))


def faults(text, catalogue=None):
    """Return the lines of the refusal, after its heading."""
    with pytest.raises(Refusal) as refusal:
        amend(text, catalogue)
    return [line.removeprefix("• ") for line in str(refusal.value).splitlines()[1:]]


def game_with(text):
    game = new_game()
    records.adopt(game, records.write_down(amend(text)))
    return game


def entry(section, *lines):
    return "\n".join([f"[{section}.novelty]", 'name = "Novelty"', *lines])


def weapon(mode, kind="pistol"):
    return entry("items", f'kind = "{kind}"', f"modes = [{{ {mode} }}]")


def event(*lines):
    return entry("events", *lines)


def land(*lines):
    return entry("lands", "to = 13", *lines)


def creature(*lines):
    return entry("roles", "profile = [4, 2, 0, 2, 1, 1, 1, 1, 4]", *lines)
