"""Skills, weapons, gear and conditions in pairs. Dice are given by label, and the rest fall as stated."""

from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.underhive.battle.combat import aiming, ammo, fighting, firing, perils, weapons
from rules.underhive.battle.consequences import harm
from rules.underhive.battle.planning import tactics
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Situation, Stance
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Flee, Invoke, Wait
from rules.underhive.records import Body, Injury
from tests.rules.underhive.battle.maps import do, loaded, need, put, rolls
from tests.rules.underhive.builders import battle, body, combatant, face_off, fighter, foe, told


def duel(game, mine=(), theirs=()):
    vex, grub = fighter(game, **dict(mine)), foe(game, **dict(theirs))
    face_off(game, vex, grub)
    return vex, grub


def gun_of(game, who, key):
    return aiming.choose_gun(Actor(game, who.id), key)


def attack_dice(game):
    return len(rolls(game, "Attack")[0].faces)


STUBBER = {"role": "heavy", "kit": ["heavy_stubber"]}
THREE_HITS = {"Shots": (1, 2), "Hit": (5, 5, 5), "Wound": (6, 6, 6)}


# Experience


@pytest.mark.parametrize(
    ("theirs", "xp"),
    [
        ({}, 5),
        ({"wounds": 2}, 10),
        ({"wounds": 3, "body": Body("up", 1)}, 10),
        ({"body": Body("up", 1, 1)}, 5),
        ({"body": Body("down", 1)}, 0),
    ],
)
@pytest.mark.parametrize("deed", [Fire, Fight])
def test_an_attack_pays_for_the_wounds_she_had_left_and_nothing_if_she_was_down(game, deed, theirs, xp):
    vex, grub = duel(game, STUBBER, theirs)
    do(game, deed(vex.id, grub.id), 2, Attack=5, **THREE_HITS)
    assert len(rolls(game, "Wound")) >= 3
    assert combatant(game, vex).xp == xp


@pytest.mark.parametrize(("wounds", "xp"), [(1, 5), (2, 10)])
def test_a_gunfighters_two_pistols_are_one_attack(game, wounds, xp):
    vex, grub = duel(game, {"kit": ["stub_gun"] * 2, "skills": ["gunfighter"]}, {"wounds": wounds})
    do(game, Fire(vex.id, grub.id), 1, Hit=(5, 5), Wound=(5, 5))
    assert combatant(game, vex).xp == xp


def test_a_blast_and_a_power_pay_nothing_for_a_foe_who_was_down(game):
    down = {"body": Body("down", 1)}
    vex, witch = fighter(game, kit=["frag"]), fighter(game, "Ash", "psyker")
    face_off(game, vex, witch, grub := foe(game, **down))
    do(game, Fire(vex.id, grub.id), Hit=5, Wound=5, Injury=2)
    do(game, Invoke(witch.id, grub.id, power="firebolt"), Power=(1, 2), Wound=5, Injury=6)
    assert [combatant(game, each).xp for each in (vex, witch)] == [0, 0]


# Injury rolls


@pytest.mark.parametrize(
    ("faces", "after"), [((1, 1, 1), ("up", 3)), ((1, 1, 2), ("down", 0)), ((6, 1, 1), ("out", 0))]
)
def test_every_flesh_wound_counts_unless_something_worse_stands(game, faces, after):
    vex, grub = duel(game, STUBBER)
    do(game, Fire(vex.id, grub.id), Injury=faces, **THREE_HITS)
    assert (body(game, grub).health, body(game, grub).flesh_wounds) == after


@pytest.mark.parametrize(
    ("gear", "faces", "health"),
    [
        ("bio_booster", (3, 1, 1), "up"),
        ("bio_booster", (1, 3, 1), "down"),
        ("weapon_reload", (5, 1, 1), "out"),
        ("weapon_reload", (1, 5, 1), "down"),
    ],
)
def test_gear_that_changes_the_first_injury_roll_changes_only_that(game, gear, faces, health):
    vex, grub = duel(game, STUBBER, {"kit": [gear]})
    do(game, Fire(vex.id, grub.id), Injury=faces, **THREE_HITS)
    assert body(game, grub).health == health


@pytest.mark.parametrize(
    ("theirs", "after"),
    [({"skills": ["true_grit"]}, ("down", 0)), ({"kit": ["bio_booster"]}, ("up", 1))],
)
def test_grit_does_not_add_to_a_toxins_own_table(game, theirs, after):
    vex, grub = duel(game, {"kit": ["needle_pistol"]}, theirs)
    do(game, Fire(vex.id, grub.id), Hit=5, Injury=3)
    assert (body(game, grub).health, body(game, grub).flesh_wounds) == after


@pytest.mark.parametrize(
    ("wounds", "injuries", "stunned"),
    [((6, 1), (6,), False), ((6, 6), (6, 3), False), ((6, 6), (3, 3), True), ((1, 6), (6,), True)],
)
def test_only_a_fighter_whom_the_maul_alone_put_out_is_spared_the_d66(game, wounds, injuries, stunned):
    vex, grub = duel(game, {"kit": ["stub_gun", "power_maul"]})
    do(game, Fight(vex.id, grub.id), Attack=(4, 2), Defence=3, Wound=wounds, Injury=injuries)
    assert (body(game, grub).health, combatant(game, grub).stunned) == ("out", stunned)


@pytest.mark.parametrize(("face", "health"), [(2, "up"), (3, "down")])
def test_true_grit_counts_in_recovery(game, face, health):
    vex, grub = fighter(game), foe(game, skills=["true_grit"], body=Body("down", 1))
    battle(game, vex, grub, foe(game, "Skiv"))
    do(game, Wait(vex.id), Recovery=face)
    assert body(game, grub).health == health


def test_whoever_sets_a_foe_alight_is_her_victor_when_she_burns(game):
    witch, grub = fighter(game, role="psyker", skills=["kindle"]), foe(game)
    battle(game, witch, grub, foe(game, "Skiv"))
    do(game, Invoke(witch.id, grub.id, power="kindle"), 6, Power=(1, 2), Flames=1)
    assert (body(game, grub).health, combatant(game, grub).victor) == ("out", witch.id)


def test_a_hit_that_leaves_her_down_does_not_take_her_from_her_victor(game):
    vex, grub = duel(game, {"kit": ["autogun"]}, {"body": Body("down", 1)})
    put(game, grub, victor=(first := fighter(game, "First").id))
    do(game, Fire(vex.id, grub.id), Hit=5, Wound=5, Injury=3)
    assert combatant(game, grub).victor == first


# Hand to hand


@pytest.mark.parametrize(
    ("kit", "dice", "to_wound"),
    [(["bolt_pistol"], 1, "4+"), (["bolt_pistol"] * 2, 2, "3+"), (["bolt_pistol", "club"], 2, "4+")],
)
def test_a_pistol_that_is_out_of_ammo_gives_neither_its_die_nor_its_strength(game, kit, dice, to_wound):
    vex, grub = duel(game, {"kit": kit})
    put(game, vex, jammed=("bolt_pistol",))
    do(game, Fight(vex.id, grub.id), 2)
    assert (attack_dice(game), need(game, "Wound")) == (dice, to_wound)


def test_the_sword_that_replaces_an_empty_pistol_parries(game):
    vex, grub = duel(game, {}, {"kit": ["stub_gun", "autopistol", "sword"]})
    put(game, grub, jammed=("stub_gun",))
    do(game, Fight(vex.id, grub.id), 2, Attack=5)
    assert rolls(game, "Attack parried")


@pytest.mark.parametrize(
    ("mine", "dice", "to_wound"),
    [
        ({"kit": ["power_axe"]}, 1, "3+"),
        ({"kit": ["power_axe", "lasgun"]}, 1, "3+"),
        ({"kit": ["power_axe", "stub_gun"]}, 2, "4+"),
        ({"kit": ["power_axe"], "injuries": (Injury("hand_injury", "left", 4),), "ws": 4}, 1, "4+"),
        ({"kit": ["chainsword"], "skills": ["crushing_blow"]}, 2, "4+"),
        ({"kit": ["chainsword", "bionic_arm"], "skills": ["crushing_blow"]}, 2, "3+"),
        ({"kit": ["web_pistol"]}, 2, "6+"),
        ({"kit": ["hand_flamer"]}, 1, "6+"),
    ],
)
def test_what_she_holds_sets_her_dice_and_her_strength_against_toughness_five(game, mine, dice, to_wound):
    vex, grub = duel(game, mine, {"toughness": 5})
    do(game, Fight(vex.id, grub.id), 2)
    assert (attack_dice(game), need(game, "Wound")) == (dice, to_wound)


def test_a_head_butt_worsens_armour_by_its_whole_strength(game):
    vex, grub = duel(game, {"skills": ["head_butt"]}, {"toughness": 4, "kit": ["carapace"]})
    do(game, Fight(vex.id, grub.id), Attack=4, Defence=2, Wound=3, Armour=6)
    assert need(game, "Armour") == "6+"


def test_iron_jaw_leaves_a_strength_7_weapon_its_high_impact(game):
    mine = {"kit": ["massive_weapon"], "strength": 4, "skills": ["crushing_blow"]}
    vex, grub = duel(game, mine, {"skills": ["iron_jaw"]})
    do(game, Fight(vex.id, grub.id), Attack=2, Defence=2, Wound=2, Injury=5)
    assert body(game, grub).health == "out"


def test_step_aside_avoids_the_free_hit_on_one_who_leaves_a_combat(game):
    vex, grub = fighter(game), foe(game, skills=["step_aside"])
    battle(game, vex, grub, foe(game, "Skiv"))
    do(game, Fight(vex.id, grub.id), Attack=3, Defence=4)
    do(game, Flee(grub.id), Step_Aside=4)
    assert combatant(game, grub).gone == "fled"


def test_disarm_works_in_a_combat_begun_by_following_up(game):
    vex, grub = duel(game, {"skills": ["disarm"]}, {"kit": ["sword"]})
    with loaded(game, Disarm=4):
        fighting.lock(Actor(game, vex.id), Actor(game, grub.id))
    assert Actor(game, grub.id).fighter.kit == ("knife",)


@pytest.mark.parametrize(("skills", "each_hit"), [([], Fraction(5, 12)), (["step_aside"], Fraction(5, 24))])
def test_the_odds_of_a_charge_count_every_hit_and_step_aside(game, skills, each_hit):
    vex, grub = duel(game, {"ws": 6}, {"skills": skills})
    # A 1 is worth nothing, since it gives the foe a point. She leads by 3 WS, and by 1 for charging.
    leads = [mine - theirs + 4 for mine in (0, 2, 3, 4, 5, 6) for theirs in (0, 2, 3, 4, 5, 6)]
    chance = sum(1 - (1 - each_hit) ** hits for hits in leads if hits > 0) / 36
    assert tactics.melee_chances(Actor(game, vex.id), Actor(game, grub.id))[0] == pytest.approx(float(chance))


def test_the_odds_of_a_power_count_the_shadow_in_the_warp(game):
    witch, grub = duel(game, {"role": "psyker"}, {"skills": ["shadow_in_the_warp"]})
    firebolt = game.catalogue.skills["firebolt"]
    found = tactics.power_takedown(Actor(game, witch.id), firebolt, Actor(game, grub.id), Situation(4))
    assert found == pytest.approx((17 / 54 + 1 / 216) * 2 / 3 * 5 / 6)


def test_hatred_rerolls_only_the_first_round_of_a_combat_begun_by_following_up(game):
    grub = foe(game)
    face_off(game, vex := fighter(game, injuries=(Injury("bitter_enemy", foe=grub.id),)), grub)
    pair = Actor(game, vex.id), Actor(game, grub.id)
    fighting.lock(*pair)
    with loaded(game, 2):
        fighting.fight(*pair)
        fighting.fight(*pair)
    assert len(rolls(game, "Attack re-roll")) == 1


# Ammunition


def ammo_rolls(game, mine, key, times, rest=1):
    vex, _ = duel(game, mine)
    gun = gun_of(game, vex, key)
    with loaded(game, rest):
        for _ in range(times):
            ammo.check(Actor(game, vex.id), gun)
    return [each.how == "held" for each in told(game, events.Jammed)]


@pytest.mark.parametrize(
    ("role", "kit"),
    [
        ("heavy", ["grenade_launcher", "frag"]),
        ("heavy", ["missile_launcher", "frag_missiles"]),
        ("heavy", ["frag"]),
        ("enforcer", ["grenade_launcher", "frag"]),
        ("enforcer", ["frag"]),
    ],
)
def test_a_heavy_and_an_enforcer_are_spared_even_a_roll_that_always_fails_once(game, role, kit):
    assert ammo_rolls(game, {"role": role, "kit": kit}, f"{kit[0]}:0", 2) == [True, False]


@pytest.mark.parametrize("helper", [{"skills": ["weaponsmith"]}, {"kit": ["auto_repairer"]}])
def test_a_weaponsmith_or_a_repairer_keeps_a_launcher_going_on_a_four(game, helper):
    mine = helper | {"role": "leader", "kit": ["grenade_launcher", "frag", *helper.get("kit", ())]}
    assert ammo_rolls(game, mine, "grenade_launcher:0", 1, rest=4) == [True]


def test_nothing_but_one_in_a_million_gives_a_hand_flamer_a_second_shot(game):
    mine = {"role": "heavy", "kit": ["hand_flamer"], "skills": ["weaponsmith"]}
    assert ammo_rolls(game, mine, "hand_flamer:0", 1, rest=6) == [False]


def test_a_reload_spares_a_lasguns_first_roll(game):
    assert ammo_rolls(game, {"kit": ["lasgun", "weapon_reload"]}, "lasgun:0", 2) == [True, False]


def test_an_armourer_helps_the_gang_from_home(game):
    fighter(game, "Smith", skills=["armourer"])
    assert ammo_rolls(game, {"kit": ["autogun"]}, "autogun:0", 1, rest=3) == [True]


def test_a_launcher_cannot_fire_grenades_that_are_used_up(game):
    vex, grub = duel(game, {"role": "heavy", "kit": ["grenade_launcher", "frag", "krak"]})
    put(game, vex, jammed=("frag",))
    with pytest.raises(Refusal, match="can't be used again"):
        do(game, Fire(vex.id, grub.id, gun="grenade_launcher:0"))
    assert gun_of(game, vex, None).mode.name == "krak"


def test_a_gunfighter_with_one_of_a_pair_empty_fires_once(game):
    vex, grub = duel(game, {"kit": ["stub_gun"] * 2, "skills": ["gunfighter"]})
    put(game, vex, jammed=("stub_gun",))
    do(game, Fire(vex.id, grub.id), 1)
    assert len(rolls(game, "Hit")) == 1


# Shooting


@pytest.mark.parametrize("metres", [1, 5])
def test_a_thrown_grenade_strays_up_to_five_metres_however_short_the_throw(game, metres):
    vex, grub = duel(game, {"kit": ["frag"], "bs": 1})
    do(game, Fire(vex.id, grub.id, range=2), Hit=5, Direction=3, Scatter=metres)
    assert (told(game, events.Scattered)[0].metres, rolls(game, "Scatter")[0].sides) == (metres, 5)


# Strength 3 wounds on a 4+, and then five faces of the injury die are Down or Out.
FELLS = Fraction(1, 2) * Fraction(5, 6)


@pytest.mark.parametrize(
    ("mine", "chance"),
    [
        # A miss lands 1 m off, inside the blast, one time in five, and at its edge one time in five.
        ({"kit": ["frag"], "bs": 1}, (Fraction(1, 6) + Fraction(5, 6) * Fraction(3, 10)) * FELLS),
        ({"kit": ["stub_gun"] * 2, "skills": ["gunfighter"]}, 1 - (1 - FELLS / 2) ** 2),
    ],
)
def test_the_odds_that_a_player_is_shown_count_scatter_and_a_second_pistol(game, mine, chance):
    vex, grub = duel(game, mine)
    found = aiming.takedown(Actor(game, vex.id), gun_of(game, vex, None), Actor(game, grub.id), Situation(2))
    assert found == pytest.approx(float(chance))


@pytest.mark.parametrize(
    ("mine", "key", "theirs", "dice"),
    [
        (["flamer"], "flamer:0", ["blindsnake_pouch"], {"Blindsnake": 4, "Ammo": 6}),
        (["shotgun", "red_dot_sight"], "shotgun:1", [], {"Hit": 5, "Spots_the_dot": 6}),
    ],
)
def test_a_target_ducks_a_blast_or_a_flame_as_she_would_a_bullet(game, mine, key, theirs, dice):
    vex, grub = duel(game, {"role": "leader", "kit": mine}, {"kit": theirs})
    with loaded(game, **dice):
        gun = gun_of(game, vex, key)
        firing.fire(Actor(game, vex.id), gun, Actor(game, grub.id), Situation(overwatch=True))
    assert body(game, grub) == Body()


def test_bulging_biceps_is_for_heavy_weapons_and_not_a_grenade_launcher(game):
    mine = {"role": "heavy", "kit": ["grenade_launcher", "frag"], "skills": ["bulging_biceps"]}
    vex, _ = duel(game, mine)
    put(game, vex, gait="walk")
    with pytest.raises(Refusal, match="moved this turn"):
        gun_of(game, vex, "grenade_launcher:0")


def test_a_bionic_arm_throws_as_one_strength_more(game):
    vex, _ = duel(game, {"kit": ["frag", "bionic_arm"]})
    assert weapons.ranges(Actor(game, vex.id), gun_of(game, vex, None)) == (6, 6)


def test_nobody_evades_while_webbed(game):
    vex, grub = duel(game, {"kit": ["stub_gun"]}, {"skills": ["evade"], "body": Body(marks=("webbed",))})
    do(game, Fire(vex.id, grub.id), 1)
    assert need(game, "Hit") == "4+"


# Conditions


def test_no_condition_takes_a_characteristic_below_one(game):
    mine = {"kit": ["lobo_chip"], "move": 1, "leadership": 1, "body": Body(marks=("toxic_fog", "slime"))}
    stats = Actor(game, duel(game, mine)[0].id).stats
    assert (stats.initiative, stats.move, stats.leadership) == (1, 1, 1)


def test_frenzy_ends_a_panic(game):
    _, grub = duel(game, {}, {"body": Body(marks=("broken",))})
    harm.mark(Actor(game, grub.id), "frenzied")
    assert body(game, grub).marks == ("frenzied",)


def test_a_respirator_rerolls_the_test_to_stop_choking(game):
    vex, grub = fighter(game), foe(game, kit=["respirator"], body=Body(marks=("choking",)))
    battle(game, vex, grub, foe(game, "Skiv"))
    do(game, Wait(vex.id), Toughness=(6, 1))
    assert body(game, grub).marks == ()


def test_a_skull_chip_rerolls_the_escape_from_a_vortex(game):
    witch, _ = duel(game, {"role": "psyker", "kit": ["skull_chip"]})
    with loaded(game, Vortex=(6, 1)):
        perils.InVortex(combatant(game, witch).battle, witch.id, (), ()).catch(game, [], [])
    assert combatant(game, witch).gone is None


def test_a_shotguns_knock_back_takes_initiative_no_lower_than_one(game):
    vex, grub = duel(game, {"kit": ["shotgun"]}, {"initiative": 1})
    put(game, grub, stance=Stance(brink="ledge"))
    do(game, Fire(vex.id, grub.id), Hit=5, Wound=1, Footing=1)
    assert told(game, events.Fell) == []
