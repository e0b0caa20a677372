from math import dist

import pytest

from rules.errors import Refusal
from rules.underhive.battle import events
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.deeds import Fight, Fire, Invoke, Move, Wait
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.pace.orders import Goal
from rules.underhive.battle.records import Body, Stance
from rules.underhive.battle.setup import editing
from tests.rules.underhive.battle.maps import (
    arena,
    at,
    battle_of,
    do,
    need,
    next_round,
    put,
    rolls,
    run,
    walk,
)
from tests.rules.underhive.builders import body, combatant, fighter, foe, told, up


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag", "smoke", "choke"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def test_a_walk_is_her_movement_and_leaves_her_the_rest_of_her_turn(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"})
    do(game, walk(vex, "A10"))
    assert (at(game, vex), up(game)) == ("A5", ["Vex"])


def test_a_run_is_twice_as_far_and_ends_her_turn(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"})
    do(game, run(vex, Goal("toward", fighter=grub.id)))
    assert (at(game, vex), up(game)) == ("A9", ["Grub"])


def test_the_nearest_cover_is_the_side_that_faces_away_from_the_foe(game, vex, grub):
    arena(game, {vex: "F5", grub: "H20"}, {"H7": "X"})
    do(game, walk(vex, Goal("cover")))
    assert Actor(game, vex.id).terrain.cover(parse("H20"), parse(at(game, vex))) == "heavy"


def test_a_move_off_the_field_or_with_no_goal_is_refused(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"})
    with pytest.raises(Refusal, match="runs from A1 to AD30"):
        do(game, walk(vex, "A40"))
    with pytest.raises(Refusal, match="Say where to"):
        do(game, Move(vex.id, "walk", Stance()))


def test_range_and_cover_come_from_the_map(game, vex, grub):
    arena(game, {vex: "A1", grub: "A14"}, {"A13": "X"})
    do(game, Fire(vex.id, grub.id), Hit=4, Wound=4, Cover=4)
    assert (need(game, "Hit"), need(game, "Cover")) == ("4+", "4+")


@pytest.mark.parametrize(
    ("square", "signs", "deed", "why"),
    [
        ("A9", {"A5": "#"}, {}, "can't see Grub"),
        ("A26", {}, {"gun": "lasgun:0"}, "25.0 m away, and the lasgun reaches 24 m"),
        ("A9", {}, {"cover": "none"}, "The map settles"),
    ],
)
def test_a_shot_that_the_map_rules_out_is_refused(game, vex, grub, square, signs, deed, why):
    arena(game, {vex: "A1", grub: square}, signs)
    with pytest.raises(Refusal, match=why):
        do(game, Fire(vex.id, grub.id, **deed))


@pytest.mark.parametrize(("square", "tests"), [("C9", True), ("D9", False)])
def test_only_an_ally_within_two_metres_allows_a_pinning_test(game, vex, grub, square, tests):
    arena(game, {vex: "A1", grub: "A9", foe(game, "Skiv"): square})
    do(game, Fire(vex.id, grub.id), 3)
    assert bool(rolls(game, "Pinning")) == tests


@pytest.mark.parametrize(("square", "leadership"), [("G1", 8), ("H1", 7)])
def test_a_leader_lends_her_leadership_within_six_metres(game, grub, square, leadership):
    witch = fighter(game, role="psyker")
    arena(game, {witch: "A1", grub: "A9", fighter(game, "Boss", "leader"): square})
    do(game, Invoke(witch.id, grub.id, power="firebolt"), Power=(5, 6))
    assert told(game, events.Cast)[0].leadership == leadership


def test_a_charge_finds_its_way_and_reaches_twice_her_movement(game, vex, grub):
    arena(game, {vex: "A1", grub: "A10"})
    do(game, Fight(vex.id, grub.id), 3)
    assert at(game, vex) == "A9"
    assert told(game, events.Fought)[0].charged


def test_a_charge_is_measured_round_walls(game, vex, grub):
    arena(game, {vex: "A1", grub: "A5"}, {"A3:F3": "#"})
    with pytest.raises(Refusal, match="can charge up to 8 m"):
        do(game, Fight(vex.id, grub.id))


def test_the_top_of_a_ladder_is_higher_ground(game, vex, grub):
    arena(game, {vex: "A1", grub: "A3"}, {"A2": "H", "A3": "1"})
    do(game, Fight(vex.id, grub.id), 3)
    assert told(game, events.Fought)[0].scores == (4, 4)


def test_a_heavy_weapon_fires_after_bracing_but_not_after_a_walk(game, grub):
    brick = fighter(game, role="heavy", kit=["heavy_stubber"])
    arena(game, {brick: "A1", grub: "A20"})
    do(game, walk(brick, "A2"))
    with pytest.raises(Refusal, match="moved this turn"):
        do(game, Fire(brick.id, grub.id))
    next_round(game)
    do(game, Move(brick.id, "brace", Stance()))
    do(game, Fire(brick.id, grub.id), Shots=(1, 1), Hit=(2, 2))


def test_a_burst_spreads_four_metres(game, grub):
    brick, skiv = fighter(game, role="heavy", kit=["heavy_stubber"]), foe(game, "Skiv")
    arena(game, {brick: "A1", grub: "A20", skiv: "F20"})
    with pytest.raises(Refusal, match="spreads 4 m"):
        do(game, Fire(brick.id, grub.id, area=(skiv.id,)))


def test_a_blast_hits_those_inside_and_those_at_its_edge_on_a_four(game, vex, grub):
    near, edge, clear = foe(game, "Near"), foe(game, "Edge"), foe(game, "Clear")
    arena(game, {vex: "F1", grub: "F5", near: "G5", edge: "F7", clear: "F8"})
    do(game, Fire(vex.id, grub.id, gun="frag:0"), Hit=4, Pinning=(1, 1, 1), Wound=(1, 1, 1), Edge=4)
    assert [game.named(it.victim) for it in told(game, events.Struck)] == ["Grub", "Near", "Edge"]


def test_a_missed_blast_scatters_at_most_half_its_range_onto_whoever_is_there(game, vex, grub):
    skiv = foe(game, "Skiv")
    arena(game, {vex: "F1", grub: "F5", skiv: "I5"})
    do(game, Fire(vex.id, grub.id, gun="frag:0"), Hit=2, Direction=3, Scatter=6, Wound=1, Edge=1)
    assert told(game, events.Scattered)[0].at == parse("H5")
    assert [(it.victim, it.result.name) for it in told(game, events.Struck)] == [
        (skiv.id, "NO_WOUND"),
        (grub.id, "MISS"),
    ]


def test_a_template_hits_everyone_along_it(game, grub):
    boss, friend = fighter(game, role="leader", kit=["flamer"]), fighter(game, "Friend")
    arena(game, {boss: "F1", friend: "F3", grub: "F7"})
    do(game, Fire(boss.id, grub.id), 1)
    assert {it.victim for it in told(game, events.Struck)} == {grub.id, friend.id}


def test_smoke_thrown_at_a_square_blocks_shots_until_it_clears(game, vex, grub):
    arena(game, {vex: "F1", grub: "F12"})
    do(game, Fire(vex.id, vex.id, gun="smoke:0", square=parse("F5")), Hit=4)
    with pytest.raises(Refusal, match="through smoke"):
        do(game, Fire(grub.id, vex.id))
    next_round(game, Cloud=1)
    do(game, Fire(vex.id, grub.id), Hit=2)


@pytest.mark.parametrize(
    ("faces", "clouds"), [({"Cloud": 2}, ["F5"]), ({"Cloud": 6, "Direction": 6, "Drift": 3}, ["F8"])]
)
def test_a_cloud_may_stay_or_drift(game, vex, grub, faces, clouds):
    arena(game, {vex: "F1", grub: "F12"})
    do(game, Fire(vex.id, vex.id, gun="smoke:0", square=parse("F5")), Hit=4)
    next_round(game, **faces)
    assert [cloud.at for cloud in battle_of(game).clouds] == list(map(parse, clouds))


def test_a_path_goes_round_gas_and_whoever_is_sent_into_it_breathes_it(game, vex, grub):
    skiv = foe(game, "Skiv")
    arena(game, {vex: "F1", grub: "F8", skiv: "I5"})
    do(game, Fire(vex.id, vex.id, gun="choke:0", square=parse("F5")), Hit=4)
    do(game, run(grub, "F3"))
    do(game, walk(skiv, "F5"), Toughness=4)
    assert (at(game, grub), body(game, skiv).marks) == ("F3", ("choking",))


@pytest.mark.parametrize(
    ("level", "face", "square", "wound"), [("1", 3, "A9", None), ("1", 4, "A8", "4+"), ("2", 4, "A8", "2+")]
)
def test_a_fighter_pinned_at_an_edge_tests_initiative_or_falls_at_the_strength_of_its_height(
    game, vex, grub, level, face, square, wound
):
    arena(game, {vex: "A1", grub: "A9"}, {"A9:C12": level})
    do(game, Fire(vex.id, grub.id), 1, Hit=5, Footing=face)
    assert at(game, grub) == square
    assert [it.why for it in rolls(game, "Wound")][1:] == [wound] * bool(wound)


def test_a_six_always_falls_hand_to_hand(game, vex):
    grub = foe(game, initiative=6)
    arena(game, {vex: "B10", grub: "B9"}, {"A9:C12": "1"})
    do(game, Fight(vex.id, grub.id), Attack=3, Defence=3, Wound=(1, 1), Footing=6)
    assert (at(game, grub), combatant(game, vex).foes) == ("B8", ())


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


@pytest.mark.parametrize(("row", "near", "far"), [(1, "F6", "F7"), (6, "F4", "F5")])
def test_the_wave_reaches_five_metres_and_the_vortex_three(game, vex, grub, row, near, far):
    witch = fighter(game, "Witch", "psyker")
    arena(game, {witch: "F1", vex: near, grub: far})
    do(game, Invoke(witch.id, grub.id, power="firebolt"), 6, Perils=row)
    assert [combatant(game, it).present for it in (witch, vex, grub)] == [False, False, True]


def test_a_daemon_appears_beside_the_psyker_and_attacks_the_nearest_fighter(game, grub):
    witch = fighter(game, "Witch", "psyker")
    arena(game, {witch: "F2", grub: "F14"})
    for id in battle_of(game).order:
        Actor(game, id).change(initiative=(1, 1))
    do(game, Invoke(witch.id, grub.id, power="firebolt"), 2, Power=(6, 6), Perils=5, Daemon=1)
    assert told(game, events.Fought)[0].defender == witch.id


def test_a_combat_goes_on_without_waiting_for_anyone(game, vex, grub):
    arena(game, {vex: "A1", grub: "A5"})
    do(game, Fight(vex.id, grub.id), Attack=(2, 3), Defence=(3, 3))
    assert [it.by for it in told(game, events.Automatic)] == ["default"]


def test_the_gm_can_build_under_a_fighter_who_then_steps_aside(game, vex, grub):
    battle = arena(game, {vex: "A1", grub: "A9"})
    editing.build(game, battle, "wall", parse("A9"), parse("C9"))
    assert at(game, grub) in ("A8", "A10")
    assert not Actor(game, vex.id).terrain.sees(parse("B1"), parse("B12"))


def test_a_fighter_brought_back_from_out_never_shares_a_square(game):
    vex, grub = fighter(game, "Vex"), foe(game, "Grub")
    arena(game, {vex: "C3", grub: "C9"})
    first, second = Actor(game, vex.id), Actor(game, grub.id)
    editing.set_health(first, "out")
    editing.put(second, parse("C3"))
    editing.set_health(first, "up")
    assert first.state.standing
    assert dist(first.at, second.at) == 1
