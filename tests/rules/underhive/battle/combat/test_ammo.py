"""Ammo rolls, and the gear and skills that help with them."""

import pytest

from rules.underhive.battle.combat import aiming, ammo
from rules.underhive.battle.state import events
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import in_freeform
from tests.rules.underhive.battle.maps import need
from tests.rules.underhive.builders import body, fighter, foe, rolling, told


def roll_ammo(game, vex, *faces, gun=None, **facts):
    """Return what came of one ammo roll."""
    vex, _ = in_freeform(game, vex, foe(game), **facts)
    with rolling(game, *faces):
        ammo.check(vex, aiming.choose_gun(vex, gun))
    return told(game, events.Jammed)[0].how


@pytest.mark.parametrize(
    ("kit", "skills", "bonus", "need"),
    [
        ([], [], 0, 6),
        (["weapon_reload"], [], 0, 5),
        ([], ["armourer"], 0, 5),
        ([], [], 1, 5),
        (["weapon_reload"], ["armourer"], 1, 3),
    ],
)
@pytest.mark.parametrize(("short", "how"), [(0, "held"), (1, "jammed")])
def test_a_reload_an_armourer_and_a_warning_each_add_one(game, kit, skills, bonus, need, short, how):
    vex = fighter(game, kit=["boltgun", *kit], skills=skills)
    assert roll_ammo(game, vex, need - short, ammo_bonus={vex.gang: bonus}) == how


@pytest.mark.parametrize(("gun", "faces"), [("lasgun", ()), ("autogun", (3,))])
def test_a_reload_spares_the_first_roll_only_of_a_gun_that_needs_a_two(game, gun, faces):
    assert roll_ammo(game, fighter(game, kit=[gun, "weapon_reload"]), *faces) == "held"


@pytest.mark.parametrize(
    ("gun", "faces", "how"),
    [("boltgun", (), "held"), ("hand_flamer", (4,), "held"), ("hand_flamer", (3,), "spent")],
)
def test_one_in_a_million_always_passes_or_on_a_four_if_the_gun_always_fails(game, gun, faces, how):
    assert roll_ammo(game, fighter(game, kit=[gun, "one_in_a_million"]), *faces) == how


@pytest.mark.parametrize(
    ("gun", "faces", "how"), [("boltgun:0", (1,), "jammed"), ("bolt_pistol:0", (), "held")]
)
def test_gear_that_was_bought_for_one_gun_serves_that_gun_alone(game, gun, faces, how):
    made_for = {"weapon_reload": "boltgun", "one_in_a_million": "bolt_pistol"}
    vex = fighter(game, kit=["boltgun", "bolt_pistol", *made_for], made_for=made_for)
    assert roll_ammo(game, vex, *faces, gun=gun) == how


@pytest.mark.parametrize(
    "facts", [{"kit": ["boltgun"], "skills": ["weaponsmith"]}, {"kit": ["boltgun", "auto_repairer"]}]
)
@pytest.mark.parametrize(("face", "how"), [(3, "jammed"), (4, "held")])
def test_a_weaponsmith_or_a_repairer_undoes_a_failure_on_a_four(game, facts, face, how):
    assert roll_ammo(game, fighter(game, **facts), 1, face) == how


def test_dum_dums_blow_up_for_a_strength_three_hit_that_does_not_pin(game):
    vex = fighter(game, kit=["stub_gun", "dum_dums"])
    assert roll_ammo(game, vex, 3, 1, gun="stub_gun:1") == "exploded"
    assert (need(game, "Wound"), body(game, vex)) == ("4+", Body())
