import pytest

from rules.underhive.battle.consequences import swimming
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn import compulsory_moves
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Wait
from tests.rules.underhive.battle.actors import DOWN, engage, in_freeform, on_map
from tests.rules.underhive.battle.maps import (
    arena,
    at,
    do,
    loaded,
    need,
    next_round,
    put,
    rolls,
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


def begin_turn(game, actor, *marks, **faces):
    """Return whether the turn is still her player's to use."""
    actor.change_body(marks=marks)
    with loaded(game, **faces):
        return compulsory_moves.begin(actor)


@pytest.mark.parametrize(
    ("friends", "face"), [("", 6), ("F3", 6), ("E4", 5), ("E4 F4 G4 E5", 2), ("E4 F4 G4 E5 G5", 2)]
)
def test_flames_go_out_on_a_six_less_one_for_each_friend_beside_her_but_never_on_a_one(game, friends, face):
    vex, *_ = on_map(
        game,
        {fighter(game): "F5", foe(game): "M20"} | {fighter(game, each): each for each in friends.split()},
    )
    assert begin_turn(game, vex, "burning", Flames=face)
    assert (need(game, "Flames"), vex.body) == (f"{face}+", Body())


def test_one_who_burns_on_takes_a_strength_four_hit_and_runs_blindly(game):
    vex, _ = on_map(game, {fighter(game): "F9", foe(game): "M20"})
    assert not begin_turn(game, vex, "burning", Flames=5, Wound=2, Direction=12, Metres=(1, 2))
    assert (need(game, "Wound"), rolls(game, "Direction")[0].sides, at(game, vex)) == ("3+", 12, "F6")
    assert told(game, events.Bolted) == [events.Bolted(vex.id, 3, blindly=True)]


@pytest.mark.parametrize(
    ("marks", "fighting", "acts"),
    [(["frenzied"], False, True), ([], True, False), (["webbed"], False, False)],
)
def test_one_who_burns_does_not_run_if_she_is_frenzied_engaged_or_stuck(game, marks, fighting, acts):
    vex, grub = on_map(game, {fighter(game): "F9", foe(game): "M20"})
    engage(vex, *[grub] * fighting)
    assert begin_turn(game, vex, "burning", *marks, Flames=5, Wound=2) == acts
    assert at(game, vex) == "F9"


@pytest.mark.parametrize(("face", "faces", "end"), [(4, {}, "F9"), (3, {"Direction": 3, "Metres": 2}, "H9")])
def test_a_dazed_fighter_stands_still_on_a_four(game, face, faces, end):
    vex, _ = on_map(game, {fighter(game): "F9", foe(game): "M20"})
    assert not begin_turn(game, vex, "stupid", Leadership=(4, 4), Stands_still=face, **faces)
    assert at(game, vex) == end


@pytest.mark.parametrize(
    ("marks", "fighting", "end"),
    [([], False, "F7"), (["webbed"], False, "F5"), (["hanging"], False, "F5"), ([], True, "F5")],
)
def test_nobody_crawls_who_is_webbed_hanging_or_in_a_combat(game, marks, fighting, end):
    vex, grub = on_map(game, {fighter(game): "F5", foe(game): "F20"}, {"F8": "X"})
    engage(vex, *[grub] * fighting)
    vex.change(body=Body("down", 1, 0, tuple(marks)))
    compulsory_moves.drift(vex)
    assert at(game, vex) == end


@pytest.mark.parametrize(("square", "charges"), [("A10", True), ("A11", False)])
def test_frenzy_takes_her_turn_only_if_a_foe_is_in_reach(game, square, charges):
    vex, grub = on_map(game, {fighter(game): "A1", foe(game): square})
    dice = {"Attack": (2, 2), "Defence": 3} if charges else {}
    assert (begin_turn(game, vex, "frenzied", **dice), vex.foes) == (not charges, [grub] * charges)


@pytest.mark.parametrize(("square", "fights"), [("B2", True), ("A3", False)])
def test_a_vision_turns_her_only_on_a_friend_beside_her(game, square, fights):
    vex, *_ = on_map(game, {fighter(game): "A1", foe(game): "B1", fighter(game, "Nix"): square})
    assert not begin_turn(
        game, vex, "hallucinating", Hallucination=4, **({"Attack": 2, "Defence": 3} if fights else {})
    )
    assert ([game.named(each.defender) for each in told(game, events.Fought)], vex.foes) == (
        ["Nix"] * fights,
        [],
    )


@pytest.mark.parametrize(("face", "victim"), [(1, "Grub"), (2, "Nix")])
def test_a_vision_has_her_fire_one_gun_at_anyone_who_stands_in_view(game, face, victim):
    others = {
        foe(game): "A5",
        fighter(game, "Nix"): "B5",
        foe(game, "Down", body=DOWN): "C5",
        foe(game, "Hidden"): "D5",
    }
    vex, *_, hidden = on_map(game, {fighter(game, kit=["lasgun", "laspistol"]): "A1", **others})
    hidden.change(hidden=True)
    begin_turn(game, vex, "hallucinating", Hallucination=3, Who=face, Hit=1)
    assert ([game.named(each.victim) for each in told(game, events.Struck)], rolls(game, "Who")[0].sides) == (
        [victim],
        2,
    )


@pytest.mark.parametrize(
    ("psyker", "attacks"), [({}, True), ({"body": DOWN}, False), ({"hidden": True}, False)]
)
def test_in_freeform_a_daemon_goes_for_its_summoner_while_she_stands_in_view(game, psyker, attacks):
    vex, daemon = in_freeform(game, fighter(game), foe(game, role="blue_horror"))
    vex.change(**psyker)
    daemon.change(summoner=vex.id)
    with loaded(game, 2):
        assert (compulsory_moves.begin(daemon), daemon.foes) == (not attacks, [vex] * attacks)


def test_a_daemon_that_is_in_a_combat_fights_on(game):
    vex, daemon = in_freeform(game, fighter(game), foe(game, role="blue_horror"))
    daemon.change(summoner=vex.id)
    engage(vex, daemon)
    assert not compulsory_moves.begin(daemon)


def test_frenzy_finds_the_foe_in_reach_however_many_are_nearer_behind_a_wall(game):
    walled_off = {foe(game, each): f"{each}2" for each in "ABCDE"}
    vex, grub, *_ = on_map(
        game, {fighter(game): "A1", foe(game): "H1", **walled_off}, barriers={"A1:P1 south": "wall"}
    )
    begin_turn(game, vex, "frenzied", Attack=(2, 2), Defence=3)
    assert vex.foes == [grub]


def test_a_swimmer_who_has_had_no_recovery_phase_tests_before_she_picks_her_bank(game):
    vex, _ = on_map(game, {fighter(game): "F11", foe(game): "M1"}, {"A10:M13": "~"}, river=River("boiling"))
    swimming.plunge(vex)
    with loaded(game, Toughness=4, Boiling=6):
        assert (compulsory_moves.begin(vex), vex.body.health) == (False, "out")
