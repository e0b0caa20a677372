import pytest

from rules.errors import Refusal
from rules.underhive.battle.consequences import psychology
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Move, Wait
from rules.underhive.records import Injury
from tests.rules.underhive.battle.actors import DOWN, in_freeform, marked
from tests.rules.underhive.battle.maps import arena, loaded
from tests.rules.underhive.builders import (
    battle,
    body,
    combatant,
    face_off,
    fighter,
    foe,
    play,
    rolling,
    told,
    up,
)

SCARS = (Injury("horrible_scars"),)
PASS, FAIL = (3, 4), (4, 4)
TIE = (3, 4)


def test_a_fighter_who_fails_to_face_her_fear_stays_put_and_loses_her_turn(game):
    vex, grub = fighter(game), foe(game, injuries=SCARS)
    battle(game, vex, grub)
    play(game, Fight(vex.id, grub.id), *FAIL)
    assert (combatant(game, vex).foes, up(game)) == ((), ["Grub"])


def test_a_fighter_who_faces_it_charges(game):
    vex, grub = fighter(game), foe(game, injuries=SCARS)
    battle(game, vex, grub)
    play(game, Fight(vex.id, grub.id), *PASS, *TIE)
    assert combatant(game, vex).foes == (grub.id,)


def test_being_charged_by_something_fearsome_can_break_a_fighter(game):
    vex, grub = fighter(game, injuries=SCARS), foe(game)
    face_off(game, vex, grub)
    play(game, Fight(vex.id, grub.id), *FAIL, 1, *[1] * 4)
    assert (body(game, grub).marks, told(game, events.Fought)[0].scores) == (("broken",), (4, 0))


def test_those_who_cause_fear_feel_none(game):
    vex, grub = fighter(game, injuries=SCARS), foe(game, injuries=SCARS)
    battle(game, vex, grub)
    play(game, Fight(vex.id, grub.id), *TIE)
    assert not told(game, events.Tested)


def test_terror_shakes_even_those_who_cause_fear(game):
    vex, beast = fighter(game, injuries=SCARS), foe(game, role="warp_beast")
    battle(game, vex, beast)
    play(game, Fight(vex.id, beast.id), *FAIL)
    assert not told(game, events.Fought)


def test_a_broken_fighter_takes_a_free_hit_as_he_runs_from_combat(game):
    vex, grub = fighter(game), foe(game, body=marked("broken"))
    battle(game, vex, grub)
    play(game, Fight(vex.id, grub.id), 1, *[1] * 4, *(4, 1), *FAIL)
    assert (body(game, grub).flesh_wounds, combatant(game, vex).foes) == (1, ())


@pytest.mark.parametrize(("test", "marks"), [(PASS, ()), (FAIL, ("broken",))])
def test_a_broken_fighter_loses_his_turn_and_then_tests_to_rally(game, test, marks):
    vex, grub = fighter(game), foe(game, body=marked("broken"))
    battle(game, vex, grub)
    play(game, Wait(vex.id), *test)
    assert (body(game, grub).marks, up(game)) == (marks, ["Vex"])


def test_a_leader_within_six_metres_lends_her_leadership(game):
    vex, grub = fighter(game), foe(game, injuries=SCARS)
    battle(game, vex, grub, leader := fighter(game, "Mara", "leader"))
    play(game, Move(vex.id, "run", Stance(leader_near=True)))
    play(game, Wait(grub.id))
    play(game, Wait(leader.id))
    play(game, Fight(vex.id, grub.id), *FAIL, *TIE)
    assert told(game, events.Tested)[0].passed


def test_hatred_counts_as_leadership_ten_and_rerolls_poor_dice_in_the_first_round(game):
    grub = foe(game, injuries=SCARS)
    vex = fighter(game, injuries=(Injury("bitter_enemy", foe=grub.id),))
    battle(game, vex, grub)
    play(game, Fight(vex.id, grub.id), *(5, 5), 2, *TIE)
    play(game, Wait(grub.id), 2, 2)
    assert [each.hits for each in told(game, events.Fought)] == [0, 0]


def test_frenzy_doubles_attacks_and_knows_neither_fear_nor_parry(game):
    vex = fighter(game, kit=["sword"], attacks=2, body=marked("frenzied"))
    grub = foe(game, injuries=SCARS)
    battle(game, vex, grub)
    play(game, Fight(vex.id, grub.id), *[3] * 5, 4)
    assert told(game, events.Fought)[0].hits == 0


def test_a_frenzied_fighter_may_shoot_only_what_she_cannot_charge(game):
    vex, grub = fighter(game, kit=["lasgun"], body=marked("frenzied")), foe(game)
    battle(game, vex, grub)
    with pytest.raises(Refusal, match="must charge"):
        play(game, Fire(vex.id, grub.id, range=8))
    play(game, Fire(vex.id, grub.id, range=9), 1)
    assert up(game) == ["Grub"]


@pytest.mark.parametrize(("test", "acts"), [(PASS, "Grub"), (FAIL, "Vex")])
def test_stupidity_costs_the_turn_unless_a_leadership_test_is_passed(game, test, acts):
    vex = fighter(game)
    battle(game, vex, foe(game, body=marked("stupid")))
    play(game, Wait(vex.id), *test)
    assert up(game) == [acts]


def test_a_stupid_fighter_is_dazed_until_his_next_turn_each_time_he_fails(game):
    vex, grub = fighter(game), foe(game, body=marked("stupid"))
    battle(game, vex, grub)
    for _ in range(3):
        play(game, Wait(vex.id), *FAIL)
        assert "dazed" in body(game, grub).marks
    play(game, Wait(vex.id), *PASS)
    assert body(game, grub).marks == ("stupid",)


def test_a_dazed_fighter_rolls_no_attack_dice_on_a_one_to_three(game):
    vex, grub = fighter(game), foe(game, body=marked("stupid", "dazed"))
    face_off(game, vex, grub)
    play(game, Fight(vex.id, grub.id), 3, 2, *[1] * 3)
    assert told(game, events.Fought)[0].hits == 3


@pytest.fixture
def hallucinating(game):
    vex, grub = fighter(game), foe(game, kit=["lasgun"], body=marked("hallucinating"))
    battle(game, vex, grub, fighter(game, "Mara"), skiv := foe(game, "Skiv"))
    return vex, grub, skiv


@pytest.mark.parametrize(
    ("face", "acts", "broken"),
    [(1, "Mara", True), (2, "Mara", False), (5, "Grub", False), (6, "Grub", False)],
)
def test_a_hallucinating_fighter_may_flee_freeze_or_see_straight(game, hallucinating, face, acts, broken):
    vex, grub, _ = hallucinating
    play(game, Wait(vex.id), face)
    assert (up(game), "broken" in body(game, grub).marks) == ([acts], broken)


def test_a_hallucinating_fighter_may_shoot_at_anyone(game, hallucinating):
    vex, _, skiv = hallucinating
    play(game, Wait(vex.id), 3, 3, *(4, 4, 2))
    assert (body(game, skiv).health, up(game)) == ("down", ["Mara"])


def test_a_hallucinating_fighter_may_attack_a_friend_for_one_round(game, hallucinating):
    vex, grub, skiv = hallucinating
    play(game, Wait(vex.id), 4, *(4, 4), 4, 1)
    assert (body(game, skiv).flesh_wounds, combatant(game, grub).foes, combatant(game, skiv).foes) == (
        1,
        (),
        (),
    )


@pytest.mark.parametrize(
    "state", [marked("broken"), marked("dazed"), marked("webbed"), marked("fearless"), DOWN]
)
def test_nothing_frightens_one_who_is_past_caring(game, state):
    vex, grub = in_freeform(game, fighter(game, skills=["killer_reputation"]), foe(game, body=state))
    assert not psychology.fears(grub, vex)


@pytest.mark.parametrize(("role", "ordeal"), [("daemonette", "fear"), ("warp_beast", "terror")])
@pytest.mark.parametrize(("faces", "passed"), [((5, 5), True), ((5, 6), False)])
def test_a_charge_by_the_foe_that_she_hates_is_faced_on_ten(game, role, ordeal, faces, passed):
    horror = foe(game, role=role)
    vex, horror = in_freeform(game, fighter(game, injuries=(Injury("bitter_enemy", foe=horror.id),)), horror)
    with rolling(game, *faces):
        psychology.faces_charge(vex, horror)
    assert (told(game, events.Tested), vex.has.broken) == (
        [events.Tested(vex.id, ordeal, passed)],
        not passed,
    )


@pytest.mark.parametrize(("square", "tests"), [("A9", 1), ("B9", 0)])
def test_terror_is_felt_from_eight_metres(game, square, tests):
    with loaded(game, Leadership=[1, 2] * tests):
        arena(game, {fighter(game): "A1", foe(game, role="warp_beast"): square})
    assert len(told(game, events.Tested)) == tests
