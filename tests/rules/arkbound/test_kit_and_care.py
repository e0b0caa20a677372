"""The figures and rulings of docs/arkbound.md."""

import pytest

from rules.arkbound import characters, gunfight
from rules.arkbound.equipment import KIT
from rules.errors import Refusal
from rules.party import sheets
from tests.support.games import fresh, load, table, told

EVEN = {"precision": 2, "toughness": 3, "guile": 1, "brawn": 4}


def person(game, name, *kit, **facts):
    return sheets.change(
        game, characters.create(game, name, None, EVEN, [KIT[each] for each in kit]), **facts
    )


@pytest.mark.parametrize(
    ("names", "figures"),
    [
        ("Slug Pistol, SMG, Autorifle, Slum-made Gun", {"bonus": 0, "starter": True}),
        ("Shotgun, Bolt Rifle", {"bonus": 1, "starter": True}),
        ("Sawblade, Powered Hammer", {"bonus": 1, "starter": True, "melee": True}),
        ("Flash Gun, Flash Rifle", {"bonus": 0, "pierces": 1}),
        ("Incinerator", {"bonus": 1, "burns_cover": True}),
        ("Pulse Gun, Pulse Rifle, Stormgun", {"bonus": 1}),
        ("Wave Gun", {"bonus": 1, "pierces": 2}),
        ("Thudgun, Railgun, Rail Rifle, Minigun, Grenade Launcher", {"bonus": 2}),
        ("Plasma Launcher", {"bonus": 3}),
        ("Light Armour", {"bonus": None, "starter": True, "armour": 1}),
        ("Heavy Armour", {"bonus": None, "armour": 2}),
        ("BodyMod, Stims", {"bonus": None, "precision": 1}),
        ("Weapon Mod", {"bonus": None, "steadies": 1}),
    ],
)
def test_the_kit(names, figures):
    for name in names.split(", "):
        found = {key: value for key, value in vars(KIT[name]).items() if value or key == "bonus"}
        assert found == {"name": name, **figures}


@pytest.mark.parametrize(
    ("given", "kit", "reason"),
    [
        ({"precision": 5}, "SMG", "1 to 4"),
        ({**EVEN, "guile": 2}, "SMG", "Share 10"),
        ({**EVEN, "brawn": 3}, "SMG", "leaves 1 of"),
        (EVEN, "Railgun", "Only the GM"),
    ],
)
def test_a_player_shares_exactly_ten_points_and_takes_starter_kit(given, kit, reason):
    with pytest.raises(Refusal, match=reason):
        characters.create(table(), "Juno", 1, given, [KIT[kit]])


def test_the_hardest_gun_comes_first_and_fists_last():
    game = table()
    juno = characters.create(game, "Juno", 1, {"precision": 1, "guile": 1}, [KIT["Sawblade"], KIT["SMG"]])
    assert (juno.toughness, juno.brawn) == (4, 4)
    for name in ("Flash Gun", "Shotgun", "Railgun", "Stims"):
        characters.equip(game, fresh(game, juno), KIT[name])
    characters.drop(game, fresh(game, juno), KIT["Railgun"])
    weapons = fresh(game, juno).weapons
    assert [each.name for each in weapons] == ["Shotgun", "Flash Gun", "SMG", "Sawblade", "Fists"]
    assert (weapons[-1].bonus, weapons[-1].melee) == (-2, True)


@pytest.mark.parametrize(
    ("before", "faces", "after"),
    [
        ("unhurt", (3, 4), "unhurt"),
        ("unhurt", (4, 4, 2), "wounded"),
        ("unhurt", (4, 4, 3), "incapacitated"),
        ("incapacitated", (4, 4, 1), "incapacitated"),
        ("unhurt", (4, 4, 5), "incapacitated"),
        ("wounded", (4, 4, 6), "killed"),
    ],
)
def test_a_shot_against_toughness_three(before, faces, after):
    game = table()
    juno, hale = person(game, "Juno"), person(game, "Hale", health=before)
    load(game, *faces)
    gunfight.attack(game, juno, hale, KIT["SMG"])
    assert (fresh(game, hale).health, list(game.dice.left)) == (after, [])


def test_a_wound_is_a_complication_until_she_rests():
    game = table()
    juno = person(game, "Juno", "Stims", health="wounded")
    load(game, 4, 4, 3, 4, 3, 4)
    gunfight.roll(game, juno, "brawn", 1)
    gunfight.roll(game, juno, "brawn", 1)
    gunfight.rest(game, juno)
    gunfight.roll(game, fresh(game, juno), "brawn", 1)
    assert [each.passed for each in told(game, gunfight.Rolled)] == [True, False, True]


def test_first_aid_is_a_precision_roll_that_leaves_the_patient_wounded():
    game = table()
    juno, hale = person(game, "Juno"), person(game, "Hale", health="incapacitated")
    for faces, health in (((3, 4), "incapacitated"), ((4, 4), "wounded")):
        load(game, *faces)
        gunfight.treat(game, juno, hale)
        assert fresh(game, hale).health == health
    with pytest.raises(Refusal, match="for the incapacitated"):
        gunfight.treat(game, juno, fresh(game, hale))
