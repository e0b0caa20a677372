import random
from contextlib import suppress

import pytest

from rules import deadlines
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.herohammer import attacks, hero_actions, phases, sessions
from rules.herohammer.attacks import Attack
from rules.herohammer.hero_actions import LatestAction
from rules.herohammer.heroes import Hero
from rules.herohammer.reloading import Reload
from rules.herohammer.weapons import ARMOURY
from rules.party.encounters import Encounter
from rules.play import Play
from tests.rules.herohammer.fights import fight, make, up, wait


def _any_move(game, rng, fray):
    hero = game.get(Hero, rng.choice(fray.up))
    roll = rng.random()
    if roll < 0.3 and (moments := list(game.all(LatestAction))):
        opening = rng.choice((moment := rng.choice(moments)).openings)
        hero_actions.spend(game, moment, opening, game.get(Hero, opening.hero), max(1, opening.needed))
    elif roll < 0.35:
        deadlines.fire_deadline(game, game.under(deadlines.Deadline, fray.id)[0])
    elif roll < 0.4:
        phases.hold(game, hero)
    elif roll < 0.5:
        hero_actions.perform(game, Reload(hero.id, hero.arms[0].name))
    elif roll < 0.55:
        phases.take_recovery(game, hero)
    else:
        foe = rng.choice(fray.sides[1 - fray.side_of(hero.id)])
        hero_actions.perform(game, Attack(hero.id, foe, attacks.ready_weapons(hero)[0]))


def test_phases_come_by_speed_and_within_a_segment_by_dex(game):
    fight(game, [make(game, "Slow", "DEX 18")], [make(game, "Quick", "SPD 4")])
    order = []
    for _ in range(8):
        order.append(up(game))
        wait(game)
    opening = [(12, "Slow"), (12, "Quick")]
    assert order == [*opening, (3, "Quick"), (6, "Slow"), (6, "Quick"), (9, "Quick"), *opening]


@pytest.mark.parametrize("seed", range(10))
def test_a_random_fight_always_waits_for_someone_able_and_ends(game, seed):
    rng, game.dice = random.Random(seed), RandomDice(seed)
    kit = "Fast Draw (Early Firearms)", "Fast Draw (Crossbows)"
    heroes = [
        make(game, name, f"STR 20, SPD {rng.randint(1, 4)}", rng.choice(list(ARMOURY)), *kit, player=1)
        for name in "ABCD"
    ]
    sessions.open_session(game)
    fray = fight(game, heroes[:2], heroes[2:])
    for _ in range(1000):
        with suppress(Refusal):
            _any_move(fork := Play(game, None, 0, game.dice), rng, fray)
            game = fork
        if (fray := game.get(Encounter, fray.id)).over:
            break
        assert fray.up
        assert not any(game.get(Hero, id).trouble for id in fray.up)
        assert len(game.all(deadlines.Deadline)) == 1
    assert fray.over
    assert not game.all(deadlines.Deadline)
    assert not any(each.encounter for each in game.all(Hero))


def test_the_speed_chart():
    assert [phases.segments(speed) for speed in range(1, 6)] == [
        [7],
        [6, 12],
        [4, 8, 12],
        [3, 6, 9, 12],
        [3, 5, 8, 10, 12],
    ]
