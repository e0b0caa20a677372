"""Standing orders, which a gang that has given notice follows in place of the D12."""

from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.underhive.catalogue import Game
from rules.underhive.records import Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import orders, suggestions
from rules.underhive.sector.hexes import Crowd
from rules.underhive.sector.records import (
    Away,
    Order,
    Orders,
    Routine,
    Turn,
    away_of,
    current_turn,
    in_the_turn,
    orders_for,
)


class WentAway(Event):
    gang: int
    routine: Routine
    autopilot: bool
    until: int | None


class CameBack(Event):
    gang: int


AwayEvent = WentAway | CameBack


def leave(game: Game, gang: Gang, routine: Routine, *, autopilot: bool, turns: int | None) -> None:
    """`turns` counts from the next Assessment to close."""
    turn, old = current_turn(game), away_of(game, gang.id)
    first = turn.number + (turn.phase != "assessment") if turn else 1
    until = first + turns - 1 if turns else None
    game.put(Away(old.id if old else game.new_id(), gang.id, routine, autopilot, until))
    with in_the_turn(game), game.privately(gang.id):
        game.tell(WentAway(gang.id, routine, autopilot, until))


def come_back(game: Game, gang: Gang) -> None:
    away = away_of(game, gang.id)
    if away is None:
        raise Refusal(f"{gang.name} is not away.")
    game.drop(away)
    with in_the_turn(game), game.privately(gang.id):
        game.tell(CameBack(gang.id))


def expire(game: Game, turn: Turn) -> None:
    for away in list(game.all(Away)):
        if away.until is not None and away.until <= turn.number:
            come_back(game, game.get(Gang, away.gang))


def follow(game: Game, away: Away, crowd: Crowd | None = None) -> Orders:
    """Claims are always held. Repeating keeps each other fighter at her last errand, if she still can be."""
    fighters = hexes.at_large(game, away.gang)
    tasks = suggestions.suggest(game, away.gang, fighters, crowd, expand=away.routine == "expand")
    if away.routine == "repeat":
        given = (each for each in reversed(game.under(Orders, away.gang)) if not each.absence)
        last, ways = next((each.tasks for each in given), {}), orders.ways_of(game, away.gang)
        for fighter in fighters:
            order = last.get(fighter.id, Order("stay"))
            errand = fighter.id in last and not order.to and not tasks[fighter.id].to
            if errand and not orders.obstacle(game, away.gang, fighter, order, ways):
                tasks[fighter.id] = order
    return game.put(replace(orders_for(game, away.gang), tasks=tasks, away=True, stamp=game.new_id()))
