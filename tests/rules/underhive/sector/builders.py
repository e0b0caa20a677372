"""Set up a turn on the default sector, with no dice.

Stations used here: C3 (ring C2 D2 D3 C4 B3 B2) and F6 (ring F5 G6 G7 F7 E7 E6).
"""

from dataclasses import replace

from rules import deadlines
from rules.underhive.sector import attendance, grid, hexes, turns
from rules.underhive.sector.assessment import orders
from rules.underhive.sector.land import gang_positions
from rules.underhive.sector.maps import layouts, setup
from rules.underhive.sector.records import Confrontation, Order, current_turn, orders_of
from tests.rules.underhive.builders import (
    change,
    gang,
    new_game,
    now,
)


def mapped(seed=1, **settings):
    """The Wildcats hold C3 and the Sump Dogs F6, each ringed with Slag. Turn 1 has yet to open."""
    game = new_game(seed=seed, **settings)
    setup.lay(game, layouts.dust_falls())
    seat(game, gang(game), "C3")
    seat(game, gang(game, "Sump Dogs", "goliath"), "F6")
    return game


def seat(game, who, station, ring=6):
    gang_positions.take_station(game, who.id, at(game, station))
    for spot in grid.around(station)[:ring]:
        own(game, who, spot)
    return who


def own(game, who, spot, land="slag", **facts):
    return change(game, at(game, spot), owner=who.id, land=land, scouted_by=(who.id,), **facts)


def at(game, spot):
    return hexes.hex_at(game, spot)


def where(game, who):
    return hexes.whereabouts(game, now(game, who))


def order(game, fighters, task, to=""):
    fighters = fighters if isinstance(fighters, list) else [fighters]
    of = next(each for each in attendance.players_gangs(game) if each.id == fighters[0].gang)
    orders.give(game, of, {each.id: Order(task, to) for each in fighters})


def until(game, phase, *, absent=()):
    """Go on to the next time that a phase opens. Gangs with no orders stay put, unless they are `absent`."""
    while True:
        turn = current_turn(game)
        if turn and turn.phase == "assessment":
            for each in attendance.unanswered(game, turn):
                if each.id not in [gone.id for gone in absent]:
                    orders.give(game, each, {})
        turns.advance(game, by=None)
        if current_turn(game).phase == phase:
            return


def clashes(game):
    return [
        (each.spot, game.named(each.attacker), game.named(each.defender)) for each in game.all(Confrontation)
    ]


def clash(game):
    return next(iter(game.all(Confrontation)))


def standing(game, who, **facts):
    """Return a gang's foothold, changed as asked."""
    return game.put(replace(hexes.map_state_of(game, who.id), **facts))


def tasks(game, who):
    return sorted(each.task for each in orders_of(game, who.id).tasks.values())


def wait(game, seconds):
    end = game.now + seconds
    while (due := min(game.all(deadlines.Deadline), key=lambda each: each.at)).at <= end:
        game.now = due.at
        deadlines.fire_deadline(game, due)
    game.now = end
