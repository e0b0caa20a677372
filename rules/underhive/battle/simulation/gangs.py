"""Gangs for simulated battles."""

import random
from dataclasses import replace
from itertools import cycle, islice

from rules.audience import Member
from rules.underhive import gangs
from rules.underhive.catalogue import Game
from rules.underhive.profiles import can_use
from rules.underhive.records import Fighter, Injury

Recruit = tuple[str, tuple[str, ...]]

LEADER: Recruit = ("leader", ("boltgun", "chainsword"))
FOLLOWERS: tuple[Recruit, ...] = (
    ("ganger", ("lasgun",)),
    ("ganger", ("autogun",)),
    ("heavy", ("heavy_stubber", "stub_gun")),
    ("juve", ("autopistol",)),
    ("ganger", ("shotgun", "frag")),
    ("ganger", ("laspistol", "sword")),
    ("ganger", ("lasgun",)),
    ("juve", ("stub_gun", "club")),
    ("ganger", ("autogun",)),
)


def usual(game: Game, name: str, size: int, player: Member | None = None) -> list[Fighter]:
    """Make the sort of gang that a player would start with, and unless she is given, the player too."""
    player = player or game.put(Member(id := game.new_id(), user=id))
    gang = gangs.found(game, name, "esher", player)
    fighters = []
    for number, (role, kit) in enumerate([LEADER, *islice(cycle(FOLLOWERS), size - 1)], start=1):
        fighter = gangs.recruit(game, gang, game.catalogue.roles[role], player.id, name=f"{name} {number}")
        fighters.append(game.put(replace(fighter, kit=(*kit, *fighter.kit))))
    return fighters


def mixed(game: Game, name: str, size: int, chance: random.Random) -> list[Fighter]:
    """Make a gang of any classes, with any kit, skills and scars, so that every rule meets every other."""
    catalogue = game.catalogue
    roles = [role for role in catalogue.roles.values() if role.playable]
    scars = ("head_wound", "old_wound", "horrible_scars", "leg_wound", "chest_wound")
    fighters = []
    for fighter in usual(game, name, size):
        role = chance.choice(roles)
        fighter = replace(fighter, origin=role.key, role=role.key, skills=role.skills, kit=role.kit)
        usable = [it.key for it in catalogue.items.values() if can_use(fighter, it, catalogue)]
        learnt = [key for key, skill in catalogue.skills.items() if role.effects.psyker or not skill.power]
        fighter = replace(
            fighter,
            kit=(*chance.sample(usable, 6), *role.kit),
            skills=tuple(dict.fromkeys((*role.skills, *chance.sample(learnt, 4)))),
            injuries=tuple(Injury(kind) for kind in scars if chance.random() < 0.06),
        )
        fighters.append(game.put(fighter))
    return fighters
