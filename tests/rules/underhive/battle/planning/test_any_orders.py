"""Whatever players and a GM ask for, a battle stays legal, and its clock can always move it on."""

import random
from contextlib import suppress
from typing import get_args

import pytest

from rules import choices, deadlines
from rules.errors import Refusal
from rules.play import Play
from rules.underhive.battle.combat import casting, weapons
from rules.underhive.battle.field.layout import TILES
from rules.underhive.battle.field.liquids import LIQUIDS
from rules.underhive.battle.planning import steps
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.setup import editing, starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.simulation import gangs, legality
from rules.underhive.battle.state.actors import Actor, everyone
from rules.underhive.battle.state.orders import Act, Goal, Plan, Step
from rules.underhive.battle.state.records import Battle, Brink, Stance
from rules.underhive.battle.turn import fighter_actions
from rules.underhive.sector.records import Turn
from tests.rules.underhive.builders import new_game


class Monkey:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.game = game = new_game(seed=seed)
        game.put(Turn(game.new_id(), 1, "action", 0))
        fighters = [each for name in ("Red", "Blue") for each in gangs.mixed(game, name, 4, chance)]
        scenario = chance.choice([key for key in SCENARIOS if key != "rescue"])
        field, river = chance.choice(["random", "random", ""]), chance.choice(list(LIQUIDS))
        self.id = starting.start(
            game, fighters, setup=Setup(scenario, field, river=river, current="rolled")
        ).id

    @property
    def battle(self):
        return self.game.get(Battle, self.id)

    def attempt(self, request, *, may_refuse=True):
        """A refused request changes nothing."""
        game = Play(self.game, self.game.catalogue, 0, self.game.dice)
        with suppress(*[Refusal] * may_refuse):
            request(game)
            self.game = game
        game.dice.take()

    def anyone(self):
        return self.chance.choice(everyone(self.game, self.id))

    def square(self, near):
        if not near.mapped:
            return None
        return near.terrain.field.clamp(tuple(it + self.chance.randint(-3, 3) for it in near.at))

    def goal(self, actor):
        kind = self.chance.choice(["square", "square", "toward", "away", "cover", "objective", "home"])
        if kind == "square":
            return Goal(kind, self.square(actor)) if actor.mapped else None
        return Goal(kind, fighter=self.chance.choice([None, self.anyone().id]) if "a" in kind else None)

    def step(self, actor):
        pick, catalogue = self.chance.choice, self.game.catalogue
        act = pick(get_args(Act))
        means = (casting.powers if act == "power" else weapons.guns)(actor.fighter, catalogue)
        return Step(
            pick([act, act, "shoot"]) if act == "flee" else act,
            pick([None, self.goal(actor)]),
            pick([False, False, True]),
            pick(["best", "nearest", self.anyone().id]),
            pick([None, None, self.square(actor)]),
            pick([None, *(each.key for each in means)]),
        )

    def plans(self):
        actor, sound = self.anyone(), []
        for step in (self.step(actor) for _ in range(3)):
            with suppress(Refusal):
                steps.require_possible(actor, step)
                sound.append(step)
        given = {actor.id: Plan(tuple(sound)) if sound else None}
        self.attempt(lambda game: flow.plan(game, self.battle, given), may_refuse=False)

    def acts(self):
        actor, pick = Actor(self.game, self.battle.up[0]), self.chance.choice
        stance = Stance(pick(["none", "partial"]), brink=pick(get_args(Brink)))
        deed = pick(
            [
                fighter_actions.Move(
                    actor.id,
                    pick(["walk", "run", "brace"]),
                    stance,
                    self.goal(actor) if actor.mapped else None,
                ),
                fighter_actions.Fire(actor.id, self.anyone().id),
                fighter_actions.Fight(actor.id, self.anyone().id),
                fighter_actions.Hide(actor.id),
                fighter_actions.GoOnOverwatch(actor.id),
            ]
        )
        self.attempt(lambda game: flow.submit(game, deed))

    def edits(self):
        actor, square = self.anyone(), self.square(self.anyone())
        what = self.chance.choice([None, None, self.chance.choice(list(TILES.values())).name])

        def edit(game):
            if what:
                editing.build(
                    game, self.battle, what, square, self.square(actor) if what == "liquid" else square
                )
            else:
                editing.put(Actor(game, actor.id), square)
            flow.play_until_prompt(game, self.id)

        if square:
            self.attempt(edit)

    def sleeps(self):
        due = max(self.game.all(deadlines.Deadline), key=lambda each: each.at)
        self.attempt(lambda game: deadlines.fire_deadline(game, due), may_refuse=False)


@pytest.mark.parametrize("seed", range(6))
def test_no_plan_or_alarm_is_ever_refused_in_the_playing(seed):
    monkey = Monkey(seed)
    for _ in range(60):
        if monkey.battle.over:
            break
        moves = [monkey.plans] * 5 + [monkey.acts] * 3 + [monkey.edits] * 2 + [monkey.sleeps]
        (monkey.sleeps if choices.pending(monkey.game, monkey.battle) else monkey.chance.choice(moves))()
        assert not (faults := list(legality.faults(monkey.game, monkey.battle))), faults
