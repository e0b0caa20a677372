"""Set up a turn on the default sector, with no dice.

Stations used here: C3 (ring C2 D2 D3 C4 B3 B2) and F6 (ring F5 G6 G7 F7 E7 E6).
"""

from dataclasses import replace

import pytest

from rules import choices, deadlines
from rules.errors import Refusal
from rules.play import Event
from rules.underhive import injuries
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Card
from rules.underhive.records import Fighter, Gang, settings
from rules.underhive.sector import attendance, grid, hexes, turns
from rules.underhive.sector.action.outcomes import HexAtStake
from rules.underhive.sector.assessment import orders
from rules.underhive.sector.bot_records import Bot
from rules.underhive.sector.cards.records import PlayedCard
from rules.underhive.sector.deck import drawing
from rules.underhive.sector.hexes import GangMapState, Hex
from rules.underhive.sector.land import gang_positions
from rules.underhive.sector.maps import layouts, setup
from rules.underhive.sector.records import Confrontation, Order, current_turn, orders_for, orders_of
from tests.rules.underhive.builders import (
    change,
    fighter,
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


def refused(reason, rule, *arguments, **options):
    with pytest.raises(Refusal, match=reason):
        rule(*arguments, **options)


def recorded(game, kind=Event):
    """Return the events of one kind so far, each with its audience, dice and words."""
    return [each for each in game.events if isinstance(each.event, kind)]


def heard_by(game, kind):
    return [each.audience for each in recorded(game, kind)]


def posted(game, kind=Event):
    """Return the events that are not left to the log."""
    return [each.event for each in recorded(game, kind) if not each.aside]


def thrown(game, label):
    """Return the number of sides, and the note, of each roll so far that had this label."""
    return [(roll.sides, roll.why) for each in game.events for roll in each.rolls if roll.label == label]


def forget(game):
    """Drop the events so far."""
    game.retract(Event)


def configure(game, **facts):
    old = settings(game)
    game.put(replace(old, id=old.id or game.new_id(), **facts))


def set_turn(game, **facts):
    """Change the turn's number or phase, with none of what would have happened on the way."""
    return change(game, current_turn(game), **facts)


def set_hex(game, spot, **facts):
    return change(game, at(game, spot), **facts)


def set_orders(game, who, **facts):
    return game.put(replace(orders_for(game, who.id), **facts))


def no_maglev(game):
    change(game, hexes.sector_of(game), lines=())


def holdings(game, who):
    return {each.spot for each in game.under(Hex, who.id)}


def npc(game, spot, name="Scavvies", **facts):
    """A gang of the GM's, with one Ganger. With a `force`, it is one of the authorities."""
    made = game.put(Gang(game.new_id(), name, "orlock", None))
    fighter(game, f"{name} 1", of=made)
    if spot:
        game.put(GangMapState(game.new_id(), made.id, spot, -1, **facts))
    return made


def force(game, kind, spot, **facts):
    return npc(game, spot, kind.title(), force=kind, **facts)


def make_bot(game, who, level="hard", temperament="warden"):
    game.put(Bot(game.new_id(), who.boss, level, temperament))
    game.put(StandingOrders(game.new_id(), who.boss, shift="never"))


def confront(game, spot, attacker, defender, **facts):
    return game.put(Confrontation(game.new_id(), spot, attacker.id, defender.id, **facts))


def fought(game, attacker, defender, winner, turn=1, **facts):
    """Store a finished battle for a hex."""
    facts = {"over": True, "winner": winner and winner.id, "stake": HexAtStake(0), **facts}
    return game.put(Battle(game.new_id(), "", (attacker.id, defender.id), turn, **facts))


def awaiting_shift(game, who, victor, rolled):
    """Leave an injury waiting for the victor's shift."""
    question = injuries.Shift(who.id, injuries.Casualty(who.id, victor.id, story=False), rolled)
    choices.ask(game, who, question, [choices.Option(rolled, rolled)], owner=victor.player)


def card(game, key="rush", **facts):
    """Add a card to the deck."""
    made = Card(key, key.title(), **facts)
    game.catalogue = replace(game.catalogue, events={**game.catalogue.events, key: made})
    return made


def running(game, which, first=1, last=1, **facts):
    """Put a card in play, with none of what it does as it begins."""
    return game.put(PlayedCard(game.new_id(), which.key, first, last, **facts))


def crowd_the_roster(game, count):
    """Give the Wildcats this many Juves."""
    cats = gang(game)
    for number in range(count):
        game.put(Fighter(game.new_id(), f"Juve {number}", cats.id, cats.boss, "juve", "juve"))


def deck(game, **cards):
    made = {key: Card(key, key.title(), **facts) for key, facts in cards.items()}
    game.catalogue = replace(game.catalogue, events=made)
    drawing.switch(game, on=True)
