"""Charges, and following up from a combat."""

import pytest

from rules.underhive.battle.movement import charging
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Stance, Watch
from rules.underhive.battle.turn.fighter_actions import Fight
from tests.rules.underhive.battle.actors import OUT, engage, in_freeform, marked, on_map, refused
from tests.rules.underhive.battle.maps import at, do, loaded
from tests.rules.underhive.builders import fighter, foe, play, told, up

WIN = {"Attack": 4, "Defence": 4, "Wound": 4, "Injury": 6}


def beat(game, vex, grub, **faces):
    with loaded(game, **WIN | faces):
        charging.attack(vex, grub)


@pytest.mark.parametrize(
    ("skills", "metres", "leap", "fights"),
    [([], 8, (), True), (["leap"], 8, (), True), (["leap"], 14, (6,), True), (["leap"], 14, (5,), False)],
)
def test_in_freeform_a_charge_goes_eight_metres_and_a_leap_a_die_more(game, skills, metres, leap, fights):
    vex, grub = in_freeform(game, fighter(game, skills=skills), foe(game))
    do(game, Fight(vex.id, grub.id, metres), Leap=leap, **(WIN if fights else {}))
    assert (grub.body == OUT, up(game)) == (fights, ["Onlooker"])


def test_no_leap_adds_more_than_six(game):
    vex, grub = in_freeform(game, fighter(game, skills=["leap"]), foe(game))
    with refused("can charge up to 8 m"):
        play(game, Fight(vex.id, grub.id, 15))


def test_a_leap_that_falls_short_leaves_the_door_shut(game):
    vex, grub = on_map(
        game,
        {fighter(game, skills=["leap"]): "A1", foe(game): "A12"},
        barriers={"A11:M11 south": "wall", "A11 south": "shut"},
    )
    do(game, Fight(vex.id, grub.id), Leap=1)
    assert (at(game, vex), told(game, events.DoorMoved), vex.foes) == ("A10", [], [])


@pytest.mark.parametrize(
    ("hers", "his", "after"), [(True, True, True), (True, False, False), (False, True, False)]
)
def test_in_freeform_she_stays_high_up_only_to_charge_a_foe_who_is_too(game, hers, his, after):
    vex, grub = in_freeform(game, fighter(game), foe(game))
    vex.change(stance=Stance("heavy", high=hers))
    grub.change(stance=Stance(high=his))
    do(game, Fight(vex.id, grub.id), 2)
    assert vex.state.stance == Stance(high=after)


def test_a_charge_at_a_foe_on_a_ledge_is_a_combat_like_any_other(game):
    vex, grub = in_freeform(game, fighter(game), foe(game))
    grub.change(stance=Stance(brink="ledge"))
    beat(game, vex, grub)
    assert (told(game, events.Fought)[0].charged, told(game, events.Fell)) == (True, [])


def test_she_is_told_whom_she_must_fight_first(game):
    vex, grub, skiv, rat = in_freeform(game, fighter(game), foe(game), foe(game, "Skiv"), foe(game, "Rat"))
    engage(vex, grub, skiv)
    with refused("locked in combat with Grub"):
        charging.require_able(vex, rat)


@pytest.mark.parametrize(
    ("facts", "square", "ws", "end", "engages"),
    [
        ({}, "A3", 3, "A2", True),
        ({}, "A4", 3, "A3", True),
        ({}, "A5", 3, "A1", False),
        ({"skills": ["impetuous"]}, "A6", 3, "A5", True),
        ({}, "A4", 4, "A1", False),
        ({}, "B2", 3, "A1", True),
    ],
)
def test_the_victor_follows_up_two_metres_into_a_foe_whom_she_is_a_match_for(
    game, facts, square, ws, end, engages
):
    vex, grub, skiv = on_map(
        game,
        {
            fighter(game, **facts): "A1",
            foe(game): "B1",
            foe(game, "Skiv", ws=ws, body=marked("fearless")): square,
        },
    )
    beat(game, vex, grub)
    assert (at(game, vex), vex.foes) == (end, [skiv] * engages)


def test_a_frenzied_victor_follows_up_into_anyone_and_into_one_foe_only(game):
    vex, grub, skiv, _ = on_map(
        game, {fighter(game): "A1", foe(game): "B1", foe(game, "Skiv", ws=9): "A4", foe(game, "Rat"): "B4"}
    )
    vex.change(body=marked("frenzied"))
    beat(game, vex, grub, Attack=(4, 4))
    assert vex.foes == [skiv]


def test_a_defender_who_wins_follows_up_to_cover(game):
    vex, grub = on_map(game, {fighter(game): "F1", foe(game): "F2"}, {"F5": "X"})
    do(game, Fight(vex.id, grub.id), Attack=2, Defence=4, Wound=4, Injury=6)
    assert [(each.fighter, each.how) for each in told(game, events.Went)] == [(grub.id, "follow")]


@pytest.mark.parametrize(("others", "injury"), [(True, 6), (False, 1)])
def test_nobody_follows_up_while_she_has_a_foe_to_fight(game, others, injury):
    vex, grub, skiv = on_map(
        game,
        {fighter(game): "F1", foe(game): "F2", foe(game, "Skiv", body=marked("fearless")): "G1"},
        {"D3": "X"},
    )
    engage(vex, grub, *[skiv] * others)
    beat(game, vex, grub, Attack=5, Injury=injury)
    assert (told(game, events.Went), vex.foes) == ([], [skiv if others else grub])


def test_overwatch_can_stop_her_as_she_follows_up(game):
    vex, grub, skiv = on_map(
        game, {fighter(game): "A1", foe(game): "B1", foe(game, "Skiv", kit=["lasgun"]): "A4"}
    )
    skiv.change(watch=Watch("north"))
    beat(game, vex, grub, Hit=5, Wound=(4, 1))
    assert (vex.body.marks, vex.foes) == (("pinned",), [])


def test_one_who_is_pinned_as_she_arrives_does_not_open_the_door(game):
    where = {fighter(game): "F1", foe(game): "F3", foe(game, "Skiv", kit=["lasgun"]): "M2"}
    vex, grub, skiv = on_map(game, where, barriers={"A2:P2 south": "wall", "F2 south": "shut"})
    skiv.change(watch=Watch("west"))
    do(game, Fight(vex.id, grub.id), Hit=5, Wound=1)
    assert (at(game, vex), told(game, events.DoorMoved)) == ("F2", [])


def test_a_victor_who_stumbles_on_a_hidden_foe_does_not_reach_the_one_she_made_for(game):
    where = {
        fighter(game, initiative=1): "A1",
        foe(game): "B1",
        foe(game, "Skiv"): "A4",
        foe(game, "Rat", body=marked("fearless")): "A2",
    }
    vex, grub, _, rat = on_map(game, where)
    rat.change(hidden=True)
    beat(game, vex, grub)
    assert (at(game, vex), vex.foes, rat.state.hidden) == ("A1", [], False)


def test_she_follows_up_into_her_match_however_many_better_fighters_are_nearer(game):
    better = {foe(game, each, ws=4, body=marked("fearless")): each for each in ("E4", "F4", "G4")}
    vex, grub, skiv, *_ = on_map(
        game, {fighter(game): "F5", foe(game): "G5", foe(game, "Skiv"): "F8", **better}
    )
    beat(game, vex, grub)
    assert vex.foes == [skiv]
