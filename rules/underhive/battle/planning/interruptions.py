"""What stops a plan that was given for several rounds. All of it is known to both sides."""

from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import Outlook
from rules.underhive.battle.state.records import Combatant

MOST_NEWS = 4


def outlook(actor: Actor) -> Outlook:
    combatants, side = actor.game.under(Combatant, actor.state.battle), actor.state.side
    objectives = actor.battle.objectives
    return Outlook(
        fallen=tuple(each.id for each in combatants if not each.standing),
        engaged=tuple(each.id for each in combatants if each.foes and each.side == side),
        hidden=tuple(each.id for each in combatants if each.hidden and each.side != side),
        entered=len(combatants),
        objectives_held=sum((1 if each.holder else 0) + (2 if each.taken_by else 0) for each in objectives),
    )


def news(actor: Actor) -> list[str]:
    """Return what has changed since her plan was given that her player would want a say in."""
    then, now, name = actor.state.outlook, outlook(actor), actor.game.named
    if then is None:
        return []
    found = [
        *(_casualty(Actor(actor.game, id)) for id in now.fallen if id not in then.fallen),
        *(f"{name(id)} is fighting hand to hand." for id in now.engaged if id not in then.engaged),
        *(f"{name(id)} is no longer hidden." for id in then.hidden if id not in now.hidden + now.fallen),
    ]
    if now.entered > then.entered:
        found.append("Someone has joined the battle.")
    if now.objectives_held != then.objectives_held:
        found.append("An objective has changed hands.")
    return found[:MOST_NEWS]


def _casualty(actor: Actor) -> str:
    if actor.state.gone:
        return f"{actor.name} has left the field."
    return f"{actor.name} is {'Down' if actor.state.present else 'Out'}."
