"""The arithmetic of HeroHammer, with no sheets in play."""

from fractions import Fraction

import pytest

from rules.dice import ScriptedDice
from rules.errors import Refusal
from rules.herohammer import characteristics, crafting, damage, effects, locations, phases, reloading, rolls
from rules.herohammer.crafting import BrewPlan, GunPlan, Workshop
from rules.herohammer.damage import Damage, Defence, Harm
from rules.herohammer.heroes import Hero
from rules.herohammer.locations import AIMS
from rules.herohammer.weapons import ARMOURY


def kind(text):
    return effects.read(text).damage


@pytest.mark.parametrize(
    ("ocv", "dcv", "hit"),
    [(3, 3, Fraction(5, 8)), (3, 4, Fraction(1, 2)), (0, 20, Fraction(1, 216)), (20, 0, Fraction(215, 216))],
)
def test_an_attack_needs_eleven_plus_ocv_minus_dcv(ocv, dcv, hit):
    assert rolls.odds_of(ocv, dcv) == {"hit": hit, "miss": 1 - hit}


@pytest.mark.parametrize(
    ("bought", "cost"),
    [
        ("STR 20 CON 11 INT 11 EGO 11 PRE 11 BODY 11 PD 3 ED 3 REC 5", 18),
        ("DEX 13", 6),
        ("OCV 4, DCV 4, SAN 11", 15),
        ("omcv: 4; dmcv=4", 6),
        ("SPD 4", 20),
        ("END 50 STUN 50", 21),
        ("END 21", 1),
        ("Running 20m, Leaping 10m, Swimming 10m", 14),
        ("STR 8, STUN 19", -2),
    ],
)
def test_what_characteristics_cost(bought, cost):
    assert characteristics.cost(characteristics.read(bought)) == cost


def test_the_maxima():
    maxima = [row.maximum for row in characteristics.CHARACTERISTICS.values()]
    assert maxima == [*[20] * 7, 8, 8, 8, 8, 4, 8, 8, 10, 50, 50, 20, 20, 10, 10]


def test_killing_dice_add_up_to_body_and_a_d3_multiplies_it():
    assert damage.roll(ScriptedDice(2, 3, 4, 2, 3), kind("3½d6 killing")) == Harm(stun=33, body=11)


def test_normal_dice_add_up_to_stun_and_count_body():
    assert damage.roll(ScriptedDice(1, 5, 6), kind("3d6")) == Harm(stun=12, body=3)


@pytest.mark.parametrize(
    ("attack", "rolled", "aim", "taken"),
    [
        ("3d6", Harm(20, 6), None, Harm(15, 1)),
        ("3d6 AP", Harm(20, 6), None, Harm(17, 3)),
        ("2d6 killing", Harm(21, 7), None, Harm(13, 4)),
        ("2d6 killing AP", Harm(21, 7), None, Harm(17, 5)),
        ("2d6 killing", Harm(7, 7), None, Harm(4, 4)),
        ("4d6 NND", Harm(14, 0), None, Harm(14, 0)),
        ("2d6 killing", Harm(35, 7), "Head", Harm(27, 8)),
        ("2d6 killing", Harm(12, 6), "Legs", Harm(4, 1)),
        ("3d6", Harm(20, 6), "Stomach", Harm(22, 1)),
    ],
)
def test_damage_against_pd_5_and_rpd_3(attack, rolled, aim, taken):
    assert damage.after_defences(rolled, kind(attack), Defence(5, 3), AIMS.get(aim)) == taken


def test_the_knocked_out_take_twice_the_stun():
    assert damage.after_defences(Harm(10, 3), Damage(3), Defence(2), out=True) == Harm(18, 1)


def test_a_loose_aim_rolls_on_the_location_table():
    assert locations.locate(ScriptedDice(2), AIMS["Head Shot"]).name == "Head"
    assert locations.locate(ScriptedDice(6, 6), AIMS["Low Shot"]).name == "Feet"
    assert locations.locate(ScriptedDice(4, 4, 5), AIMS["Anywhere"]).name == "Vitals"


@pytest.mark.parametrize(
    ("metres", "rmod", "modifier"),
    [(8, -4, 0), (9, 0, -2), (16, -3, -5), (33, 1, -5), (10, 4, 0), (400, 0, -12)],
)
def test_range(metres, rmod, modifier):
    assert rolls.range_modifier(metres, rmod) == modifier


def test_the_speed_chart():
    assert [phases.segments(speed) for speed in range(1, 6)] == [
        [7],
        [6, 12],
        [4, 8, 12],
        [3, 6, 9, 12],
        [3, 5, 8, 10, 12],
    ]


def test_the_guns_and_crossbows():
    found = [
        (
            each.rmod,
            str(each.damage),
            each.strength,
            each.reach,
            each.activation,
            each.powder,
            each.shots,
            each.warranty,
        )
        for each in ARMOURY.values()
    ]
    assert found == [
        (-3, "1½d6 killing AP", 12, 250, 12, 1, 1, 0),
        (-4, "1d6 killing AP", 11, 150, 11, 1, 1, 0),
        (-4, "1½d6 killing AP", 13, 250, 9, 2, 1, 0),
        (0, "3d6 killing AP", 13, 400, 14, 2, 1, 15),
        (0, "1½d6 killing AP", 12, 250, 13, 1, 2, 5),
        (-3, "4d6 NND", 13, 250, None, 1, 1, 5),
        (-4, "1d6 killing AP", 12, 100, 9, 2, 4, 7),
        (1, "1d6+1 killing", 12, 200, None, 0, 1, 0),
        (1, "1½d6 killing", 14, 250, None, 0, 1, 0),
        (2, "2d6 killing", 16, 300, None, 0, 1, 0),
    ]


@pytest.mark.parametrize(
    ("weapon", "phases_taken"),
    [("Blunderbuss", [4, 2, 2, 1, 1, 0]), ("Heavy Crossbow", [1, *[0.5] * 5]), ("Arbalest", [2, *[1] * 5])],
)
def test_fast_draw_by_its_margin_at_speed_four(weapon, phases_taken):
    margins = None, 0, 4, 5, 9, 10
    assert [reloading.half_phases(ARMOURY[weapon], 4, each) / 2 for each in margins] == phases_taken


def test_the_old_rules_load_a_gun_in_one_phase():
    assert reloading.half_phases(ARMOURY["Blunderbuss"], 4, None, old_rules=True) == 2


def test_the_two_worked_examples_of_crafting():
    pistol = GunPlan(pistol=True, shots=4, psl=4, ocv=1)
    assert crafting.modifier(pistol, Workshop(magical=True, superb_shop=True, double_time=True)) == -5
    assert crafting.modifier(BrewPlan(thrown=True, metres=1), Workshop(superb_parts=True)) == -1


def test_the_other_crafting_modifiers_and_costs():
    assert crafting.modifier(GunPlan(pistol=False, killing=False, charges=True), Workshop(dwarven=True)) == 8
    assert crafting.modifier(BrewPlan(killing=True), Workshop()) == -1
    assert list(crafting.DAYS.values()) == [5, 8, 10, 18, 30]


def test_social_levels():
    levels = [Hero(1, "Ulla", 1, dtl=days).social_level for days in (74, 75, 199, 200)]
    assert levels == ["Brass", "Silver", "Silver", "Gold"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("1 1/2d6 RKA", "1½d6 killing ranged"),
        ("1.5D6K", "1½d6 killing"),
        ("11/2d6", "1½d6"),
        ("½d6 killing", "½d6 killing"),
        ("d6 + 1, killing", "1d6+1 killing"),
        ("12d6 energy blast", "12d6 energy ranged"),
        ("rPD 3, 2rED", "3 rPD, 2 rED"),
    ],
)
def test_an_effect_is_read_as_people_write_it(typed, shown):
    assert str(effects.read(typed)) == shown


@pytest.mark.parametrize("typed", ["2d8", "killing", "31d6", "0d6", "999d6", "1d6 1d6", "2d66"])
def test_an_effect_that_makes_no_sense_is_refused(typed):
    with pytest.raises(Refusal):
        effects.read(typed)
