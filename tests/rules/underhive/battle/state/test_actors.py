"""A fighter as she is at one moment of a battle."""

from dataclasses import replace

import pytest

from rules.underhive.battle.state.actors import enemies
from rules.underhive.records import Body, Injury
from rules.underhive.wounds import Guard
from tests.rules.underhive.battle.actors import DOWN, OUT, in_freeform, marked, on_map
from tests.rules.underhive.builders import change, fighter, foe

ONE_HAND = (Injury("hand_injury", "left", fingers=4),)
BARE = Guard(toughness=3, wounds=1, cover=7, dodge=7, ward=7, armour=7)


def actor(game, **facts):
    return in_freeform(game, fighter(game, "Nix"), foe(game, **facts))[1]


@pytest.mark.parametrize(
    ("facts", "skills"),
    [
        ({"body": Body(flesh_wounds=1)}, (2, 2)),
        ({"body": Body(flesh_wounds=3)}, (1, 1)),
        ({"body": marked("blinded")}, (1, 1)),
        ({"body": marked("blinded"), "role": "genestealer"}, (1, 0)),
    ],
)
def test_flesh_wounds_and_blindness_take_ws_and_bs_down_to_one(game, facts, skills):
    grub = actor(game, **facts)
    assert (grub.stats.ws, grub.stats.bs) == skills


def test_a_handle_follows_changes_to_her_sheet_and_to_her_body(game):
    grub = actor(game)
    assert grub.profile is grub.profile
    change(game, grub.fighter, rulings={"ws": 2})
    assert grub.stats.ws == 5
    grub.change(body=Body(flesh_wounds=1, wounds_lost=2))
    assert (grub.stats.ws, grub.wounds_left) == (4, 0)


@pytest.mark.parametrize(
    ("kit", "facts", "held"),
    [
        (["knife", "club", "sword", "axe"], {}, ["club", "sword"]),
        (["claw", "club"], {}, ["club", "claw"]),
        (["club", "sword"], {"injuries": ONE_HAND}, ["club"]),
        (["club", "sword", "lasgun"], {}, ["club"]),
        (["massive_weapon", "club"], {}, ["massive_weapon"]),
        (["massive_weapon", "club"], {"injuries": ONE_HAND}, ["club"]),
        (["web_pistol"], {}, ["knife", "web_pistol"]),
        (["hand_flamer"], {}, ["knife"]),
        (["laspistol"], {}, ["laspistol", "knife"]),
        (["power_axe"], {}, ["power_axe"]),
    ],
)
def test_she_holds_her_first_two_weapons_that_her_hands_allow(game, kit, facts, held):
    assert [each.key for each in actor(game, kit=kit, **facts).held] == held


@pytest.mark.parametrize("kit", [(), ("web_pistol",)])
def test_with_nothing_that_can_wound_she_still_has_a_knife(game, kit):
    grub = actor(game)
    change(game, grub.fighter, kit=kit)
    assert [each.key for each in grub.held] == ["knife"]


@pytest.mark.parametrize(("skills", "metres"), [([], 8), (["sprint"], 12)])
def test_she_runs_twice_her_movement_or_with_sprint_three_times(game, skills, metres):
    assert actor(game, skills=skills).reach == metres


@pytest.mark.parametrize(
    ("facts", "attack", "saves"),
    [
        ({}, {}, {}),
        ({}, {"cover": "partial"}, {"cover": 5}),
        ({}, {"cover": "heavy"}, {"cover": 4}),
        ({"kit": ["flak"]}, {}, {"armour": 6}),
        ({"kit": ["flak"]}, {"cover": "heavy", "area": True}, {"armour": 5}),
        ({"kit": ["mesh"], "skills": ["chitin_plates"]}, {}, {"armour": 4}),
        ({"kit": ["carapace"], "skills": ["chitin_plates"], "body": marked("force_dome")}, {}, {"armour": 2}),
        ({"skills": ["dodge"]}, {}, {"dodge": 6}),
        ({"skills": ["dodge"], "body": marked("webbed")}, {}, {}),
        ({"skills": ["dodge"], "body": DOWN}, {}, {"wounds": 0}),
        ({"body": marked("cinder_cloak")}, {"psychic": True}, {"ward": 5}),
        ({"role": "daemonette"}, {}, {"ward": 5, "wounds": 2}),
        ({"role": "daemonette"}, {"psychic": True}, {"wounds": 2}),
        ({"kit": ["bio_booster", "weapon_reload"]}, {}, {"first_grit": 2, "first_frailty": 1}),
    ],
)
def test_her_saves_come_from_cover_armour_skills_and_wards(game, facts, attack, saves):
    assert actor(game, **facts).guard(**attack) == replace(BARE, **saves)


def test_gear_for_her_first_injury_roll_does_nothing_after_it(game):
    grub = actor(game, kit=["bio_booster", "weapon_reload"])
    assert [grub.once("injury"), grub.once("injury"), grub.guard()] == [True, False, BARE]


def test_outside_a_battle_everyone_else_is_an_enemy(game):
    vex, nix = in_freeform(game, fighter(game), fighter(game, "Nix"))
    assert not vex.is_enemy(nix)
    change(game, vex.battle, lone_attack=True)
    assert (vex.is_enemy(nix), vex.is_enemy(vex)) == (True, False)


def test_known_foes_come_standing_first_and_then_nearest_first(game):
    rivals = {foe(game, "Far"): "A9", foe(game, "Near"): "A5", foe(game, "Down", body=DOWN): "A2"}
    vex, far, near, down, hidden, _ = on_map(
        game, {fighter(game): "A1", **rivals, foe(game): "A3", foe(game, "Out", body=OUT): "B1"}
    )
    hidden.change(hidden=True)
    assert [enemies(vex, within=8), enemies(vex, within=7.9), enemies(vex, 1)] == [
        [near, far, down],
        [near, down],
        [near],
    ]
