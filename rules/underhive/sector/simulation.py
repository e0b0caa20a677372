"""Whole campaigns with nobody at the table. Each player decides as a hard bot would."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules import deadlines
from rules.audience import Member
from rules.dice import RandomDice
from rules.play import Play
from rules.state import State
from rules.underhive import gangs, trading
from rules.underhive.catalogue import Game, standard
from rules.underhive.records import Gang
from rules.underhive.sector import attendance, hexes, movement, ranking, turns
from rules.underhive.sector.action import confrontations, outcomes, tabletop
from rules.underhive.sector.assessment import absence
from rules.underhive.sector.assessment.styles import Style, style_of
from rules.underhive.sector.bot_records import TEMPERAMENTS, Temperament
from rules.underhive.sector.bots import answers, joining, playing, spending
from rules.underhive.sector.cards.records import PlayedCard
from rules.underhive.sector.consolidation import ending
from rules.underhive.sector.deck import dealing
from rules.underhive.sector.land import control, exile
from rules.underhive.sector.maps import layouts, setup
from rules.underhive.sector.records import (
    Confrontation,
    Terms,
    current_turn,
    orders_of,
    require_turn,
    unsettled,
)

# Who a new gang hires, and with what.
FOUNDERS = (
    ("leader", "boltgun"),
    ("heavy", "heavy_stubber"),
    *[("ganger", "lasgun")] * 7,
    *[("juve", "stub_gun")] * 2,
)
# The chance that a fighter goes Out in a made-up tabletop game.
CASUALTIES = 0.15


@dataclass
class Chronicle:
    """What has happened so far, in plain data. `turns` counts those that are over."""

    turns: int = 0
    absences: list[dict[str, object]] = field(default_factory=list)
    annexations: list[dict[str, object]] = field(default_factory=list)
    confrontations: list[dict[str, object]] = field(default_factory=list)
    events: list[dict[str, object]] = field(default_factory=list)
    battles: int = 0
    leaders: list[str] = field(default_factory=list)
    winner: str | None = None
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
                case movement.Confronted():
                    sides = {"attacker": game.named(event.attacker), "defender": game.named(event.defender)}
                    self.confrontations.append({"turn": self.turns + 1, "hex": event.spot, **sides})
                case outcomes.Decided():
                    self.battles += 1
                case ending.TurnClosed():
                    self.turns = event.number
                    self._note_event(game)
                    self._rank(game)

    def _note_event(self, game: Game) -> None:
        dealt = (game.catalogue.events[it.card] for it in game.all(PlayedCard) if it.first == self.turns)
        self.events += [{"turn": self.turns, "name": card.name} for card in dealt]

    def _rank(self, game: Game) -> None:
        rows = ranking.standings(game)
        self.winner = game.get(Gang, rows[0].gang).name
        self.leaders.append(self.winner)
        self.standings = [
            {**vars(row), "gang": game.named(row.gang), "temperament": temperament_of(game, row.gang)}
            for row in rows
        ]


def founded(count: int, seed: int) -> Game:
    """Return a campaign that is ready for its first turn."""
    game = Play(State(), standard(), 0, RandomDice(seed))
    populate(game, count, seed)
    dealing.add_deck(game)
    return game


def populate(game: Game, count: int, seed: int) -> None:
    setup.lay(game, layouts.for_gangs(count, seed))
    houses = list(game.catalogue.houses)
    for number in range(count):
        boss = game.put(Member(game.new_id(), user=number + 1))
        joining.give_standing_orders(game, boss.id)
        gang = gangs.found(game, f"Gang {number + 1}", houses[number % len(houses)], boss, hired=True)
        for place, (role, weapon) in enumerate(FOUNDERS, start=1):
            name = f"Fighter {number + 1}.{place}"
            fighter = gangs.hire(game, game.get(Gang, gang.id), game.catalogue.roles[role], boss.id, name)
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
                give_orders(game, gang)
        elif turn.phase == "action":
            for confrontation in unsettled(game):
                _settle(game, confrontation, chance, at_a_table=at_a_table)
        elif turn.phase == "consolidation":
            for gang in attendance.players_gangs(game):
                _spend(game, gang)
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


def temperament_of(game: Game, gang: int) -> Temperament:
    """Return a gang's temperament. They are dealt out in turn, from a start that depends on the map."""
    first = sum(each.id for each in game.all(hexes.Hex) if each.ground == "station")
    return TEMPERAMENTS[(first + [each.id for each in game.all(Gang)].index(gang)) % len(TEMPERAMENTS)]


def _style(game: Game, gang: int) -> Style:
    return style_of(temperament_of(game, gang), "hard")


def give_orders(game: Game, gang: Gang) -> None:
    if hexes.has_fled(game, gang.id):
        exile.return_to_sector(game, gang)
    playing.order_gang(game, gang.id, _style(game, gang.id))


def _settle(game: Game, confrontation: Confrontation, chance: random.Random, *, at_a_table: bool) -> None:
    """Have the gangs that are present fight it out. If only one is, it just offers battle."""
    present = (gang for gang in confrontation.sides if _is_present(game, gang))
    ready = [gang for gang in present if confrontations.side(game, confrontation, gang)]
    if len(ready) == 2 and at_a_table:
        fighters = [each.id for each in confrontations.line_up(game, confrontation)]
        out = tuple(id for id in fighters if chance.random() < CASUALTIES)
        reported = tabletop.Result(chance.choice(ready), tuple(fighters), out)
        tabletop.report(game, confrontation, confrontation.attacker, reported)
    elif len(ready) == 2:
        playing.fight_unwatched(game, confrontation)
    elif ready:
        confrontations.offer(game, confrontation, ready[0], Terms("mapped"))


def _spend(game: Game, gang: Gang) -> None:
    if _is_present(game, gang.id):
        while answers.answer_for(game, gang):
            pass
        spending.spend(game, gang.id, _style(game, gang.id))
