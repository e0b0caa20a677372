"""When autopilot gives a battle up (docs/battles.md)."""

import pytest

from rules.underhive.battle.planning import withdrawal
from rules.underhive.battle.state.actors import update
from rules.underhive.battle.state.orders import Plan, Step, standing_orders
from rules.underhive.battle.state.records import Objective
from rules.underhive.sector.bots import joining
from tests.rules.underhive.battle.maps import battle_of, put
from tests.rules.underhive.battle.planning.scenes import DOWN
from tests.rules.underhive.builders import battle, fighter, foe, gang


def sides(game, own, rivals, *others):
    ours = [fighter(game, f"Friend {number}") for number in range(own)]
    theirs = [foe(game, f"Foe {number}") for number in range(rivals)]
    battle(game, *theirs, *ours, *others)
    for each in ours:
        put(game, each, autopilot=True)
    return ours, theirs


def leaves(game, **facts):
    return withdrawal.is_wise(game, update(game, battle_of(game).id, **facts), gang(game).id)


@pytest.mark.parametrize(
    ("own", "rivals", "wise"), [(1, 2, False), (1, 3, True), (3, 6, False), (3, 7, True)]
)
def test_it_takes_more_than_twice_as_many(game, own, rivals, wise):
    sides(game, own, rivals)
    assert leaves(game) == wise


@pytest.mark.parametrize("change", [{"body": DOWN}, {"wild": True}])
def test_the_fallen_and_creatures_are_not_counted(game, change):
    _, theirs = sides(game, 1, 3)
    put(game, theirs[-1], **change)
    assert not leaves(game)


def test_two_rivals_are_not_added_together(game):
    sides(game, 1, 2, fighter(game, "Saint", of=gang(game, "Rust Saints")))
    assert not leaves(game)


@pytest.mark.parametrize("change", [{"autopilot": False}, {"plan": Plan((Step(),))}])
def test_it_stays_while_a_person_plays_anyone(game, change):
    ours, _ = sides(game, 2, 5)
    put(game, ours[0], **change)
    assert not leaves(game)


def test_with_nobody_standing_there_is_no_choice_to_make(game):
    [last], _ = sides(game, 1, 3)
    put(game, last, body=DOWN)
    assert not leaves(game)


def test_it_stays_for_loot_that_it_carries(game):
    [ours], theirs = sides(game, 1, 3)
    assert not leaves(game, objectives=(Objective("loot", holder=ours.id),))
    assert leaves(game, objectives=(Objective("loot", holder=theirs[0].id),))


@pytest.mark.parametrize(
    ("scenario", "round", "wise"),
    [("hit_and_run", 6, True), ("hit_and_run", 7, False), ("hit_and_run", 8, False), ("gang_fight", 1, True)],
)
def test_it_stays_for_the_last_two_rounds_of_a_scenario(game, scenario, round, wise):
    sides(game, 1, 3)
    assert leaves(game, scenario=scenario, round=round) == wise


def test_a_bot_gang_leaves_it_to_autopilot(game):
    joining.give_standing_orders(game, boss := gang(game).boss)
    assert standing_orders(game, boss).bottle == "autopilot's discretion"
