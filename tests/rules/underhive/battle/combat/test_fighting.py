"""Hand to hand in a freeform battle. The dice run: attacker, defender, then each hit's wound and injury."""

import pytest

from rules.errors import Refusal
from rules.underhive.battle.combat import fighting
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Flee, Move, Wait
from rules.underhive.records import Body, Injury
from rules.underhive.wounds import Result
from tests.rules.underhive.battle.actors import DOWN, engage, in_freeform, marked, on_map
from tests.rules.underhive.battle.maps import do, loaded
from tests.rules.underhive.builders import (
    battle,
    body,
    change,
    combatant,
    face_off,
    fighter,
    foe,
    play,
    rolling,
    told,
    up,
)

# A charger's 3 ties with a 4, and leaves both fighters locked in combat.
TIE = (3, 4)


def charge(game, attacker, target, *faces, **said):
    face_off(game, attacker, target)
    play(game, Fight(attacker.id, target.id, **said), *faces)
    return told(game, events.Fought)[-1]


@pytest.mark.parametrize(("higher", "scores"), [(None, (4, 3)), (True, (5, 3)), (False, (4, 4))])
def test_charging_and_higher_ground_each_add_one(game, higher, scores):
    defence = 3 + scores[0] - scores[1]
    fought = charge(game, fighter(game), foe(game), 3, defence, higher=higher)
    assert (fought.scores, fought.hits) == (scores, 0)


@pytest.mark.parametrize(("role", "reach"), [("ganger", 8), ("half_genestealer", 12)])
def test_a_charge_reaches_twice_her_movement(game, role, reach):
    with pytest.raises(Refusal, match=f"up to {reach} m"):
        charge(game, fighter(game, role=role), foe(game), range=reach + 1)


@pytest.mark.parametrize(
    ("facts", "dice"),
    [
        ({}, 1),
        ({"attacks": 3}, 3),
        ({"kit": ["stub_gun"]}, 2),
        ({"kit": ["club"]}, 2),
        ({"kit": ["club", "stub_gun", "autopistol"]}, 2),
        ({"kit": ["club", "lasgun"]}, 1),
        ({"kit": ["club", "flamer"], "role": "heavy"}, 1),
        ({"kit": ["club", "heavy_stubber"], "role": "heavy"}, 1),
        ({"kit": ["frag"]}, 1),
        ({"role": "half_genestealer", "ws": 3, "initiative": 3}, 2),
        ({"kit": ["club"], "injuries": (Injury("hand_injury", "left", 4),), "ws": 4}, 1),
    ],
)
def test_she_rolls_a_die_an_attack_and_one_more_for_two_weapons(game, facts, dice):
    assert charge(game, fighter(game, **facts), foe(game), *[3] * dice, 4).hits == 0


def test_the_loser_is_wounded_as_by_a_shot_but_never_pinned(game):
    vex, grub = fighter(game), foe(game)
    charge(game, vex, grub, *(4, 4), 4, 1)
    assert (body(game, grub), combatant(game, vex).xp) == (Body("up", 1, 1), 5)


def test_the_defender_strikes_when_he_wins_and_her_recovery_follows(game):
    vex = fighter(game)
    assert charge(game, vex, foe(game), *(2, 4), 4, 2, 3).hits == -1
    assert body(game, vex).health == "down"


@pytest.mark.parametrize(("kit", "wounds"), [(["chain", "club"], 2), (["club", "chain"], 1)])
def test_two_weapons_take_turns_and_the_first_listed_strikes_first(game, kit, wounds):
    grub = foe(game, wounds=3)
    charge(game, fighter(game, kit=kit), grub, *(5, 2), 3, *(3, 3, 3))
    assert body(game, grub).wounds_lost == wounds


def test_a_wounded_arm_strikes_at_one_strength_less(game):
    vex, grub = fighter(game, kit=["club"], injuries=(Injury("arm_wound", "left"),)), foe(game, wounds=3)
    charge(game, vex, grub, *(4, 2), 3, *(4, 4))
    assert body(game, grub).wounds_lost == 1


def test_a_flesh_wound_costs_weapon_skill(game):
    assert charge(game, fighter(game, body=Body("up", 1, 1)), foe(game), 4, 4).scores == (3, 3)


def test_a_sword_parries_without_being_asked(game):
    assert charge(game, fighter(game), foe(game, kit=["sword"]), 6, 3, *(4, 2)).hits == 0


def test_opposing_parries_cancel(game):
    assert charge(game, fighter(game, kit=["sword"]), foe(game, kit=["sword"]), *(4, 2), *(5, 2)).hits == 0


def test_a_pinned_fighter_gets_up_to_fight(game):
    grub = foe(game, body=Body(marks=("pinned",)))
    assert charge(game, fighter(game), grub, *TIE).scores == (4, 3)
    assert body(game, grub) == Body()


def test_each_engaged_fighters_turn_brings_a_round_and_only_the_first_is_a_charge(game):
    vex, grub = fighter(game), foe(game)
    battle(game, vex, grub)
    play(game, Fight(vex.id, grub.id), *TIE)
    play(game, Wait(grub.id), 3, 3)
    play(game, Fight(vex.id, grub.id), 3, 3)
    rounds = [(each.attacker, each.scores) for each in told(game, events.Fought)]
    assert rounds == [(vex.id, (4, 3)), (grub.id, (3, 3)), (vex.id, (3, 3))]


def test_an_engaged_fighter_can_neither_move_nor_fire_nor_turn_on_another(game):
    vex, grub, mara = fighter(game), foe(game, kit=["lasgun"]), fighter(game, "Mara")
    battle(game, vex, grub, mara)
    play(game, Fight(vex.id, grub.id), *TIE)
    for deed in (Move(grub.id, "walk", Stance()), Fire(grub.id, mara.id), Fight(grub.id, mara.id)):
        with pytest.raises(Refusal, match=r"hand to hand|locked in combat"):
            play(game, deed)


def test_several_attackers_each_fight_their_own_round(game):
    vex, mara, grub = fighter(game), fighter(game, "Mara"), foe(game)
    battle(game, vex, mara, grub)
    play(game, Fight(vex.id, grub.id), *TIE)
    play(game, Fight(mara.id, grub.id), *TIE)
    assert combatant(game, grub).foes == (vex.id, mara.id)


def test_a_loser_who_goes_down_stays_down_and_the_combat_ends(game):
    vex, grub = fighter(game), foe(game)
    charge(game, vex, grub, *(4, 4), 4, 3)
    assert (body(game, grub).health, combatant(game, vex).foes, combatant(game, grub).foes) == (
        "down",
        (),
        (),
    )


def test_a_fighter_who_is_down_cannot_strike_back(game):
    vex = fighter(game, ws=1)
    charge(game, vex, foe(game, body=Body("down", 1)), 1, 1, 1)
    assert (body(game, vex), combatant(game, vex).foes) == (Body(), ())


def test_a_power_maul_only_stuns_one_who_runs_from_it(game):
    vex, grub = fighter(game, kit=["power_maul"]), foe(game)
    battle(game, vex, grub, foe(game, "Skiv"))
    do(game, Fight(vex.id, grub.id), Attack=(3, 3), Defence=4)
    do(game, Flee(grub.id), Wound=6, Injury=3)
    assert (body(game, grub).health, combatant(game, grub).stunned) == ("out", True)


def test_a_round_records_the_scores_the_dice_and_what_each_fighters_ones_gave_away(game):
    vex, grub = in_freeform(game, fighter(game, kit=["chain"], attacks=2), foe(game, attacks=2, ws=4))
    do(game, Fight(vex.id, grub.id), Attack=(6, 1, 1), Defence=(2, 1), Wound=3, Injury=2)
    # 6 + WS 3 + 1 for charging + 1 for his 1, against 2 + WS 4 + 2 for each 1 of her chain.
    [fought] = told(game, events.Fought)
    assert fought == events.Fought(
        vex.id,
        grub.id,
        True,
        (4, 4),
        1,
        Result.DOWN,
        ("chain",),
        5,
        was_down=False,
        swings=(6, 2),
        fumbles=(4, 1),
    )
    assert (fought.winner, fought.loser, grub.state.victor) == (vex.id, grub.id, vex.id)


def test_a_round_against_a_foe_who_is_down_says_so_and_frightens_nobody_again(game):
    vex, grub, _ = on_map(game, {fighter(game): "A1", foe(game, body=DOWN): "A2", foe(game, "Skiv"): "A4"})
    do(game, Fight(vex.id, grub.id), 2)
    assert (told(game, events.Fought)[0].was_down, told(game, events.Tested)) == (True, [])


@pytest.mark.parametrize(("face", "dice", "hits"), [(3, {}, 0), (4, {"Defence": 2, "Wound": (1, 1, 1)}, -3)])
def test_a_dazed_fighter_strikes_back_only_on_a_four(game, face, dice, hits):
    vex, grub = in_freeform(game, fighter(game), foe(game, ws=6, body=marked("dazed")))
    engage(vex, grub)
    do(game, Fight(vex.id, grub.id), Stupidity=face, Attack=2, **dice)
    assert told(game, events.Fought)[0].hits == hits


def test_the_first_round_is_over_for_both_once_it_is_fought(game):
    vex, grub, skiv = in_freeform(
        game, fighter(game), foe(game), foe(game, "Skiv", skills=["killer_reputation"])
    )
    fighting.lock(vex, grub)
    assert fighting.is_first_round(vex, grub)
    with rolling(game, 3, 3):
        fighting.fight(vex, grub)
    fighting.lock(skiv, vex)
    assert [fighting.is_first_round(vex, each) for each in (grub, skiv)] == [False, True]


@pytest.mark.parametrize(
    ("kit", "state", "faces", "left"),
    [
        (["sword"], Body(), (4,), []),
        (["sword"], Body(), (3,), ["sword"]),
        (["sword"], marked("broken"), (), ["sword"]),
        (["claw"], Body(), (), ["claw"]),
        ([], Body(), (), []),
    ],
)
def test_disarm_destroys_a_weapon_on_a_four_but_no_knife_or_claw(game, kit, state, faces, left):
    vex, grub = in_freeform(game, fighter(game), foe(game, skills=["disarm"], body=state))
    change(game, vex.fighter, kit=(*kit, "knife"))
    with rolling(game, *faces):
        fighting.lock(vex, grub)
    assert vex.fighter.kit == (*left, "knife")


def test_one_who_runs_is_hit_by_the_first_weapon_of_each_foe_who_can_until_she_falls(game):
    rivals = foe(game, "Webbed", body=marked("webbed")), foe(game, kit=["sword"]), foe(game, "Skiv")
    vex, webbed, grub, skiv = in_freeform(game, fighter(game), *rivals)
    engage(vex, webbed, grub, skiv)
    with loaded(game, Wound=4, Injury=3, Recovery=3):
        flow.submit(game, Flee(vex.id))
    assert told(game, events.Struck) == [events.Struck(grub.id, vex.id, "sword", Result.DOWN, xp=5)]
    assert (vex.state.gone, vex.foes) == (None, [])


@pytest.mark.parametrize(
    ("skill", "faces", "free"), [("leap", (), True), ("jump_back", (2,), True), ("jump_back", (3,), False)]
)
def test_leap_always_leaves_a_combat_and_jump_back_under_initiative(game, skill, faces, free):
    vex, grub = in_freeform(game, fighter(game, skills=[skill]), foe(game))
    engage(vex, grub)
    play(game, Move(vex.id, "walk", Stance("heavy")), *faces, *(() if free else (3, 3)))
    assert told(game, events.Tested) == [events.Tested(vex.id, "disengage", free)]
    assert (not vex.foes, vex.state.stance.cover == "heavy", "Vex" in up(game)) == (free, free, free)
