"""Standing orders, which a gang that has given notice follows in place of the D12."""

from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.underhive.catalogue import Game
from rules.underhive.records import Gang, without
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import orders, suggestions
from rules.underhive.sector.assessment.styles import STANCES
from rules.underhive.sector.hexes import Crowd
from rules.underhive.sector.records import (
    Away,
    Order,
    Orders,
    Routine,
    Terms,
    Turn,
    away_of,
    current_turn,
    in_the_turn,
    next_turn_number,
    orders_for,
    orders_of,
    unsettled,
)


class WentAway(Event, tag="WentAway"):
    gang: int
    routine: Routine
    autopilot: bool
    until: int | None


class CameBack(Event, tag="CameBack"):
    gang: int


AwayEvent = WentAway | CameBack


def leave(game: Game, gang: Gang, routine: Routine, *, autopilot: bool, turns: int | None) -> None:
    """Mark a gang as away, on standing orders. `turns` counts from the next Assessment to close."""
    if gang.boss is None:
        raise Refusal(f"{gang.name} is the GM's, so it never rolls for absence. Order it with /orders gang:.")
    if hexes.has_fled(game, gang.id):
        raise Refusal(f"{gang.name} has fled the sector. Open /orders and press Return first.")
    turn, old = current_turn(game), away_of(game, gang.id)
    if autopilot or (old and old.autopilot):
        offer_autopilot(game, gang.id, willing=autopilot)
    first = turn.number if turn else next_turn_number(game)
    if turn and turn.phase != "assessment":
        first += 1
    until = first + turns - 1 if turns else None
    game.put(Away(old.id if old else game.new_secret_id(), gang.id, routine, autopilot, until))
    with in_the_turn(game), game.privately(gang.id):
        game.emit(WentAway(gang.id, routine, autopilot, until))


def come_back(game: Game, gang: Gang) -> None:
    away = away_of(game, gang.id)
    if away is None:
        raise Refusal(f"{gang.name} is not away.")
    game.drop(away)
    if away.autopilot:
        offer_autopilot(game, gang.id, willing=False)
    with in_the_turn(game), game.privately(gang.id):
        game.emit(CameBack(gang.id))


def offer_autopilot(game: Game, gang: int, *, willing: bool) -> None:
    """Add or remove a gang's offer of the autopilot in its open confrontations."""
    offer = (gang, Terms("autopilot"))
    for confrontation in unsettled(game):
        if gang in confrontation.sides and (offer in confrontation.offers) != willing:
            offers = (*confrontation.offers, offer) if willing else without(confrontation.offers, offer)
            game.put(replace(confrontation, offers=offers))


def expire(game: Game, turn: Turn) -> None:
    for away in list(game.all(Away)):
        if away.until is not None and away.until <= turn.number:
            come_back(game, game.get(Gang, away.gang))


def follow(game: Game, gang: int, crowd: Crowd | None = None) -> Orders:
    """Make a gang's orders from its standing ones. With none, it holds its claims and works."""
    routine = away.routine if (away := away_of(game, gang)) else "hold"
    fighters = hexes.at_large(game, gang)
    style = STANCES["grow" if routine == "expand" else "hold"]
    tasks = suggestions.suggest(game, gang, fighters, crowd, style=style)
    if routine == "repeat":
        given = (each for each in reversed(game.under(Orders, gang)) if each.tasks and not each.absence)
        last, travel = next((each.tasks for each in given), {}), orders.travel_options_of(game, gang)
        for fighter in fighters:
            order = last.get(fighter.id, Order("stay"))
            errand = fighter.id in last and not order.to and not tasks[fighter.id].to
            if errand and not orders.why_not(game, gang, fighter, order, travel):
                tasks[fighter.id] = order
    silent = orders_of(game, gang) is None
    return game.put(replace(orders_for(game, gang), tasks=tasks, away=silent, stamp=game.new_secret_id()))
