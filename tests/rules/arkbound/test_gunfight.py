from dataclasses import replace

import pytest

from rules.arkbound import characters, gunfight
from rules.arkbound.characters import Character
from rules.arkbound.equipment import KIT
from rules.arkbound.shots import Shot
from rules.party import turns
from rules.play import DAY
from tests.support.games import fresh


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


def test_a_shot_is_precision_and_the_guns_bonus_against_toughness():
    assert gunfight.aim(person(), person(), KIT["Shotgun"]) == Shot(2, 3, 1, 0, None)
    assert gunfight.aim(person(), person(), KIT["SMG"], cover="solid") == Shot(2, 3, 0, 0, 2)


def test_melee_rolls_brawn_and_ignores_cover():
    assert gunfight.aim(person("Stims"), person(cover="solid"), KIT["Sawblade"]) == Shot(4, 3, 1, 0, None)


def test_someone_who_is_down_makes_no_cover_roll():
    down = replace(person(cover="solid"), health="incapacitated")
    assert gunfight.aim(person(), down, KIT["SMG"]).cover_guile is None


def test_cover_is_taken_and_left_at_any_time_and_ends_with_the_fight(game):
    juno, hale = (characters.create(game, name, None, {}, []) for name in ("Juno", "Hale"))
    begun = turns.start(game, [[juno], [hale]], gunfight.UnderFire(), DAY)
    for cover, fact in (
        ("solid", "takes solid cover"),
        ("none", "leaves cover"),
        ("flammable", "takes flammable cover"),
    ):
        gunfight.take_cover(game, fresh(game, hale), cover)
        assert (fresh(game, hale).cover, game.events[-1].event.fact) == (cover, fact)
    turns.finish(game, fresh(game, begun))
    assert fresh(game, hale).cover == "none"
