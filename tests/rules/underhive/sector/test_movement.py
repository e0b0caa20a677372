import pytest

from rules.errors import Refusal
from rules.underhive.sector import movement
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.land import control, scouting
from tests.rules.underhive.builders import change, fighter, foe, gang, rolling, told
from tests.rules.underhive.sector.builders import at, clashes, order, seat, until, where


def test_a_power_cut_stops_orders_that_were_given_before_it(game, vex):
    order(game, vex, "maglev", "N2")
    conditions.declare(game, "power_cut", None)
    until(game, "movement")
    assert where(game, vex) == "C3"
    assert told(game, movement.TurnedBack) == [movement.TurnedBack(vex.gang, (vex.id,))]


def test_no_move_takes_effect_before_assessment_closes(game, vex):
    order(game, vex, "move", "D4")
    assert where(game, vex) == "C3"
    until(game, "movement")
    assert where(game, vex) == "D4"
    with pytest.raises(Refusal, match="closed"):
        order(game, vex, "stay")


def test_a_hex_is_rolled_once_and_for_all_and_only_its_scouts_learn_it(game, cats, dogs, vex):
    order(game, vex, "scout", "D4")
    with rolling(game, 5, 3):
        until(game, "movement")
    assert [
        (each.event, each.audience) for each in game.events if isinstance(each.event, scouting.Scouted)
    ] == [(scouting.Scouted(cats.id, "D4", "drinking_hole"), (cats.id,))]
    with rolling(game):
        assert scouting.reveal(game, dogs.id, at(game, "D4")).land == "drinking_hole"


def test_other_fighters_reveal_and_claim_nothing(game):
    boss = fighter(game, "Boss", "leader")
    with pytest.raises(Refusal, match="Only a Ganger can scout"):
        order(game, boss, "scout", "D4")
    order(game, boss, "move", "D4")
    for _ in range(3):
        until(game, "assessment")
    assert (at(game, "D4").land, at(game, "D4").owner) == ("", None)


@pytest.mark.parametrize("changes_her_mind", [False, True])
def test_of_two_gangs_entering_a_hex_the_earlier_defends(game, vex, grub, changes_her_mind):
    change(game, grub, at="E5")
    order(game, vex, "move", "D4")
    order(game, grub, "move", "D4")
    if changes_her_mind:
        order(game, vex, "scout", "D4")
    until(game, "movement")
    sides = ("Wildcats", "Sump Dogs") if changes_her_mind else ("Sump Dogs", "Wildcats")
    assert clashes(game) == [("D4", *sides)]


def test_entering_a_rivals_land_is_a_confrontation_unless_invited(game, cats, dogs, vex, grub):
    change(game, vex, at="E5")
    control.invite(game, dogs, cats, welcome=True)
    order(game, vex, "move", "E6")
    until(game, "movement")
    assert clashes(game) == []
    until(game, "assessment")
    until(game, "assessment")
    assert at(game, "E6").owner == dogs.id
    order(game, vex, "assault", "E6")
    until(game, "movement")
    assert clashes(game) == [("E6", "Wildcats", "Sump Dogs")]


def test_gangs_share_neutral_ground_until_one_assaults(game, vex, grub):
    change(game, vex, at="I7")
    change(game, grub, at="I7")
    until(game, "movement")
    assert clashes(game) == []
    until(game, "assessment")
    order(game, grub, "assault", "I7")
    until(game, "movement")
    assert clashes(game) == [("I7", "Sump Dogs", "Wildcats")]


def test_a_gang_answers_any_number_of_attacks(game, vex):
    rats = seat(game, gang(game, "Rats"), "B8")
    foe(game, "Grub", at="D3")
    fighter(game, "Rat", of=rats, at="B3")
    until(game, "movement")
    assert clashes(game) == [("D3", "Sump Dogs", "Wildcats"), ("B3", "Rats", "Wildcats")]


def test_a_worker_comes_home_if_she_can(game, vex):
    change(game, vex, at="G4")
    with pytest.raises(Refusal, match="too far from the gang's land"):
        order(game, vex, "work")
    change(game, vex, at="E3")
    order(game, vex, "work")
    until(game, "movement")
    assert at(game, where(game, vex)).owner == vex.gang
