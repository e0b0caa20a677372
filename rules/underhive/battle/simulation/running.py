"""Playing one campaign battle from its first roll to its last."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from rules import choices
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.play import Play
from rules.state import State
from rules.underhive.battle.rounds import aftermath, flow
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.simulation import counting, gangs, legality
from rules.underhive.battle.simulation.players import Player, planner
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import everyone
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game, standard
from rules.underhive.records import Fighter
from rules.underhive.sector.records import Turn

NAMES = ("Red", "Blue", "Green", "Gold", "Grey", "Black")
MOST_ROUNDS = 40


class Report(NamedTuple):
    rounds: int
    winner: str | None
    waits: int
    waits_by_hand: int
    defaulted: float
    turns: int


def simulate(
    per_side: int,
    seed: int,
    setup: Setup,
    players: Sequence[Player | None] = (planner, planner),
    *,
    mixed: bool = False,
    game: Game | None = None,
) -> Report:
    """Play a whole battle with a gang for each player, and report on it. None stands for autopilot."""
    most = starting.MOST_IN_BATTLE // len(players)
    if not 1 <= per_side <= most:
        raise Refusal(f"A side can have from 1 to {most} fighters.")
    game = game or Play(State(), standard(), 0, RandomDice(seed), RandomDice(~seed))
    game.after_answer = flow.resume
    game.put(Turn(game.new_id(), 1, "action", 0))
    chance = random.Random(seed)
    sides = [
        gangs.mixed(game, name, per_side, chance) if mixed else gangs.usual(game, name, per_side)
        for name in NAMES[: len(players)]
    ]
    if setup.scenario == "rescue":
        captor = sides[1][0].gang
        game.put(replace(sides[0][0], id=game.new_id(), name="Captive", status="captive", captor=captor))
    battle = starting.start(game, [each for side in sides for each in side], setup=setup)
    by_gang = {side[0].gang: player for side, player in zip(sides, players, strict=True)}
    battle, waits = _play_out(game, battle, by_gang)
    causes = [recorded.event.by for recorded in game.events if isinstance(recorded.event, events.Automatic)]
    defaulted = sum(cause in ("default", "clock") for cause in causes) / (len(causes) or 1)
    winner = None if battle.winner is None else game.named(battle.winner)
    fighting = takewhile(lambda each: not isinstance(each.event, events.BattleEnded), game.events)
    by_hand = counting.waits_by_hand(game, fighting)
    return Report(battle.round, winner, waits, by_hand, round(defaulted, 4), len(causes))


def _play_out(game: Game, battle: Battle, players: dict[int, Player | None]) -> tuple[Battle, int]:
    """Count a wait each time that play stops for a player, who then plans for everyone she has."""
    waits = 0
    while True:
        battle = game.get(Battle, battle.id)
        if fault := next(legality.faults(game, battle), None):
            raise AssertionError(fault)
        if battle.over:
            return battle, waits
        if pending := choices.pending(game, battle):
            waits += 1
            choices.answer(game, pending[0], pending[0].default)
        elif battle.round > MOST_ROUNDS:
            aftermath.finish(game, battle, None)
        else:
            gang = game.get(Fighter, battle.up[0]).gang
            own = [each for each in everyone(game, battle.id) if each.fighter.gang == gang]
            if player := players.get(gang):
                waits += 1
                flow.plan(game, battle, {each.id: player(each) for each in own})
                _plan_ahead(game, game.get(Battle, battle.id), gang, player)
            else:
                flow.set_autopilot(game, battle, (each.id for each in own), on=True)


def _plan_ahead(game: Game, battle: Battle, gang: int, player: Player) -> None:
    """Make new plans for a gang's fighters who have none, unless one of the gang is up."""
    own = [each for each in everyone(game, battle.id) if each.fighter.gang == gang]
    if own and all(each.id not in battle.up for each in own):
        flow.plan(game, battle, {each.id: player(each) for each in own if not each.state.plan})
