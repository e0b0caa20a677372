"""Where a scenario sends a fighter on autopilot, and whom it has her stop."""

import pytest

from rules.underhive.battle.field.squares import apart, name, parse
from rules.underhive.battle.planning import purpose
from rules.underhive.battle.state.actors import update
from rules.underhive.battle.state.records import Objective
from tests.rules.underhive.battle.maps import battle_of
from tests.rules.underhive.battle.planning.scenes import DOWN, actors, alone
from tests.rules.underhive.builders import battle, fighter, foe, gang


def pair(game, *objectives, own="F3", theirs="P20", signs=(), **facts):
    facts = {"scenario": "hit_and_run"} | facts if objectives else facts
    return alone(game, {fighter(game): own, foe(game): theirs}, signs, objectives=objectives, **facts)


def gate(square):
    return Objective("gate", parse(square), wounds=3)


def aim(actor, *foes, armed=True, braced=False):
    goal, urge = purpose.of(actor, list(foes), armed=armed, braced=braced)
    return name(goal), pytest.approx(urge)


@pytest.mark.parametrize(
    ("round", "guns", "urge"),
    [
        (3, {}, 3 * 0.0013),
        (3, {"armed": False}, 0.025),
        (3, {"braced": True}, -2 * 0.0013),
        (6, {"braced": True}, 0.0013),
    ],
)
def test_in_a_plain_fight_the_pull_of_the_nearest_foe_grows_each_round(game, round, guns, urge):
    vex, grub = pair(game, round=round)
    assert aim(vex, grub, vex, **guns) == ("P20", urge)


@pytest.mark.parametrize(("square", "urge"), [("F19", 0.06), ("F20", 0.22)])
def test_a_raider_hurries_once_the_rounds_that_she_can_spare_will_not_get_her_there(game, square, urge):
    """In round 3 of 8, with 3 in hand, she has two runs of 8 m."""
    vex, grub = pair(game, gate(square), round=3)
    assert aim(vex, grub) == (square, urge)


@pytest.mark.parametrize(("square", "urge"), [("P28", 0), ("P29", 0.06)])
def test_a_defender_keeps_within_8_m_of_the_nearest_thing_that_she_guards(game, square, urge):
    vex, grub = pair(game, gate("A30"), gate(square))
    assert aim(grub, vex) == (square, urge)


def test_loot_sends_its_carrier_home_and_the_defenders_after_her(game):
    vex, grub = pair(game, gate("P28"))
    update(game, battle_of(game).id, objectives=(Objective("loot", holder=vex.id),))
    assert (aim(vex, grub), aim(grub, vex)) == (("F1", 0.06), ("F3", 0.06))
    assert (purpose.urgency(vex), purpose.urgency(grub)) == (2, 1)
    update(game, battle_of(game).id, objectives=(gate("P28"), Objective("loot", holder=vex.id)))
    assert aim(grub, vex) == ("F3", 0.06)


@pytest.mark.parametrize(("objectives", "urgency"), [([], 1), ([gate("F11")], 2), ([gate("F12")], 1)])
def test_a_foe_within_a_run_of_the_prize_matters_twice_as_much(game, objectives, urgency):
    assert purpose.urgency(pair(game, *objectives)[0]) == urgency


def test_with_no_foe_in_view_she_searches_another_piece_of_cover_every_third_round(game):
    vex, grub = pair(game, signs={"K10:P10": "o"})
    places = []
    for round in range(2, 7):
        update(game, battle_of(game).id, round=round)
        places.append(purpose.place_to_search(vex))
    assert places[0] != places[1] == places[2] == places[3] != places[4]
    assert all(apart(at, (12.5, 9)) < 4 for at in places)
    assert purpose.place_to_search(grub) != places[4]
    assert aim(vex) == (name(places[4]), 0.025)


def gangs(game, ours_down, theirs_down, *others, turn=1):
    """Each side has five, so its bottle tests start at two casualties."""
    everyone = [make(game, f"{make.__name__} {number}") for make in (fighter, foe) for number in range(5)]
    battle(game, *everyone, *others, turn=turn)
    cast = actors(game, *everyone)
    for each in (*cast[1 : 1 + ours_down], *cast[5 : 5 + theirs_down]):
        each.change(body=DOWN)
    return cast


@pytest.mark.parametrize(("down", "weight"), [(0, None), (1, 1.25), (3, 1.25)])
def test_fire_gathers_on_a_gang_from_one_casualty_short_of_its_bottle_tests(game, down, weight):
    cast = gangs(game, 0, down)
    assert purpose.focus(cast[0]).get(cast[5].state.side) == weight


@pytest.mark.parametrize(
    ("ours", "theirs", "turn", "ahead"),
    [(1, 2, 1, True), (1, 1, 1, False), (2, 2, 1, False), (1, 2, None, False)],
)
def test_she_is_ahead_while_only_her_rivals_take_bottle_tests(game, ours, theirs, turn, ahead):
    assert purpose.is_ahead(gangs(game, ours, theirs, turn=turn)[0]) == ahead


@pytest.mark.parametrize(("wild", "ahead"), [(False, False), (True, True)])
def test_a_third_gang_that_is_steady_spoils_that_and_a_creature_does_not(game, wild, ahead):
    third = fighter(game, "Saint", of=gang(game, "Rust Saints"))
    vex = gangs(game, 0, 2, third)[0]
    actors(game, third)[0].change(wild=wild)
    assert purpose.is_ahead(vex) == ahead
