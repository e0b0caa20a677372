import pytest

from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Wait
from tests.rules.underhive.battle.maps import (
    arena,
    at,
    do,
    next_round,
    put,
)
from tests.rules.underhive.builders import body, fighter, foe, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag", "smoke", "choke"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def test_a_friend_within_two_metres_of_a_casualty_tests_her_nerve_and_bolts_for_cover(game, vex, grub):
    skiv = foe(game, "Skiv")
    arena(game, {vex: "A1", fighter(game, "Waiting"): "C1", grub: "A9", skiv: "C9"}, {"D12": "X"})
    do(game, Fire(vex.id, grub.id), Hit=4, Pinning=6, Wound=4, Injury=6, Leadership=(4, 4))
    assert body(game, skiv).marks == ("broken",)
    next_round(game, Bolts=(3, 4), Leadership=(1, 2))
    assert (at(game, skiv), body(game, skiv).marks) == ("D13", ())


def test_a_broken_fighter_cannot_rally_in_the_open(game, vex, grub):
    arena(game, {vex: "A1", grub: "A9"})
    put(game, grub, body=Body(marks=("broken",)))
    do(game, Wait(vex.id), Bolts=(1, 1))
    assert body(game, grub).marks == ("broken",)
    assert at(game, grub) == "A11"


def test_a_fighter_who_is_down_crawls_two_metres_to_cover(game, vex, grub):
    arena(game, {vex: "A1", grub: "A9"}, {"A12": "X"})
    put(game, grub, body=Body("down", 1))
    do(game, Wait(vex.id), Recovery=3)
    assert at(game, grub) == "A11"


def test_a_frenzied_fighter_charges_by_herself(game, vex, grub):
    arena(game, {vex: "A1", grub: "A9"})
    put(game, grub, body=Body(marks=("frenzied",)))
    do(game, Wait(vex.id), 2)
    assert (at(game, grub), told(game, events.Fought)[0].attacker) == ("A2", grub.id)


def test_a_stupid_fighter_may_wander(game, vex, grub):
    arena(game, {vex: "A1", grub: "F9"})
    put(game, grub, body=Body(marks=("stupid",)))
    do(game, Wait(vex.id), Leadership=(6, 6), Stands_still=3, Direction=3, Metres=2)
    assert at(game, grub) == "H9"


def test_a_burning_fighter_runs_at_random_unless_a_friend_helps_put_her_out(game, vex, grub):
    skiv = foe(game, "Skiv")
    arena(game, {vex: "A1", grub: "F9", skiv: "P9", foe(game, "Helper"): "Q9"})
    for each in (grub, skiv):
        put(game, each, body=Body(marks=("burning",)))
    do(game, Wait(vex.id), Flames=(5, 5), Wound=1, Direction=6, Metres=(1, 2))
    assert (at(game, grub), body(game, skiv).marks) == ("F12", ())


@pytest.mark.parametrize(("square", "tests"), [("A9", 1), ("A10", 0)])
def test_terror_is_tested_once_on_starting_a_turn_within_eight_metres(game, vex, square, tests):
    beast = foe(game, "Beast", "warp_beast")
    arena(game, {beast: square, vex: "A1"})
    next_round(game, 1)
    next_round(game, 1)
    assert len(told(game, events.Tested)) == tests


def test_a_combat_goes_on_without_waiting_for_anyone(game, vex, grub):
    arena(game, {vex: "A1", grub: "A5"})
    do(game, Fight(vex.id, grub.id), Attack=(2, 3), Defence=(3, 3))
    assert [it.by for it in told(game, events.Automatic)] == ["default"]
