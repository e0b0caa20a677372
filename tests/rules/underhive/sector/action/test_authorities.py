from collections import Counter

import pytest

from rules.underhive import gangs
from rules.underhive.records import Gang, roster
from rules.underhive.sector import hexes
from rules.underhive.sector.action import authorities, tabletop
from rules.underhive.sector.action.tabletop import Result
from rules.underhive.sector.land import exile
from rules.underhive.sector.records import Confrontation, current_turn
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import change, fighter, gang, now, rolling, told
from tests.rules.underhive.sector.builders import (
    at,
    card,
    clash,
    clashes,
    confront,
    force,
    npc,
    order,
    own,
    refused,
    running,
    set_turn,
    standing,
    until,
)


def brawl_in_dust_falls(game, vex, grub, *faces):
    change(game, vex, at="I7")
    change(game, grub, at="I7")
    order(game, vex, "assault", "I7")
    until(game, "action")
    with rolling(game, 1, 1, *faces):
        tabletop.report(game, clash(game), None, Result(None, (vex.id, grub.id)))


def test_a_fight_on_neutral_ground_may_go_unnoticed(game, cats, vex, grub):
    brawl_in_dust_falls(game, vex, grub, 2)
    assert standing(game, cats).sanctions == 0


def test_or_bring_a_patrol_of_five_which_confronts_the_culprit_and_later_leaves(game, cats, vex, grub):
    change(game, cats, credits=100)
    brawl_in_dust_falls(game, vex, grub, 3, 4)
    patrol = next(each for each in game.all(Gang) if each.name == "Arbites Patrol")
    assert [each.role for each in roster(game, patrol.id)] == ["enforcer"] * 5
    assert (standing(game, cats).sanctions, now(game, cats).credits) == (1, 60)
    until(game, "movement")
    assert clashes(game) == [("I7", "Arbites Patrol", "Wildcats")]
    until(game, "assessment")
    assert roster(game, patrol.id) == []


def test_the_third_sanction_is_banishment(game, cats, vex, grub):
    standing(game, cats, sanctions=2)
    own(game, cats, "B2", "water_still")
    brawl_in_dust_falls(game, vex, grub, 6, 1)
    assert hexes.is_outlaw(game, cats.id)
    assert [each.spot for each in game.under(hexes.Hex, cats.id)] == ["B2"]


def test_the_pdf_arrives_a_turn_after_it_is_called(game):
    squad = authorities.send(game, "pdf", at(game, "I6"))
    until(game, "consolidation")
    assert hexes.parties(game, squad.id) == {}
    until(game, "assessment")
    assert len(hexes.parties(game, squad.id)["I6"]) == 10


@pytest.mark.parametrize(("force", "size"), [("arbites", 5), ("guilders", 5), ("flamingos", 10), ("pdf", 10)])
def test_a_force_comes_and_goes_and_the_pdf_takes_a_turn(game, cats, force, size):
    sent = authorities.send(game, force, at(game, "A1"), leaves=1)
    assert (len(roster(game, sent.id)), hexes.is_on_map(game, sent.id)) == (size, force != "pdf")
    authorities.update_forces(game, current_turn(game))
    assert hexes.is_on_map(game, sent.id)
    refused("not one of the authorities", authorities.stand_down, game, cats)
    authorities.update_forces(game, change(game, current_turn(game), number=2))
    assert (list(roster(game, sent.id)), hexes.is_on_map(game, sent.id)) == ([], False)
    assert authorities.send(game, force, at(game, "A1")).id == sent.id


@pytest.mark.parametrize(("ground", "needs"), [("precinct", 2), ("guilder", 3), ("town", 3), ("neutral", 4)])
def test_a_fight_on_neutral_ground_may_bring_a_patrol_until_next_turn(game, cats, dogs, ground, needs):
    change(game, at(game, "A1"), ground=ground)
    for face in (needs - 1, needs):
        with loaded(game, 1, Patrol=face):
            authorities.after_fight(game, Confrontation(0, "A1", cats.id, dogs.id))
    assert [each.comes for each in told(game, authorities.PatrolRolled)] == [False, True]
    [patrol] = told(game, authorities.ForceCame)
    assert hexes.map_state_of(game, patrol.gang).leaves == 2
    assert [authorities.hunts(game, patrol.gang, each.id) for each in (cats, dogs)] == [True, False]


def test_attacking_the_arbites_or_beating_them_off_is_a_sanction(game, cats, dogs):
    law = authorities.send(game, "arbites", at(game, "C4")).id
    for attacker, defender, winner in ((dogs.id, law, law), (law, cats.id, law), (law, dogs.id, dogs.id)):
        authorities.after_fight(game, Confrontation(0, "C4", attacker, defender, winner=winner))
    assert Counter(each.gang for each in told(game, authorities.Sanctioned)) == {dogs.id: 2}


def test_each_sanction_is_a_fine_and_the_third_is_banishment(game, cats):
    change(game, cats, credits=50)
    refused("no sanction", authorities.sanction, game, cats, lifted=True)
    for faces in ((3,), (3,), (), (1,)):
        with rolling(game, *faces):
            authorities.sanction(game, cats, lifted=not faces)
    found = [(each.sanctions, each.fine, each.unpaid) for each in told(game, authorities.Sanctioned)]
    assert (found, hexes.is_outlaw(game, cats.id)) == (
        [(1, 30, 0), (2, 30, 10), (1, 0, 0), (2, 10, 10)],
        False,
    )
    authorities.sanction(game, cats)
    assert hexes.is_outlaw(game, cats.id)


def test_a_force_is_armed_and_takes_no_gangs_colour(game):
    guards = authorities.send(game, "guilders", at(game, "H7"))
    assert [each.kit[:2] for each in roster(game, guards.id)] == [("shotgun", "flak")] * 4 + [
        ("boltgun", "mesh")
    ]
    assert standing(game, guards).colour == -1


def test_the_table_is_told_when_the_pdf_is_called_and_when_it_comes(game):
    squad = authorities.send(game, "pdf", at(game, "I6"))
    authorities.update_forces(game, set_turn(game, number=2))
    assert [(each.gang, each.spot, each.called) for each in told(game, authorities.ForceCame)] == [
        (squad.id, "I6", True),
        (squad.id, "I6", False),
    ]


@pytest.mark.parametrize(
    "make",
    [
        lambda game: gang(game, "Guilders"),
        lambda game: npc(game, "", "Guilders"),
        lambda game: change(game, roster(game, npc(game, "A1", "Guilders").id)[0], status="dead"),
        lambda game: gangs.new_npc_gang(game, "Scavvies"),
    ],
    ids=["a player's", "with fighters", "on the map", "of another name"],
)
def test_a_force_takes_over_no_gang_but_one_of_its_kind_that_has_stood_down(game, make):
    make(game)
    before = [each.id for each in game.all(Gang)]
    assert authorities.send(game, "guilders", at(game, "H7")).id not in before


def test_a_force_that_leaves_frees_its_captives_and_abandons_its_own(game, cats):
    law = force(game, "arbites", "A1")
    ours = fighter(game, status="captive", captor=law.id)
    theirs = fighter(game, "Lost", of=law, status="captive", captor=cats.id)
    authorities.stand_down(game, law)
    assert (now(game, ours).status, roster(game, law.id)) == ("active", [theirs])
    assert told(game, authorities.ForceLeft) == [authorities.ForceLeft(law.id)]


def test_a_gang_of_the_gms_leaves_the_map_with_its_fighters_and_without_its_land(game):
    own(game, scavvies := npc(game, "A1"), "A1")
    authorities.stand_down(game, scavvies)
    assert (len(roster(game, scavvies.id)), at(game, "A1").owner) == (1, None)
    refused("not one of the authorities", authorities.stand_down, game, scavvies)


def test_a_force_stays_until_its_confrontation_and_its_battle_are_over(game, cats, dogs):
    law = force(game, "arbites", "C4", leaves=1)
    confront(game, "E6", cats, dogs)
    raid = confront(game, "C4", law, cats)
    refused("in a confrontation", authorities.stand_down, game, law)
    change(game, raid, over=True)
    enforcer = change(game, roster(game, law.id)[0], battle=1)
    refused("in a battle", authorities.stand_down, game, law)
    for fighting in (1, None):
        change(game, enforcer, battle=fighting)
        authorities.update_forces(game, set_turn(game, number=2))
        assert hexes.is_on_map(game, law.id) == bool(fighting)


def test_only_the_law_hunts_and_only_outlaws_and_the_sanctioned(game, cats, dogs, rats):
    standing(game, cats, status="outlaw")
    standing(game, dogs, sanctions=1)
    everyone = cats, dogs, rats, gang(game, "Late")
    for kind, wanted in (("pdf", [cats.id, dogs.id]), ("guilders", [])):
        hunter = force(game, kind, "A1")
        assert [each.id for each in everyone if authorities.hunts(game, hunter.id, each.id)] == wanted


def test_no_patrol_comes_for_a_fight_in_territory_over_a_prize_or_begun_by_a_force(game, cats, dogs):
    running(game, card(game, goal="hold"), spot="H7")
    guilders, law = force(game, "guilders", "I7"), force(game, "arbites", "I7")
    fights = ("E6", cats, dogs), ("H7", cats, dogs), ("I7", guilders, cats), ("I7", guilders, law)
    with rolling(game):
        for spot, attacker, defender in fights:
            authorities.after_fight(game, confront(game, spot, attacker, defender, winner=defender.id))
    assert told(game, authorities.AuthorityEvent) == []


def test_only_a_gang_on_the_map_is_sanctioned(game):
    for each in (gang(game, "Late"), force(game, "guilders", "A1")):
        refused("Fine it instead", authorities.sanction, game, each)


@pytest.mark.parametrize(
    ("status", "had", "lifted", "banished"),
    [("lawful", 3, False, True), ("lawful", 4, True, False), ("outlaw", 3, False, False)],
)
def test_banishment_comes_only_with_a_new_sanction_on_a_lawful_gang(
    game, cats, status, had, lifted, banished
):
    standing(game, cats, status=status, sanctions=had)
    authorities.sanction(game, cats, lifted=lifted)
    assert len(told(game, exile.Outlawed)) == banished


@pytest.mark.parametrize(("fine", "left", "unpaid"), [(100, 65, {}), (500, 0, {"unpaid": 335})])
def test_a_gang_pays_what_it_can_of_a_fine(game, cats, fine, left, unpaid):
    authorities.fine(game, change(game, cats, credits=165), fine)
    assert now(game, cats).credits == left
    assert told(game, authorities.Fined) == [authorities.Fined(cats.id, fine, **unpaid)]


def test_lifting_a_sanction_costs_nothing(game, cats):
    standing(game, cats, sanctions=2)
    authorities.sanction(game, cats, lifted=True)
    assert told(game, authorities.Sanctioned) == [authorities.Sanctioned(cats.id, 1, lifted=True)]
