"""What a change to the house rules may not take away."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any

from rules.underhive.catalogue import Catalogue, Game
from rules.underhive.houserules import shapes
from rules.underhive.houserules.records import HouseRules, Pending
from rules.underhive.profiles import profile, weapons
from rules.underhive.records import Fighter, Gang, roster

MOST_LISTED = 10


def obstacles(game: Game, new: Catalogue) -> list[str]:
    """Say what would vanish from under a fighter, a gang, the map or an open choice."""
    held = [
        f"{path} is in play, so it can't be removed. Take it away with /gm edit first."
        for path in _in_play(game, shapes.removed(game.catalogue, new))
    ]
    fighters = (each for gang in game.all(Gang) for each in roster(game, gang.id))
    found = held or dict.fromkeys(why for each in fighters for why in _losses(each, game.catalogue, new))
    return list(found)[:MOST_LISTED]


def _in_play(game: Game, paths: list[str]) -> list[str]:
    if not paths:
        return []
    records = (each for each in game.everything() if not isinstance(each, HouseRules | Pending))
    keys = {key for record in records for key in _keys_in(record)}
    return [path for path in paths if path.partition(".")[2] in keys]


def _keys_in(value: Any) -> Iterator[str]:
    """Look through any record, so that a new kind can't be forgotten. A gun is named as "key:mode"."""
    if isinstance(value, str):
        yield value.partition(":")[0]
    elif isinstance(value, tuple | list | frozenset):
        for each in value:
            yield from _keys_in(each)
    elif isinstance(value, dict):
        yield from _keys_in(tuple(value.items()))
    elif is_dataclass(value):
        yield from _keys_in([each for name, each in vars(value).items() if name != "name"])


def _losses(fighter: Fighter, old: Catalogue, new: Catalogue) -> Iterator[str]:
    for key in set(profile(fighter, old).skills) - set(profile(fighter, new).skills):
        yield f"roles.{fighter.origin}.mastery: A fighter would lose {old.skills[key].name}."
    if fighter.battle is None:
        return
    # Plans and open choices name a mode by its place in the list. Gear is a secret, and stops nothing.
    for was, now in ((old.items[key], new.items[key]) for key in weapons(fighter, old)):
        if was.kind != now.kind or len(now.modes) < len(was.modes):
            yield f"items.{was.key} is in a battle, so it can't change kind or lose a mode until that ends."
    for key in fighter.skills:
        if old.skills[key].power and not new.skills[key].power:
            yield f"skills.{key} is in a battle, so it can't stop being a power until that ends."
