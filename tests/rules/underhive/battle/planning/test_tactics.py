"""What attacks are worth. A lasgun hits 2 in 3 at short range, half wound, and 5 in 6 of those fell."""

import pytest

from rules.underhive.battle.combat import weapons
from rules.underhive.battle.planning import tactics
from rules.underhive.battle.state.records import Situation
from rules.underhive.records import Body
from tests.rules.underhive.battle.planning.scenes import DOWN, PINNED, alone, engage
from tests.rules.underhive.builders import fighter, foe

# Leadership 7 passes on 21 throws of 36.
PASSES = 21 / 36


def duel(game, own=(), square="F4", **facts):
    where = {fighter(game, "Vex", "leader", bs=3, kit=own): "F1", foe(game, **facts): square}
    return alone(game, where)


@pytest.mark.parametrize(
    ("facts", "worth"),
    [
        ({}, 1),
        ({"role": "leader"}, 1.9),
        ({"kit": ["heavy_stubber"]}, 2.2),
        ({"role": "leader", "kit": ["flamer"]}, 2.2),
        ({"body": PINNED}, 0.8),
        ({"role": "leader", "body": PINNED}, 1.9 * 0.8),
        ({"role": "leader", "body": DOWN}, 0.1),
    ],
)
def test_what_a_fighter_is_worth(game, facts, worth):
    assert tactics.fighter_worth(duel(game, **facts)[1]) == pytest.approx(worth)


def test_a_big_gun_that_has_jammed_counts_for_nothing(game):
    _, grub = duel(game, kit=["heavy_stubber"])
    grub.change(jammed=("heavy_stubber",))
    assert tactics.fighter_worth(grub) == 1


@pytest.mark.parametrize(
    ("kit", "facts", "worth"),
    [
        (["lasgun"], {}, 5 / 18 + 0.15 * 2 / 3),
        (["lasgun"], {"role": "leader"}, (5 / 18 + 0.15 * 2 / 3) * 1.9),
        (["lasgun"], {"body": PINNED}, 5 / 18 * 0.8),
        (["flamer"], {"body": PINNED}, 2 / 3 * 5 / 6 * 0.8),
        (["flamer"], {"toughness": 8}, 0.15),
        (["krak"], {}, (1 / 3 * 5 / 6 * 5 / 6 + 0.15 / 3) * 0.85),
        (["web_pistol"], {"role": "leader"}, 0.25 * 2 / 2 * 1.9),
        (["web_pistol"], {"body": PINNED}, 0),
        (["choke"], {}, 0.15 * 2 / 2),
        (["photon_flash"], {}, 0.15 / 2),
        (["photon_flash"], {"body": Body(marks=("blinded",))}, 0),
        (["smoke"], {}, 0),
    ],
)
def test_what_a_shot_is_worth(game, kit, facts, worth):
    vex, grub = duel(game, kit, **facts)
    assert tactics.shot_worth(vex, weapons.ready(vex)[0], grub, Situation(3)) == pytest.approx(worth)


def test_a_foe_in_a_combat_cannot_be_pinned(game):
    vex, grub = duel(game, ["lasgun"])
    grub.change(foes=(vex.id,))
    assert tactics.shot_worth(vex, weapons.ready(vex)[0], grub, Situation(3)) == pytest.approx(5 / 18)


def test_she_is_sparing_with_a_shot_that_may_be_her_last(game):
    modes = {"plasma_gun": (1, 0.85), "stub_gun": (1, 0.85), "boltgun": (1,), "frag": (0.85,)}
    assert {key: tuple(map(tactics.thrift, game.catalogue.items[key].modes)) for key in modes} == modes


def psyker(game, power, square="F7", friend="A1", signs=(), **facts):
    witch = fighter(game, "Witch", skills=[power])
    return alone(game, {witch: "F1", foe(game, **facts): square, fighter(game, "Nix"): friend}, signs)


def uses(witch, grub):
    return {witch.game.named(step.target): worth for worth, step in tactics.powers(witch, [grub])}


@pytest.mark.parametrize(
    ("power", "facts", "target", "worth"),
    [
        ("firebolt", {}, "Grub", 2 / 3 * 5 / 6 + 0.15),
        ("firebolt", {"role": "leader"}, "Grub", (2 / 3 * 5 / 6 + 0.15) * 1.9),
        ("firebolt", {"square": "F19"}, "Grub", 2 / 3 * 5 / 6 + 0.15),
        ("dread", {"role": "leader"}, "Grub", 0.15 * 1.9),
        ("fog_the_mind", {}, "Grub", 0.25),
        ("hold_fast", {}, "Grub", 0.15 * 2),
        ("blur", {}, "Witch", 0.2),
    ],
)
def test_a_power_is_worth_its_effect_if_it_works_less_the_risk_of_perils(game, power, facts, target, worth):
    witch, grub, _ = psyker(game, power, **facts)
    assert uses(witch, grub) == pytest.approx({target: worth * PASSES - 0.03})


@pytest.mark.parametrize(
    ("power", "facts"),
    [
        ("firebolt", {"square": "F20"}),
        ("firebolt", {"signs": {"A4:K4": "#"}}),
        ("fireball", {"friend": "G7"}),
        ("jinx", {}),
        ("red_mist", {}),
        ("mend", {"friend": "G1"}),
    ],
)
def test_a_power_that_cannot_reach_or_would_do_no_good_is_left_out(game, power, facts):
    witch, grub, _ = psyker(game, power, **facts)
    assert uses(witch, grub) == {}


def test_she_heals_a_fallen_friend_and_not_a_foe(game):
    witch, grub, nix = psyker(game, "mend", "E1", "G1", body=DOWN)
    nix.change(body=DOWN)
    assert uses(witch, grub) == pytest.approx({"Nix": 0.8 * PASSES - 0.03})


def test_she_does_not_take_a_boon_twice(game):
    witch, grub, _ = psyker(game, "blur")
    witch.change(body=Body(marks=("blurred",)))
    assert uses(witch, grub) == {}


@pytest.mark.parametrize(("hidden", "passes"), [(False, 69 / 216), (True, PASSES)])
def test_the_odds_of_a_power_show_the_shadow_only_of_one_who_can_be_seen(game, hidden, passes):
    """The two highest of three dice come to 7 or less on 69 throws."""
    witch, grub, _ = psyker(game, "firebolt", skills=["shadow_in_the_warp"])
    grub.change(hidden=hidden)
    skills = game.catalogue.skills
    assert tactics.power_takedown(witch, skills["firebolt"], grub, Situation(6)) == pytest.approx(
        passes * 5 / 9
    )
    assert tactics.power_takedown(witch, skills["dread"], grub, Situation(6)) == 0


def test_equals_who_are_fighting_already_have_equal_chances(game):
    vex, grub = alone(game, {fighter(game): "F1", foe(game): "F2"})
    charging, _ = tactics.melee_chances(vex, grub)
    engage(game, vex, grub)
    wins, loses = tactics.melee_chances(vex, grub)
    assert charging > wins == pytest.approx(loses)


@pytest.mark.parametrize(("most", "hits"), [(1, 1), (3, 3)])
def test_a_charge_on_a_helpless_foe_lands_as_many_hits_as_are_counted(game, most, hits):
    """She wins by at least 4, and each hit fells 5 times in 12."""
    where = {fighter(game): "F1", foe(game, "Boss", "leader", body=Body(marks=("webbed",))): "F2"}
    vex, boss = alone(game, where)
    assert tactics.melee_chances(vex, boss, most) == pytest.approx((1 - (7 / 12) ** hits, 0))
    assert tactics.melee_chances(boss, vex, most)[0] == 0
    assert tactics.charge_worth(vex, boss) == pytest.approx((1 - (7 / 12) ** 3) * 1.9 * 0.8)


def test_an_aura_is_no_defence_against_a_power(game):
    witch, grub, _ = psyker(game, "firebolt", role="daemonette", wounds=1)
    firebolt = game.catalogue.skills["firebolt"]
    assert tactics.power_takedown(witch, firebolt, grub, Situation(6)) == pytest.approx(PASSES * 5 / 9)
