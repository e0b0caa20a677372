"""Whole campaigns with nobody at the table. Simple players make the same requests as real ones."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from rules import deadlines
from rules.audience import Member
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.play import Play
from rules.state import State
from rules.underhive import gangs, trading
from rules.underhive.catalogue import Game, standard
from rules.underhive.profiles import is_ganger
from rules.underhive.records import Gang, roster
from rules.underhive.sector import attendance, hexes, turns
from rules.underhive.sector.action import confrontations, outcomes, tabletop
from rules.underhive.sector.assessment import absence, orders, suggestions
from rules.underhive.sector.consolidation import deals, ending
from rules.underhive.sector.land import control, exile
from rules.underhive.sector.maps import layouts, setup
from rules.underhive.sector.records import Confrontation, Order, Terms, current_turn, orders_of, require_turn

# Who a new gang hires, and with what.
FOUNDERS = (
    ("leader", "boltgun"),
    ("heavy", "heavy_stubber"),
    *[("ganger", "lasgun")] * 7,
    *[("juve", "stub_gun")] * 2,
)
# The chance that a gang raids in a turn, and how many of the nearest targets it picks among.
RAIDS, TARGETS = 0.35, 6
# The chance that a fighter goes Out in a made-up tabletop game.
CASUALTIES = 0.15
# A gang with this many credits hires a Ganger, until it has this many fighters.
SAVINGS, FULL_STRENGTH = 75, 14


@dataclass
class Chronicle:
    """What has happened so far, in plain data. `turns` counts those that are over."""

    turns: int = 0
    absences: list[dict[str, object]] = field(default_factory=list)
    annexations: list[dict[str, object]] = field(default_factory=list)
    battles: int = 0
    standings: list[dict[str, object]] = field(default_factory=list)

    def note(self, game: Game) -> None:
        for recorded in game.events:
            match event := recorded.event:
                case absence.Absent():
                    facts = {"gang": game.named(event.gang), "roll": event.roll, "result": event.result}
                    self.absences.append({"turn": self.turns + 1, **facts})
                case control.Annexed():
                    when = {"entered": event.entered, "annexed": event.annexed}
                    self.annexations.append({"hex": event.spot, "gang": game.named(event.gang), **when})
                case outcomes.Decided():
                    self.battles += 1
                case ending.TurnClosed():
                    self.turns = event.number
                    self.standings = [
                        {"gang": game.named(gang), "rating": rating, "territories": lands}
                        for gang, rating, lands in event.standings
                    ]


def founded(count: int, seed: int) -> Game:
    """Return a campaign that is ready for its first turn."""
    game = Play(State(), standard(), 0, RandomDice(seed))
    populate(game, count, seed)
    return game


def populate(game: Game, count: int, seed: int) -> None:
    setup.lay(game, layouts.for_gangs(count, seed))
    houses = list(game.catalogue.houses)
    for number in range(count):
        boss = game.put(Member(game.new_id(), user=number + 1))
        gang = gangs.found(game, f"Gang {number + 1}", houses[number % len(houses)], boss, hired=True)
        for place, (role, weapon) in enumerate(FOUNDERS, start=1):
            _hire(game, gang.id, role, weapon, f"Fighter {number + 1}.{place}")


def _hire(game: Game, id: int, role: str, weapon: str, name: str | None = None) -> None:
    gang = game.get(Gang, id)
    fighter = gangs.hire(game, gang, game.catalogue.roles[role], gang.boss, name)
    trading.buy(game, fighter, game.catalogue.items[weapon])


def play(start: Game, length: int, absent: float, seed: int, *, at_a_table: bool = False) -> Iterator[Game]:
    """Yield the campaign after each step, with only that step's events: the players' part, then the clock's.

    Each gang is absent from each turn with the chance `absent`. Battles are fought by the autopilot,
    or far sooner, made up and reported as if played `at_a_table`.
    """
    chance, game = random.Random(seed), _fork(start)
    turns.advance(game, by=None)
    yield game
    while (turn := require_turn(game)).number <= length:
        game = _fork(game)
        if turn.phase == "assessment":
            for gang in [gang for gang in game.all(Gang) if gang.boss and chance.random() >= absent]:
                give_orders(game, gang, chance)
        elif turn.phase == "action":
            for confrontation in confrontations.unsettled(game):
                _settle(game, confrontation, chance, at_a_table=at_a_table)
        elif turn.phase == "consolidation":
            for gang in attendance.players_gangs(game):
                _spend(game, gang.id)
        yield game
        game = _fork(game)
        while (now := current_turn(game)) and (now.id, now.phase) == (turn.id, turn.phase):
            due = min(game.all(deadlines.Deadline), key=lambda each: each.at)
            game.now = max(game.now, due.at)
            deadlines.fire_deadline(game, due)
        yield game


def _fork(game: Game) -> Game:
    return Play(game, game.catalogue, game.now, game.dice)


def _is_present(game: Game, gang: int) -> bool:
    return (given := orders_of(game, gang)) is not None and not given.absence


def give_orders(game: Game, gang: Gang, chance: random.Random) -> None:
    """Take the suggested orders, and now and then send half the gang against a rival in reach."""
    if hexes.has_fled(game, gang.id):
        exile.return_to_sector(game, gang)
    fighters, travel = hexes.at_large(game, gang.id), orders.travel_options_of(game, gang.id)
    tasks = suggestions.suggest(game, gang.id, fighters)
    raiders = [each for each in fighters if not tasks[each.id].to and not is_ganger(each, game.catalogue)]
    raiders += [each for each in orders.gangers(game, gang.id) if not tasks[each.id].to][-2:]
    if (
        travel
        and raiders
        and chance.random() < RAIDS
        and (targets := travel.destinations(raiders, "assault"))
    ):
        tasks |= dict.fromkeys(
            (each.id for each in raiders), Order("assault", chance.choice(targets[:TARGETS]).spot)
        )
    orders.give(game, gang, tasks)


def _settle(game: Game, confrontation: Confrontation, chance: random.Random, *, at_a_table: bool) -> None:
    """A present gang offers battle. It is fought if the other is there to accept."""
    ready = [
        gang
        for gang in confrontation.sides
        if _is_present(game, gang) and confrontations.side(game, confrontation, gang)
    ]
    if len(ready) == 2 and at_a_table:
        fighters = [each.id for each in confrontations.line_up(game, confrontation)]
        out = tuple(id for id in fighters if chance.random() < CASUALTIES)
        tabletop.report(
            game,
            confrontation,
            confrontation.attacker,
            tabletop.Result(chance.choice(ready), tuple(fighters), out),
        )
        return
    for gang in ready:
        confrontations.offer(
            game,
            game.get(Confrontation, confrontation.id),
            gang,
            Terms("autopilot" if len(ready) == 2 else "mapped"),
        )


def _spend(game: Game, id: int) -> None:
    if not _is_present(game, id) or not trading.is_served(game, id):
        return
    for captive in gangs.captives_of(game, id):
        with suppress(Refusal):
            deals.sell(game, game.get(Gang, id), captive, at_market=False)
    with suppress(Refusal):
        absence.post_bail(game, game.get(Gang, id))
    if game.get(Gang, id).credits >= SAVINGS and len(roster(game, id)) < FULL_STRENGTH:
        _hire(game, id, "ganger", "lasgun")
