"""Which gangs a phase waits for, and which of them have said that they are done."""

from collections.abc import Collection
from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.bot_records import is_bot
from rules.underhive.sector.records import (
    Turn,
    away_of,
    orders_for,
    orders_of,
    require_turn,
)


class GangDone(Event, tag="GangDone"):
    """A gang is done with a phase. This is shown in the turn's status post, and never posted."""

    gang: int
    phase: str


def players_gangs(game: Game) -> list[Gang]:
    """Return the gangs that take part in a turn, bots' included."""
    manned = game.derived(Fighter, _gangs_with_fighters)
    led = (gang for gang in game.all(Gang) if gang.boss is not None)
    return [gang for gang in led if gang.id in manned and not hexes.has_fled(game, gang.id)]


def _gangs_with_fighters(fighters: Collection[Fighter]) -> set[int]:
    return {fighter.gang for fighter in fighters if fighter.on_roster}


def awaited_gangs(game: Game) -> list[Gang]:
    return [gang for gang in players_gangs(game) if not is_bot(game, gang.id)]


def declare_done(game: Game, gang: Gang) -> None:
    turn, orders = require_turn(game), orders_for(game, gang.id)
    if orders.done == turn.phase:
        raise Refusal(f"{gang.name} has said already that it is done with this phase.")
    game.put(replace(orders, done=turn.phase, stamp=orders.stamp or game.new_secret_id()))
    with game.within(turn.scene), game.unposted():
        game.emit(GangDone(gang.id, turn.phase))


def unanswered(game: Game, turn: Turn) -> list[Gang]:
    """Return the gangs that have given no orders in Assessment, or later have not said that they are done."""
    gangs = [(gang, orders_of(game, gang.id)) for gang in awaited_gangs(game)]
    if turn.phase == "assessment":
        return [gang for gang, orders in gangs if orders is None and not away_of(game, gang.id)]
    present = ((gang, orders) for gang, orders in gangs if orders and not (orders.absence or orders.away))
    return [gang for gang, orders in present if orders.done != turn.phase]


def all_done_with_orders(game: Game) -> bool:
    """Return whether every gang is done with Assessment, or away."""
    given = [(gang, orders_of(game, gang.id)) for gang in awaited_gangs(game)]
    return all(orders.done == "assessment" if orders else away_of(game, gang.id) for gang, orders in given)
