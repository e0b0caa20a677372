import pytest

from rules.arkbound import gunfight
from rules.arkbound.characters import Character
from rules.arkbound.equipment import KIT


def person(*kit, cover="none"):
    return Character(1, "Average", None, 2, 3, 2, 4, kit, cover=cover)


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
