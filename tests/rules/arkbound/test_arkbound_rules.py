from fractions import Fraction

import pytest

from rules.arkbound import characters, gunfight
from rules.arkbound.characters import ArkSheet
from rules.arkbound.equipment import KIT
from rules.arkbound.shots import Shot, odds_of

HIT = Fraction(5, 12)


@pytest.mark.parametrize(
    ("bonus", "armour", "split"),
    [
        (0, 0, (Fraction(1, 3), Fraction(1, 3), Fraction(1, 3))),
        (1, 0, (Fraction(1, 6), Fraction(1, 3), Fraction(1, 2))),
        (0, 1, (Fraction(1, 2), Fraction(1, 3), Fraction(1, 6))),
        (1, 1, (Fraction(1, 3), Fraction(1, 3), Fraction(1, 3))),
    ],
)
def test_the_average_shot_at_the_average_man(bonus, armour, split):
    found = odds_of(Shot(2, 2.5, bonus, armour))
    assert list(found.values()) == [1 - HIT, *(HIT * each for each in split)]


def test_light_armour_and_cover_make_a_kill_just_under_four_percent():
    assert sum(odds_of(Shot(2, 2.5, 0, 1, guile))["killed"] for guile in (2, 3)) / 2 == Fraction(5, 144)


def test_a_hit_that_armour_stops_still_wounds():
    assert odds_of(Shot(8, 3, 0, 6))["wounded"] == 1


def person(*kit, cover="none"):
    return ArkSheet(1, "Average", None, 2, 3, 2, 4, kit, cover=cover)


@pytest.mark.parametrize(
    ("weapon", "worn", "left"),
    [
        ("Autorifle", "Light Armour", 1),
        ("Flash Rifle", "Light Armour", 0),
        ("Flash Rifle", "Heavy Armour", 2),
        ("Wave Gun", "Heavy Armour", 0),
    ],
)
def test_some_weapons_ignore_armour(weapon, worn, left):
    assert gunfight.aim(person(), person(worn), KIT[weapon]).armour == left


@pytest.mark.parametrize(
    ("weapon", "cover", "guile"),
    [("SMG", "flammable", 2), ("Incinerator", "flammable", None), ("Incinerator", "solid", 2)],
)
def test_an_incinerator_ignores_only_flammable_cover(weapon, cover, guile):
    assert gunfight.aim(person(), person(cover=cover), KIT[weapon]).cover_guile == guile


def test_the_damage_of_the_weapons_that_have_figures():
    bonuses = {
        "Slug Pistol": 0,
        "SMG": 0,
        "Autorifle": 0,
        "Shotgun": 1,
        "Bolt Rifle": 1,
        "Thudgun": 2,
        "Rail Rifle": 2,
    }
    assert {name: KIT[name].bonus for name in bonuses} == bonuses


def test_mods_raise_precision_and_cancel_a_complication():
    shooter = person("BodyMod", "Stims", "Weapon Mod")
    assert [gunfight.aim(shooter, person(), KIT["SMG"], each).precision for each in (0, 1, 2)] == [4, 4, 3]


def test_starting_stats_average_two_and_a_half():
    assert sum(characters.share_points({}).values()) / 4 == 2.5
    assert list(characters.share_points({"guile": 4}).values()) == [2, 2, 4, 2]
