"""How a campaign keeps its house rules, and what they may not take away."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import lru_cache
from typing import Any

from rules.errors import Refusal
from rules.state import Record, State
from rules.underhive.catalogue import Catalogue, Game, standard
from rules.underhive.houserules import limits, shapes
from rules.underhive.profiles import profile
from rules.underhive.records import Fighter, Gang, roster


class HouseRules(Record):
    """The departures from the standard, as JSON text, so that finding their catalogue is one look-up."""

    departures: str

    @property
    def scope(self) -> int:
        """Anything may build on the rules. So undo has to take back all that came later, and this in turn."""
        return 0


class Pending(Record):
    """An upload that waits for a yes. It is checked again then, so it holds nothing in the catalogue."""

    member: int
    # The `edition` of the rules that it was read by.
    edition: int

    @property
    def parent(self) -> int:
        return self.member


class Proposal(Pending):
    """The house rules as they would stand. It is stored, so that its button works after a restart."""

    undoable = False

    departures: str


def written(state: State) -> str:
    return next((each.departures for each in state.all(HouseRules)), "{}")


def edition(state: State) -> int:
    return zlib.crc32(written(state).encode())


def catalogue_of(state: State) -> Catalogue:
    return catalogue_from(written(state))


@lru_cache(maxsize=512)
def catalogue_from(departures: str) -> Catalogue:
    return standard() if departures == "{}" else shapes.restored(json.loads(departures))


def write_down(catalogue: Catalogue) -> str:
    text = json.dumps(shapes.departures(catalogue), ensure_ascii=False, separators=(",", ":"))
    if len(text) > limits.MOST_STORED:
        raise Refusal(
            f"The house rules would come to {len(text):,} characters, and the most is {limits.MOST_STORED:,}."
            " Shorten some texts, or remove some entries."
        )
    return text


def adopt(game: Game, departures: str) -> None:
    id = next((each.id for each in game.all(HouseRules)), None) or game.new_id()
    game.put(HouseRules(id, departures))
    game.catalogue = catalogue_from(departures)


def removed(old: Catalogue, new: Catalogue) -> list[tuple[str, str]]:
    return [
        (section, key)
        for section in shapes.SECTIONS
        for key in getattr(old, section)
        if key not in getattr(new, section)
    ]


def obstacles(game: Game, new: Catalogue) -> list[str]:
    """Say what would vanish from under a fighter, a gang, the map or an open choice."""
    if gone := removed(game.catalogue, new):
        records = (
            each
            for kind in Record.known.values()
            if not issubclass(kind, HouseRules | Pending)
            for each in game.all(kind)
        )
        in_play = {key for record in records for key in _keys_in(record)}
        if held := [f"{section}.{key}" for section, key in gone if key in in_play]:
            return [
                f"{path} is in play, so it can't be removed. Take it away with /gm edit first."
                for path in held
            ]
    fighters = (each for gang in game.all(Gang) for each in roster(game, gang.id))
    return list(dict.fromkeys(why for each in fighters for why in _losses(each, game.catalogue, new)))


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
    # Plans and open choices name a mode by its place in the list.
    for was, now in ((old.items[key], new.items[key]) for key in fighter.kit):
        if was.kind != now.kind or len(now.modes) < len(was.modes):
            yield f"items.{was.key} is in a battle, so it can't change kind or lose a mode until that ends."
    for key in fighter.skills:
        if old.skills[key].power and not new.skills[key].power:
            yield f"skills.{key} is in a battle, so it can't stop being a power until that ends."
