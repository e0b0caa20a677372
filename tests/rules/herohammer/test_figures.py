"""Every figure in the tables of docs/herohammer.md."""

from dataclasses import astuple
from fractions import Fraction

import pytest

from rules.dice import ScriptedDice
from rules.errors import Refusal
from rules.herohammer import characteristics, crafting, damage, effects, locations, presence, rolls, skills
from rules.herohammer.crafting import BrewPlan, GunPlan, Workshop
from rules.herohammer.damage import Damage, Defence, Harm
from rules.herohammer.effects import Effect
from rules.herohammer.heroes import Awe, Carried, Entry, Hero, end_cost
from rules.herohammer.weapons import ARMOURY


@pytest.mark.parametrize(
    ("names", "least", "base", "most", "price_of_most", "price_of_one"),
    [
        ("STR CON INT EGO PRE BODY", 1, 10, 20, 10, 1),
        ("DEX", 1, 10, 20, 20, 2),
        ("SAN", 1, 10, 20, 50, 5),
        ("OCV DCV", 1, 3, 8, 25, 5),
        ("OMCV DMCV", 1, 3, 8, 15, 3),
        ("SPD", 1, 2, 4, 20, 10),
        ("PD ED", 0, 2, 8, 6, 1),
        ("REC", 1, 4, 10, 6, 1),
        ("END", 1, 20, 50, 6, 1),
        ("STUN", 1, 20, 50, 15, 1),
        ("Running", 0, 12, 20, 8, 1),
        ("Leaping Swimming", 0, 4, 10, 3, 1),
    ],
)
def test_each_characteristics_base_limits_and_price(names, least, base, most, price_of_most, price_of_one):
    for name in names.split():
        assert Hero(1, "Ulla", 1)[name] == base
        prices = [characteristics.cost({name: value}) for value in (base, base + 1, most)]
        assert prices == [0, price_of_one, price_of_most]
        for value in (least, most):
            characteristics.check(name, value, npc=False)
        for value in (least - 1, most + 1):
            with pytest.raises(Refusal, match=f"from {least} to {most},"):
                characteristics.check(name, value, npc=False)


def test_a_monster_has_no_maxima_but_the_twelve_segments():
    assert [characteristics.maximum(name, npc=True) for name in ("SPD", "STR")] == [12, 999]


def test_the_hit_locations():
    table = {
        (3, 4, 5): ("Head", -8, 5, 2, 2),
        (6,): ("Hands", -6, 1, 0.5, 0.5),
        (7, 8): ("Arms", -5, 2, 0.5, 0.5),
        (9,): ("Shoulders", -5, 3, 1, 1),
        (10, 11): ("Chest", -3, 3, 1, 1),
        (12,): ("Stomach", -7, 4, 1.5, 1),
        (13,): ("Vitals", -8, 4, 1.5, 2),
        (14,): ("Thighs", -4, 2, 1, 1),
        (15, 16): ("Legs", -6, 2, 0.5, 0.5),
        (17, 18): ("Feet", -8, 1, 0.5, 0.5),
    }
    for totals, row in table.items():
        assert {astuple(locations.TABLE[total]) for total in totals} == {row}
    assert [astuple(zone) for zone in locations.ZONES] == [
        ("Head Shot", -4, 1, 3),
        ("High Shot", -2, 2, 1),
        ("Body Shot", -1, 2, 4),
        ("Low Shot", -2, 2, 7),
        ("Leg Shot", -4, 1, 12),
    ]


def test_each_weapons_hands_bonuses_and_reloading():
    found = [(each.hands, each.ocv, each.psl, each.charges, each.end) for each in ARMOURY.values()]
    one, two = (1, 0, 0, False, 0), (2, 0, 0, False, 0)
    fine = [(2, 3, 4, False, 0), (1, 1, 4, False, 0), (1, 0, 0, True, 0)]
    assert found == [two, one, two, *fine, two, two, two, two]
    assert [each.phases for each in ARMOURY.values() if each.kind == "crossbow"] == [1, 1, 2]


def test_range_is_minus_two_each_time_it_doubles():
    for steps, edge in enumerate((8, 16, 32, 64, 125, 250, 500)):
        assert [rolls.range_modifier(edge), rolls.range_modifier(edge + 1)] == [-2 * steps, -2 * steps - 2]


def test_a_three_always_passes_and_an_eighteen_always_fails():
    assert [rolls.chance(target) * 216 for target in (0, 3, 4, 10, 17, 30)] == [1, 1, 4, 108, 215, 215]
    assert [rolls.needed(target) for target in (2, 3, 17, 18)] == [
        "2 or less, or a natural 3",
        "3 or less",
        "17 or less",
        "18 or less, but no natural 18",
    ]


@pytest.mark.parametrize(("first", "result"), [("activation", "misfire"), ("block", "blocked")])
def test_a_roll_that_comes_first_takes_its_share_of_the_odds(first, result):
    quarter = Fraction(1, 4)
    assert rolls.odds_of(3, 4, **{first: 10}) == {"hit": quarter, "miss": quarter, result: 2 * quarter}


def test_a_roll_is_nine_and_a_fifth_of_the_characteristic():
    found = [Hero(1, "Ulla", 1, (("INT", value),)).roll_for("Perception") for value in (7, 8, 12, 13, 17, 18)]
    assert found == [10, 11, 11, 12, 12, 13]
    hero = Hero(
        1, "Ulla", 1, (("DEX", 15),), (skills.Skill("Stealth", "DEX", 2), skills.Skill("Lore", "INT"))
    )
    assert [hero.roll_for(name) for name in ("Stealth", "Lore", "DEX", "Climbing")] == [14, 11, 12, 8]
    assert [each.cost for each in hero.skills] == [7, 3]


def test_skills_are_known_however_they_are_spelled():
    typed = ("first aid", "ps: gunsmithing", "STEALTH", "Lore", "Fast Draw (Swords)")
    names = [skills.spelled(each) for each in typed]
    assert names == ["Paramedics", "PS: Gunsmithing", "Stealth", "Lore", "Fast Draw (Swords)"]
    assert [skills.basis_of(name) for name in names] == ["INT", "INT", "DEX", "INT", "DEX"]


def test_end_is_one_for_every_ten_and_never_none():
    assert [end_cost(points) for points in (1, 15, 16, 25, 26, 95, 96)] == [1, 1, 2, 2, 3, 9, 10]
    assert [Entry("power", "Roar", 5, Effect(), active).end for active in (0, 30)] == [0, 3]


def test_a_bare_strike_is_a_die_for_every_five_strength():
    strikes = [Hero(1, "Ulla", 1, (("STR", value),)).weapons[-1] for value in (10, 12, 13, 14, 15, 20)]
    assert [str(each.damage) for each in strikes] == ["2d6", "2d6", "2½d6", "2½d6", "3d6", "4d6"]
    assert {(each.rmod, each.strength, each.reach, each.ocv, each.psl, each.powder) for each in strikes} == {
        (0,) * 6
    }


@pytest.mark.parametrize(
    ("before", "by_classes"),
    [
        ("1d6 killing", {-4: "0d6", -2: "0d6+1", -1: "½d6", 1: "1d6+1", 2: "1½d6", 3: "2d6", 7: "3d6+1"}),
        ("1d6+1 killing", {-1: "1d6", 0: "1d6+1", 1: "1½d6", 2: "2d6"}),
        ("2d6-1 killing", {1: "2d6", 2: "2d6+1"}),
        ("1½d6 killing", {-1: "1d6+1", 1: "2d6", 3: "2½d6"}),
        ("1d6+2 killing", {2: "1½d6+2", 3: "2d6+2"}),
        ("2½d6", {-3: "0d6", -2: "½d6", 1: "3½d6"}),
        ("2d6 NND", {1: "2d6", 2: "3d6", 4: "4d6"}),
    ],
)
def test_damage_classes(before, by_classes):
    dice = effects.read(before).damage
    assert {classes: str(dice.with_classes(classes)).split()[0] for classes in by_classes} == by_classes


@pytest.mark.parametrize(
    ("before", "minimum", "by_strength"),
    [
        ("2d6", 10, {4: "0d6", 5: "1d6", 9: "1d6", 10: "2d6", 14: "2d6", 15: "3d6"}),
        ("2d6", 0, {7: "3d6", 8: "3½d6", 9: "3½d6", 10: "4d6"}),
        (
            "2d6 AP",
            10,
            {5: "1d6", 10: "2d6", 16: "2d6", 17: "3d6", 22: "3d6", 23: "4d6", 34: "5d6", 35: "6d6"},
        ),
        ("1d6 killing", 0, {3: "1d6", 8: "1d6+1"}),
    ],
)
def test_strength_over_and_under_the_minimum(before, minimum, by_strength):
    dice = effects.read(before).damage
    assert {each: str(dice.with_strength(each, minimum)).split()[0] for each in by_strength} == by_strength


@pytest.mark.parametrize(
    ("kind", "added", "faces", "stun", "body"),
    [
        ("4d6+1", {}, (1, 2, 5, 6), 15, 4),
        ("1d6-3", {}, (1,), 0, 0),
        ("1d6", {"body": 2}, (3,), 3, 3),
        ("1d6", {"boosts": 1}, (3, 6, 6), 15, 5),
        ("½d6", {}, (3,), 2, 0),
        ("½d6", {}, (4,), 2, 1),
        ("1½d6 killing", {"body": 1}, (5, 3, 2), 18, 9),
        ("1d6 killing", {"boosts": 1}, (5, 3, 3), 24, 8),
        ("1½d6 mental", {"boosts": 2}, (5, 3, 6, 6), 20, 0),
    ],
)
def test_rolling_damage(kind, added, faces, stun, body):
    dice = ScriptedDice(*faces)
    assert damage.roll(dice, effects.read(kind).damage, **added) == Harm(stun, body)
    assert not dice.left
    d3s = [each.label for each in dice.rolls if each.sides == 3]
    assert {each.sides for each in dice.rolls} <= {3, 6}
    assert len(d3s) == {"1½d6 killing": 2, "1d6 killing": 2, "1½d6 mental": 1}.get(kind, 0)


def test_defences_never_heal_and_none_stop_nothing():
    assert damage.after_defences(Harm(3, 1), Damage(1), Defence(8, 8)) == Harm(0, 0)
    assert damage.after_defences(Harm(3, 1), Damage(1), Defence()) == Harm(3, 1)


def test_how_far_a_presence_attack_beats_the_higher_of_pre_and_ego():
    target = Hero(1, "Ulla", 1, (("EGO", 12),))
    found = [presence.awe(12 + over, target).name[0] for over in (-12, -1, 0, 9, 10, 19, 20, 29, 30, 60)]
    assert "".join(found) == "UUIIHHAACC"


@pytest.mark.parametrize(
    ("facts", "dcv"),
    [
        ({}, 5),
        ({"defending": "dodge"}, 8),
        ({"defending": "block"}, 5),
        ({"stunned": True}, 3),
        ({"stunned": True, "concentrating": True, "defending": "dodge"}, 4),
        ({"awe": Awe.HESITANT}, 5),
        ({"awe": Awe.AWED}, 3),
        ({"awe": Awe.COWED}, 0),
        ({"out": True}, 0),
    ],
)
def test_what_changes_dcv(facts, dcv):
    assert Hero(1, "Ulla", 1, (("DCV", 5),), **facts).dcv == dcv


def test_dying_starts_at_no_body_and_death_at_minus_all_of_it():
    heroes = [Hero(1, "Ulla", 1, body_lost=lost) for lost in (9, 10, 19, 20)]
    assert [(each.dying, each.dead) for each in heroes] == [(0, 0), (1, 0), (1, 0), (0, 1)]


def test_a_new_hero_is_whole_and_has_seventy_five_points():
    hero = Hero(1, "Ulla", 1)
    assert (hero.stun, hero.body, hero.end, hero.dtl) == (20, 10, 20, 0)
    assert (hero.points, hero.spent, hero.owed, hero.blocks, hero.riposte_dex) == (75, 0, 25, 0, 0)
    assert not any((hero.dwarf, hero.mounted, hero.holding, hero.has_half_a_phase, hero.glared, hero.aborted))


def test_a_gun_wants_loading_only_if_it_can_take_a_shot():
    pistol, fire = ARMOURY["Repeater Pistol"], ARMOURY["Sigmar's Fire"]
    arms = Carried(pistol, 3), Carried(pistol, 4), Carried(pistol, 0, burst=True), Carried(fire, 0)
    assert [each.wants_loading for each in arms] == [True, False, False, False]


@pytest.mark.parametrize(
    ("plan", "penalty", "dice", "shots"),
    [
        (GunPlan(pistol=False), 1, "1½d6 killing AP", 1),
        (GunPlan(pistol=True, shots=3, psl=1, ocv=2), 13, "1d6 killing AP", 3),
        (GunPlan(pistol=True, killing=False), 0, "3d6 AP", 1),
        (GunPlan(pistol=False, killing=False, charges=True), -2, "5d6 AP", 1),
    ],
)
def test_a_crafted_gun(plan, penalty, dice, shots):
    gun = plan.weapon("Betsy")
    assert (-crafting.modifier(plan, Workshop()), str(gun.damage), gun.shots) == (penalty, dice, shots)
    assert (gun.psl, gun.ocv, gun.charges) == (plan.psl, plan.ocv, plan.charges)


def test_dwarven_parts_are_no_help_with_a_brew():
    assert crafting.modifier(BrewPlan(metres=2), Workshop(dwarven=True)) == -6


@pytest.mark.parametrize(
    ("typed", "effect"),
    [
        ("30d6", Effect(Damage(30))),
        ("d6 RKA, STR Min 12, +1 OCV", Effect(Damage(1, killing=True), ranged=True, strength=12, ocv=1)),
        ("4d6 Strike", Effect(Damage(4), strike=True)),
        ("3 rPD, rED 2, -1 DCV", Effect(rpd=3, red=2, dcv=-1)),
    ],
)
def test_an_effect_is_read_and_reads_back(typed, effect):
    assert effects.read(typed) == effects.read(str(effect)) == effect


@pytest.mark.parametrize("typed", ["31d6", "0d6", "-1 rPD", "+1 OCV", "killing", "1d6 2d6"])
def test_an_effect_past_its_limits_is_refused(typed):
    with pytest.raises(Refusal):
        effects.read(typed)
