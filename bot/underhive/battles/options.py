"""The options that the commands of a battle share, and what they suggest."""

from contextlib import suppress
from typing import Any

from discord.app_commands import Range, Transform

from bot.store.visit import Visit
from bot.table.speech.commands import SAY
from bot.ui.options import Completed, Noted, describer
from bot.underhive.battles.lookup import acting, battle_here, gun_key, on_field
from bot.underhive.battles.turns import targets
from bot.underhive.lookup import my_fighters
from bot.underhive.options import names
from rules.errors import Refusal
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.combat import aiming, casting, weapons


def _targets(visit: Visit, given: Any) -> list[str]:
    """The caller's own fighters come last."""
    battle, mine = battle_here(visit), set(names(my_fighters(visit)))
    return sorted(names(on_field(visit, battle.id if battle else None)), key=mine.__contains__)


def _shot_at(visit: Visit, given: Any) -> list[str]:
    """In a battle, those that she can hit come first, each with her chance to take them down."""
    with suppress(Refusal):
        fighter = acting(visit, given.fighter)
        if fighter.battle is not None:
            actor = Actor(visit, fighter.id)
            gun = aiming.choose_gun(actor, gun_key(visit, fighter, given.weapon) if given.weapon else None)
            picks = targets.shots(actor, gun, None if actor.mapped else given.range)
            return list(dict.fromkeys([*(Noted(it.label, it.note) for it in picks), *_targets(visit, given)]))
    return _targets(visit, given)


def _places(visit: Visit, given: Any) -> list[str]:
    return [
        "nearest cover",
        "toward the nearest foe",
        "away",
        *(f"toward {it}" for it in _targets(visit, given)),
    ]


def _guns(visit: Visit, given: Any) -> list[str]:
    return names(weapons.guns(acting(visit, given.fighter), visit.catalogue))


def _powers(visit: Visit, given: Any) -> list[str]:
    return names(casting.powers(acting(visit, given.fighter), visit.catalogue))


Target = Transform[str, Completed(_targets)]
ShotAt = Transform[str, Completed(_shot_at)]
Targets = Transform[str, Completed(_targets, several=True)]
Place = Transform[str, Completed(_places)]
GunName = Transform[str, Completed(_guns)]
PowerName = Transform[str, Completed(_powers)]
Metres = Range[int, 0, 1000]
Hours = Range[int, 1, 336]

describe = describer(
    fighter="Which of your fighters (the one whose turn it is, if left out)",
    target="Who",
    say=SAY,
    range="The distance in metres (short range, if left out)",
    cover="The target's cover (as their player last said, if left out)",
    ally_near="The target has an ally within 2 m",
    area="Others in the blast or template, or near the target of a burst, with commas between",
    edge="Those at the edge of the blast or template",
    leader_near="Your Leader is within 6 m",
)
