"""The last step of a turn: getting up, and shaking conditions off."""

from rules.dice import Chart
from rules.underhive.battle import events, harm
from rules.underhive.battle.actors import Actor
from rules.underhive.wounds import Blow, Harm, Result, injury

WEB_STRENGTH = 9


def recover(actor: Actor) -> None:
    """A condition that began in this very turn has to wait for the next."""
    if actor.body.health == "down":
        _stir(actor)
    for key in actor.state.began_with:
        if actor.state.present and key in actor.body.marks:
            _shake_off(actor, key)


def _stir(actor: Actor) -> None:
    rows = {1 + actor.has.regenerates: Result.FLESH_WOUND, 5: Result.DOWN, 6: Result.OUT}
    result = actor.game.dice.chart(Chart(rows), "Recovery")
    actor.game.tell(events.Recovered(actor.id, result))
    if result == Result.FLESH_WOUND:
        actor.feel(health="up", flesh_wounds=actor.body.flesh_wounds + 1)
    elif result == Result.OUT:
        harm.fall(actor, out=True)


def _shake_off(actor: Actor, key: str) -> None:
    game = actor.game
    match game.catalogue.marks[key].ends:
        case "battle":
            return
        case "turn":
            free = True
        case "rally":
            free = harm.passes(actor, "leadership")
        case "toughness":
            free = harm.passes(actor, "toughness")
        case "five_up":
            free = game.dice.at_least(5, "Recovery")
        case "struggle":
            free = game.dice.at_least(WEB_STRENGTH - actor.stats.strength, "Struggle")
            if not free:
                _tighten(actor, key)
                return
    if free:
        harm.clear(actor, key)
    else:
        game.tell(events.Lingers(actor.id, key))


def _tighten(actor: Actor, key: str) -> None:
    guard = actor.guard()
    result = Result.WOUNDED if guard.wounds > 1 else injury(actor.game.dice, Blow(1), guard)
    actor.game.tell(events.Struck(None, actor.id, key, result))
    harm.suffer(actor, Harm(result, min(1, guard.wounds), 1), actor.state.victor)
