"""The close of Assessment: orders are posted, silent gangs are given theirs, and everyone moves."""

from rules.play import Event
from rules.underhive.catalogue import Game
from rules.underhive.profiles import rating
from rules.underhive.records import Gang, settings
from rules.underhive.sector import attendance, hexes, movement, open_injuries
from rules.underhive.sector.assessment import absence, away
from rules.underhive.sector.maps import setup
from rules.underhive.sector.records import (
    Order,
    Orders,
    away_of,
    orders_of,
)


class OrdersRevealed(Event, tag="OrdersRevealed"):
    gang: int
    tasks: dict[int, Order]
    away: bool = False


def close(game: Game) -> None:
    """Resolve orders in the order given, and then those of silent gangs, the lowest rated first."""
    setup.begin_play(game)
    open_injuries.settle(game)
    unordered = {
        gang.id: gang
        for gang in attendance.players_gangs(game)
        if (given := orders_of(game, gang.id)) is None or given.answered_only
    }
    for given in _order_of_play(game):
        if given.gang not in unordered and (given.sealed or settings(game).orders == "sealed"):
            game.emit(OrdersRevealed(given.gang, given.tasks))
    crowd = hexes.crowd(game)
    for gang in sorted(unordered.values(), key=lambda gang: rating(game, gang)):
        if orders_of(game, gang.id) or away_of(game, gang.id):
            game.emit(OrdersRevealed(gang.id, away.follow(game, gang.id, crowd).tasks, away=True))
        else:
            absence.roll(game, gang, crowd)
    if hexes.sector_of(game):
        movement.resolve(game, _order_of_play(game))


def _order_of_play(game: Game) -> list[Orders]:
    given = (orders_of(game, gang.id) for gang in game.all(Gang))
    return sorted(filter(None, given), key=lambda each: each.stamp)
