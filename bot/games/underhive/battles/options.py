"""The options that the commands of a battle share, and what they suggest."""

from contextlib import suppress
from typing import Any

from discord.app_commands import Range, Transform

from bot.features.speech.commands import SAY
from bot.games.underhive.battles.lookup import acting_fighter, battle_here, gun_key, on_field
from bot.games.underhive.battles.turns import targets
from bot.games.underhive.context import Context
from bot.games.underhive.knowledge import as_known
from bot.games.underhive.lookup import my_fighters
from bot.games.underhive.options import names
from bot.ui.options import Autocomplete, LabelledName, describer
from rules.errors import Refusal
from rules.underhive.battle.combat import aiming, casting, weapons
from rules.underhive.battle.state.actors import Actor


def _targets(ctx: Context, given: Any) -> list[str]:
    """Suggest the fighters on the field, with the caller's own last."""
    battle, mine = battle_here(ctx), set(names(my_fighters(ctx)))
    return sorted(names(on_field(ctx, battle.id if battle else None)), key=mine.__contains__)


def _shot_at(ctx: Context, given: Any) -> list[str]:
    """Suggest targets: first those that she can hit, each with the chance to take them down."""
    with suppress(Refusal):
        fighter = acting_fighter(ctx, given.fighter)
        if fighter.battle is not None:
            actor = Actor(ctx, fighter.id)
            gun = aiming.choose_gun(actor, gun_key(ctx, fighter, given.weapon) if given.weapon else None)
            picks = targets.shots(actor, gun, None if actor.mapped else given.range)
            with_odds = (LabelledName(it.label, it.note) for it in picks)
            return list(dict.fromkeys([*with_odds, *_targets(ctx, given)]))
    return _targets(ctx, given)


def _places(ctx: Context, given: Any) -> list[str]:
    toward = (f"toward {name}" for name in _targets(ctx, given))
    return ["nearest cover", "toward the nearest foe", "away", *toward]


def _guns(ctx: Context, given: Any) -> list[str]:
    return names(weapons.guns(as_known(ctx, acting_fighter(ctx, given.fighter)), ctx.catalogue))


def _powers(ctx: Context, given: Any) -> list[str]:
    return names(casting.powers(as_known(ctx, acting_fighter(ctx, given.fighter)), ctx.catalogue))


Target = Transform[str, Autocomplete(_targets)]
ShotAt = Transform[str, Autocomplete(_shot_at)]
Targets = Transform[str, Autocomplete(_targets, several=True)]
Place = Transform[str, Autocomplete(_places)]
GunName = Transform[str, Autocomplete(_guns)]
PowerName = Transform[str, Autocomplete(_powers)]
Metres = Range[int, 0, 1000]
Hours = Range[int, 1, 336]

describe = describer(
    fighter="Which of your fighters (the one whose turn it is, if left out)",
    target="The fighter who is the target",
    say=SAY,
    range="The distance in metres (short range, if left out)",
    cover="The target's cover (as their player last said, if left out)",
    ally_near="The target has an ally within 2 m",
    area="Others in the blast or template, or near the target of a burst, with commas between",
    edge="Those at the edge of the blast or template",
    leader_near="Your Leader is within 6 m",
)
