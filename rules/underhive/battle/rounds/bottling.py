"""Bottle tests. Only campaign battles have them."""

from dataclasses import replace

from rules.underhive.battle.consequences import harm
from rules.underhive.battle.planning import withdrawal
from rules.underhive.battle.state import events, orders
from rules.underhive.battle.state.actors import Actor, on_side
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.records import Gang


def is_due(game: Game, battle: Battle, side: int) -> bool:
    """A side tests once a round, as its first fighter comes up, once a quarter of it is Down or Out."""
    if battle.turn is None or side in battle.tested:
        return False
    fighters = on_side(game, battle.id, side)
    mortal = all(not each.wild for each in fighters)
    started = any(each.began == battle.round for each in fighters)
    return mortal and not started and 4 * sum(each.body.health != "up" for each in fighters) >= len(fighters)


def test(game: Game, battle: Battle, side: int) -> None:
    """Take a bottle test, on the Leader or else the steadiest standing. With nobody standing it fails."""
    game.put(replace(battle, tested=(*battle.tested, side)))
    if _orders_say_go(game, battle, side):
        give_up(game, battle, side)
        return
    standing = [Actor(game, each.id) for each in on_side(game, battle.id, side) if each.standing]
    boss = max(standing, key=lambda each: (each.has.leads, each.stats.leadership), default=None)
    passed = boss is not None and any(
        game.dice.at_most(boss.stats.leadership, "Bottle", count=2)
        for _ in range(1 + boss.has.rerolls_bottle)
    )
    game.emit(events.BottleTested(side, passed))
    if not passed:
        withdraw(game, battle, side)


def _orders_say_go(game: Game, battle: Battle, side: int) -> bool:
    """Return whether the boss's standing order, or else autopilot, gives up. Only "never" stops autopilot."""
    order = orders.standing_orders(game, game.get(Gang, side).boss).bottle
    fighters = on_side(game, battle.id, side)
    fallen = [each for each in fighters if each.body.health != "up"]
    return (
        order == "a quarter"
        or (order == "half" and 2 * len(fallen) >= len(fighters))
        or (order == "leader down" and any(Actor(game, each.id).has.leads for each in fallen))
        or (order != "never" and withdrawal.is_wise(game, battle, side))
    )


def give_up(game: Game, battle: Battle, side: int) -> None:
    game.emit(events.BottleTested(side, passed=False, chose=True))
    withdraw(game, battle, side)


def withdraw(game: Game, battle: Battle, side: int) -> None:
    for each in on_side(game, battle.id, side):
        if each.present:
            harm.disengage(actor := Actor(game, each.id))
            actor.change(gone="fled", watch=None, hidden=False)
