"""Ready-armed fighters of each house, for a GM who needs foes at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rules.underhive import gangs
from rules.underhive.catalogue import Game

# Several of one rank take these in turn.
ARMS = {
    "ganger": (("autogun",), ("shotgun", "club"), ("lasgun",), ("autopistol", "sword")),
    "juve": (("stub_gun", "club"), ("autopistol",)),
    "heavy": (("heavy_stubber", "stub_gun"), ("flamer", "stub_gun")),
    "leader": (("bolt_pistol", "chainsword"),),
}


def stock(game: Game) -> dict[str, Callable[[str, int], None]]:
    """Return a way to add each by name. A house's name alone is one of its Gangers."""
    roles = game.catalogue.roles
    found: dict[str, Callable[[str, int], None]] = {}
    for role in (key for key in ARMS if key in roles):
        for house in game.catalogue.houses.values():
            name = house.name if role == "ganger" else f"{house.name} {roles[role].name}"
            found[name] = partial(_add, game, house.key, role)
    return found


def _add(game: Game, house: str, role: str, name: str, number: int) -> None:
    title = f"House {game.catalogue.houses[house].name}"
    gang = game.put(replace(gangs.npc_gang(game, title), house=house))
    gangs.require_room(game, gang, game.catalogue.roles[role])
    fighter = gangs.recruit(game, gang, game.catalogue.roles[role], None, stem=name)
    arms = (key for key in ARMS[role][number % len(ARMS[role])] if key in game.catalogue.items)
    game.put(replace(fighter, kit=(*fighter.kit, *arms)))
