import random
from contextlib import suppress
from dataclasses import replace

import pytest

from rules import deadlines
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.herohammer import attacks, hero_actions, manoeuvres, phases, sessions
from rules.herohammer.attacks import Attack
from rules.herohammer.hero_actions import LatestAction
from rules.herohammer.heroes import Awe, Hero
from rules.herohammer.reloading import Reload
from rules.herohammer.turn_order import BySpeed
from rules.herohammer.weapons import ARMOURY
from rules.party import sheets, turns
from rules.party.encounters import Encounter
from rules.play import DAY, Play
from tests.rules.herohammer.fights import MISS, attack, fight, make, up, wait
from tests.support.games import fresh


def _any_move(game, rng, fray):
    hero = game.get(Hero, rng.choice(fray.up))
    roll = rng.random()
    if roll < 0.3 and (actions := list(game.all(LatestAction))):
        chance = rng.choice((latest := rng.choice(actions)).chances)
        hero_actions.spend(game, latest, chance, game.get(Hero, chance.hero), max(1, chance.needed))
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
        assert not any(game.get(Hero, id).incapacity for id in fray.up)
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


@pytest.fixture
def pair(game):
    """Ulla goes first."""
    ulla, foe = make(game, "Ulla", "DEX 12", "Arbalest"), make(game, "Foe")
    fight(game, [ulla], [foe])
    return fresh(game, ulla), fresh(game, foe)


@pytest.mark.parametrize(
    ("round", "segment", "begun", "next_at"),
    [(1, 0, (), 12), (1, 12, (1,), 16), (2, 4, (), 4), (2, 4, (1,), 8)],
)
def test_her_next_phase_at_speed_three(game, round, segment, begun, next_at):
    ulla = Hero(1, "Ulla", 1, (("SPD", 3),))
    assert phases.next_segment(ulla, Encounter(2, (), BySpeed(), DAY, round, segment, begun)) == next_at


def test_at_speed_twelve_she_acts_in_every_segment():
    assert phases.segments(12) == list(range(1, 13))


def test_a_held_action_is_used_once_out_of_turn(game, pair):
    ulla, foe = pair
    phases.hold(game, ulla)
    attack(game, ulla, foe, *MISS)
    held = fresh(game, ulla)
    assert (held.holding, held.half_spent, held.glared, up(game)) == (False, False, False, (12, "Foe"))
    with pytest.raises(Refusal, match="not Ulla's turn"):
        attack(game, ulla, foe)


def test_a_held_action_and_concentration_end_when_her_next_phase_begins(game, pair):
    ulla, _ = pair
    phases.hold(game, sheets.change(game, ulla, concentrating=True))
    wait(game)
    ulla = fresh(game, ulla)
    assert not any((ulla.holding, ulla.concentrating, ulla.half_spent, ulla.glared))


def test_what_lasts_a_phase_is_cleared_when_it_ends(game, pair):
    ulla, _ = pair
    sheets.change(game, ulla, stunned=True, awe=Awe.HESITANT, half_spent=True, glared=True, riposte_dex=5)
    wait(game)
    assert fresh(game, ulla) == ulla


def test_there_is_no_phase_to_hold_outside_a_fight(game):
    with pytest.raises(Refusal, match="no Phase to hold"):
        phases.hold(game, make(game, "Ulla"))


@pytest.mark.parametrize(
    "act",
    [
        lambda game, ulla, foe: attack(game, ulla, foe),
        lambda game, ulla, foe: phases.hold(game, ulla),
        lambda game, ulla, foe: phases.take_recovery(game, ulla),
        lambda game, ulla, foe: manoeuvres.defend(game, ulla, "dodge"),
        manoeuvres.take_aim,
    ],
)
def test_someone_who_is_stunned_in_her_own_phase_can_only_pass(game, pair, act):
    ulla, foe = pair
    with pytest.raises(Refusal, match="can only pass"):
        act(game, sheets.change(game, ulla, stunned=True, stun_lost=11), foe)


@pytest.mark.parametrize(("lost", "now"), [({"stun_lost": 9}, (15, 20)), ({"end_lost": 5}, (20, 19))])
def test_a_recovery_takes_the_phase_and_gives_back_rec(game, pair, lost, now):
    ulla, _ = pair
    with pytest.raises(Refusal, match="lost no STUN or END"):
        phases.take_recovery(game, ulla)
    phases.take_recovery(game, sheets.change(game, ulla, **lost))
    assert ((fresh(game, ulla).stun, fresh(game, ulla).end), up(game)) == (now, (12, "Foe"))


def test_leaving_a_fight_clears_its_conditions_and_finishes_a_reload(game, pair):
    ulla, _ = pair
    loading = (replace(ulla.arms[0], loaded=0, loading=2),)
    sheets.change(game, ulla, arms=loading, stunned=True, concentrating=True, holding=True, aborted=True)
    turns.leave(game, ulla)
    assert fresh(game, ulla) == replace(ulla, encounter=None)
