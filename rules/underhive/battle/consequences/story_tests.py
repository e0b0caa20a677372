"""A test that the story asks for, in a battle or out of one."""

from collections.abc import Sequence

from rules.characteristic_tests import Outcome
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor, friends, in_battle
from rules.underhive.battle.state.records import Combatant, body_holder
from rules.underhive.catalogue import Game
from rules.underhive.effects import STAT_NAMES
from rules.underhive.profiles import Profile
from rules.underhive.records import Fighter


def profile_now(game: Game, fighter: Fighter) -> Profile:
    """Return her profile, with her wounds and conditions."""
    return in_battle(fighter, body_holder(game, fighter).body, game.catalogue)


def _leader(game: Game, fighter: Fighter, near: Sequence[Fighter]) -> tuple[int, int | None]:
    """Return the best Leadership that she may use, and who lends it. In a battle the field decides."""
    own = profile_now(game, fighter).stats.leadership
    if game.find(Combatant, fighter.id):
        actor = Actor(game, fighter.id)
        best = positions.leadership(actor)
        lenders = (each.id for each in friends(actor) if each.has.leads and each.stats.leadership == best)
        return (best, next(lenders, None)) if best > actor.stats.leadership else (own, None)
    mates = (each for each in near if each.gang == fighter.gang and each.status == "active")
    able = ((profile_now(game, it), it.id) for it in mates if it.body.health == "up" and not it.battle)
    lent = [(it.stats.leadership, id) for it, id in able if it.effects.leads and not it.effects.broken]
    return max([(own, None), *lent], key=lambda pair: pair[0])


def roll(game: Game, fighter: Fighter, stat: str, modifier: int, near: Sequence[Fighter]) -> Outcome:
    """Roll her characteristic or less: on 2D6 for Leadership, and otherwise on one."""
    now = profile_now(game, fighter)
    score, helper = _leader(game, fighter, near) if stat == "leadership" else (now.stats.of(stat), None)
    for _ in range(2 if stat == "initiative" and now.effects.rerolls_initiative else 1):
        passed = game.dice.at_most(score + modifier, STAT_NAMES[stat], count=2 if stat == "leadership" else 1)
        if passed:
            break
    return Outcome(passed, score + modifier - sum(game.dice.rolls[-1].faces), helper=helper)
