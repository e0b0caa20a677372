"""Which guns a fighter can fire, how far, and how well."""

from dataclasses import replace

import pytest

from rules.underhive.battle.combat import weapons
from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.state.records import Situation
from rules.underhive.battle.turn.fighter_actions import Fire
from rules.underhive.records import Body, Injury
from tests.rules.underhive.battle.actors import DOWN, in_freeform, marked
from tests.rules.underhive.builders import change, fighter, foe, play, rolling

LOST_HAND = Injury("hand_injury", "left", fingers=4)
NO_HANDS = LOST_HAND, Injury("hand_injury", "right", fingers=4)


def armed(game, *kit, gait="still", target=None, **facts):
    """Return a Heavy, who can use anything, her first-listed gun, and a foe."""
    vex, grub = in_freeform(game, fighter(game, role="heavy", kit=kit, **facts), target or foe(game))
    vex.change(gait=gait)
    return vex, Gun(game.catalogue.items[kit[0]], 0), grub


def test_guns_come_first_listed_first_then_large_ones_then_pistols_then_grenades(game):
    vex = fighter(game, kit=["stub_gun", "frag", "autopistol", "sword", "boltgun", "lascannon", "dum_dums"])
    assert [each.name.lower() for each in weapons.guns(vex, game.catalogue)] == [
        "stub gun",
        "stub gun (dum-dum)",
        "boltgun",
        "autopistol",
        game.catalogue.items["frag"].name.lower(),
    ]


@pytest.mark.parametrize(
    ("kit", "gait", "facts", "why"),
    [
        (["lasgun"], "walk", {}, None),
        (["lasgun"], "run", {}, "ran this turn"),
        (["lasgun"], "run", {"skills": ["hip_shooting"]}, None),
        (["lascannon"], "run", {"skills": ["hip_shooting"]}, "ran this turn"),
        (["grenade_launcher", "frag"], "run", {"skills": ["hip_shooting"]}, "ran this turn"),
        (["lascannon"], "walk", {}, "moved this turn"),
        (["lascannon"], "walk", {"skills": ["bulging_biceps"]}, None),
        (["lasgun"], "still", {"injuries": (LOST_HAND,)}, "too few good hands"),
        (["laspistol"], "still", {"injuries": (LOST_HAND,)}, None),
        (["laspistol"], "still", {"injuries": NO_HANDS}, "too few good hands"),
    ],
)
def test_how_she_moved_and_her_hands_decide_what_she_can_fire(game, kit, gait, facts, why):
    vex, gun, _ = armed(game, *kit, gait=gait, **facts)
    found = weapons.cannot_fire(vex, gun)
    assert why in found if why else found is None


@pytest.mark.parametrize(("armour", "fires"), [("mesh", False), ("sealed_armour", True)])
def test_only_sealed_armour_fires_from_the_river(game, armour, fires):
    vex, gun, _ = armed(game, "lasgun", armour)
    vex.change(swum=0.0)
    assert weapons.ready(vex) == [gun] * fires


@pytest.mark.parametrize(("round", "fires"), [(1, False), (2, False), (3, True)])
def test_a_gun_fired_on_maximum_in_round_one_is_ready_in_round_three(game, round, fires):
    vex, gun, grub = armed(game, "plasma_pistol")
    play(game, Fire(vex.id, grub.id, gun="plasma_pistol:1"), 1)
    change(game, vex.battle, round=round)
    assert (gun in weapons.ready(vex)) == fires


def test_a_refusal_names_the_shell_that_has_run_out_or_else_the_gun(game):
    vex, gun, _ = armed(game, "shotgun", "bolt_shells")
    vex.change(jammed=("bolt_shells", "shotgun"))
    assert "Vex's shotgun (bolt) can't" in weapons.cannot_fire(vex, replace(gun, setting=4))
    assert "Vex's shotgun can't" in weapons.cannot_fire(vex, replace(gun, setting=1))


@pytest.mark.parametrize(
    ("kit", "gait", "facts", "ranges"),
    [
        (["lasgun"], "still", {}, (12, 24)),
        (["shotgun", "telescopic_sight"], "still", {}, (8, 18)),
        (["shotgun", "telescopic_sight"], "walk", {}, (4, 18)),
        (["laspistol", "telescopic_sight"], "still", {}, (8, 16)),
        (["lasgun"], "still", {"skills": ["marksman"]}, (12, 36)),
        (["laspistol"], "still", {"skills": ["marksman"]}, (8, 16)),
        (["frag"], "still", {"strength": 4}, (6, 6)),
        (
            ["frag"],
            "still",
            {"strength": 4, "injuries": (Injury("arm_wound", "right"), Injury("arm_wound", "left"))},
            (4, 4),
        ),
        (["frag"], "still", {"strength": 4, "injuries": (Injury("arm_wound", "left"),)}, (6, 6)),
        (["frag"], "still", {"injuries": NO_HANDS}, (4, 4)),
    ],
)
def test_sights_skills_and_her_throwing_arm_change_the_ranges(game, kit, gait, facts, ranges):
    vex, gun, _ = armed(game, *kit, gait=gait, **facts)
    assert weapons.ranges(vex, gun) == ranges


@pytest.mark.parametrize(
    ("kit", "gait", "situation", "bs", "why"),
    [
        (["laspistol"], "still", Situation(), 5, "short range +2"),
        (["laspistol"], "still", Situation(8), 5, "short range +2"),
        (["laspistol"], "still", Situation(8.5), 2, "long range -1"),
        (["stub_gun"], "run", Situation(), 2, "moving -1"),
        (["lascannon"], "walk", Situation(), 2, "moving -1"),
        (["lascannon"], "brace", Situation(), 3, ""),
        (["stub_gun"], "walk", Situation(smoke=True), 2, "smoke -1"),
        (["stub_gun"], "still", Situation(overwatch=True), 2, "overwatch -1"),
        (["stub_gun", "red_dot_sight"], "walk", Situation(), 4, "sights +1"),
        (["stub_gun", "red_dot_sight"], "run", Situation(), 2, "moving -1"),
        (["frag", "red_dot_sight", "mono_sight"], "still", Situation(), 3, ""),
        (["shotgun", "mono_sight"], "still", Situation(), 4, "sights +1"),
        (["shotgun", "mono_sight"], "walk", Situation(), 3, ""),
        (["stub_gun", "mono_sight"], "still", Situation(), 3, ""),
        (["shotgun", "infra_red_sight"], "still", Situation(cover="partial"), 4, "sights +1"),
        (["shotgun", "infra_red_sight"], "walk", Situation(cover="partial"), 3, ""),
        (["shotgun", "infra_red_sight"], "still", Situation(), 3, ""),
    ],
)
def test_each_modifier_changes_ballistic_skill_and_is_named(game, kit, gait, situation, bs, why):
    vex, gun, _ = armed(game, *kit, gait=gait)
    assert weapons.to_hit(vex, gun, None, situation, burst=False) == (bs, f"BS 3, {why}".strip(", "))


def test_an_infra_red_sight_is_no_help_in_a_burst(game):
    vex, gun, grub = armed(game, "heavy_stubber", "infra_red_sight")
    assert weapons.to_hit(vex, gun, grub, Situation(cover="heavy"), burst=True) == (3, "BS 3")


@pytest.mark.parametrize(
    ("situation", "state", "bs"),
    [
        (Situation(20), Body(), 1),
        (Situation(21), Body(), 2),
        (Situation(cover="partial"), Body(), 3),
        (Situation(), DOWN, 3),
    ],
)
def test_evade_is_minus_two_at_short_range_and_one_at_long_on_her_feet_in_the_open(
    game, situation, state, bs
):
    vex, gun, grub = armed(game, "lascannon", target=foe(game, skills=["evade"], body=state))
    assert weapons.to_hit(vex, gun, grub, situation, burst=False)[0] == bs


def test_foresight_adds_one_and_blur_takes_one_off(game):
    vex, gun, grub = armed(
        game, "stub_gun", body=marked("foresight"), target=foe(game, body=marked("blurred"))
    )
    name = game.catalogue.marks["foresight"].name
    assert weapons.to_hit(vex, gun, grub, Situation(), burst=False) == (3, f"BS 3, {name} +1, blurred -1")


@pytest.mark.parametrize(
    ("gun", "gait", "overwatch", "ducks"),
    [
        ("lasgun", "walk", False, [(6, "Spots the dot")]),
        ("lasgun", "still", True, [(6, "Spots the dot"), (4, "Blindsnake")]),
        ("lasgun", "run", False, []),
        ("frag", "still", False, []),
        ("flamer", "still", True, [(4, "Blindsnake")]),
    ],
)
def test_a_red_dot_is_ducked_on_a_six_and_a_blindsnake_warns_of_overwatch_on_a_four(
    game, gun, gait, overwatch, ducks
):
    vex, gun, grub = armed(game, gun, "red_dot_sight", gait=gait, target=foe(game, kit=["blindsnake_pouch"]))
    assert weapons.ducks(vex, gun, grub, Situation(overwatch=overwatch)) == ducks


@pytest.mark.parametrize(
    ("gun", "skills", "gait", "shots"),
    [
        ("lasgun", [], "still", 1),
        ("lasgun", ["fast_shot"], "walk", 3),
        ("laspistol", ["rapid_fire"], "still", 2),
        ("laspistol", ["rapid_fire"], "walk", 1),
        ("meltagun", ["fast_shot", "rapid_fire"], "still", 1),
        ("hand_flamer", ["fast_shot", "rapid_fire"], "still", 1),
    ],
)
def test_fast_shot_and_rapid_fire_are_for_pistols_and_basic_weapons(game, gun, skills, gait, shots):
    vex, gun, _ = armed(game, gun, gait=gait, skills=skills, attacks=3)
    assert weapons.shots(vex, gun, burst=False) == shots


def test_sustained_fire_two_is_two_d3_shots(game):
    vex, gun, _ = armed(game, "heavy_stubber")
    with rolling(game, 3, 2):
        assert (weapons.shots(vex, gun, burst=True), game.dice.rolls[0].sides) == (5, 3)
