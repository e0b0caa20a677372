import pytest

from rules.errors import Refusal
from rules.party import sheets
from rules.warphammer import characters, fighting, gear, recovery
from rules.warphammer.characters import Unit
from rules.warphammer.fighting import Edge
from rules.warphammer.tables import tables
from tests.rules.warphammer.cast import person
from tests.support.games import fresh, load


def monster(game, name):
    return characters.bring_in(game, tables().named(name))


def attack(game, attacker, *targets):
    fighting.attack(game, attacker, targets, characters.weapons(game, attacker)[0], Edge())
    return [fresh(game, each) for each in targets]


@pytest.mark.parametrize(
    ("weapon", "worn", "edge", "die", "armour"),
    [
        ("d8", "armour 2", Edge(enhanced=True), 12, 2),
        ("d8", "armour 2", Edge(impaired=True), 4, 2),
        ("d8", "armour 2", Edge(enhanced=True, impaired=True), 8, 2),
        ("d8, ignore armour", "armour 2", Edge(), 8, 0),
        ("d8, melee", "shield", Edge(), 4, 0),
        ("d8, melee, heavy", "shield", Edge(), 8, 0),
        ("d8", "shield, ward 1", Edge(), 8, 0),
        ("d8, warp", "ward 1", Edge(), 8, 1),
    ],
)
def test_what_changes_the_die_and_the_armour(game, weapon, worn, edge, die, armour):
    blow = fighting.blow(gear.read(f"Arm ({weapon})"), person(game, f"Suit ({worn})"), edge)
    assert (blow.die, blow.armour) == (die, armour)


def test_a_blast_is_rolled_for_each_target_and_spares_the_heavy(game):
    targets = person(game, hp=9), monster(game, "Void-Boat"), person(game, hp=9)
    load(game, 2, 7)
    assert [each.hp for each in attack(game, person(game, "Flamer (d10, blast)"), *targets)] == [7, 5, 2]
    with pytest.raises(Refusal, match="Only Blast"):
        attack(game, person(game, "Gun (d6)"), *targets)


@pytest.mark.parametrize(
    ("scale", "target", "harms"), [("heavy", 1, True), ("heavy", 2, False), ("super-heavy", 2, True)]
)
def test_a_big_target_needs_an_attack_as_big(game, scale, target, harms):
    big, gunner = person(game, hp=9, scale=target), person(game, f"Gun (d6, {scale})")
    if harms:
        load(game, 3)
        assert attack(game, gunner, big)[0].hp == 6
    else:
        with pytest.raises(Refusal, match="Super-Heavy"):
            attack(game, gunner, big)


def test_a_vehicle_is_wrecked_past_its_hp_until_a_long_rest(game):
    load(game, 6)
    [boat] = attack(game, monster(game, "Hive Blight-Mother"), monster(game, "Void-Boat"))
    assert boat.trouble == "wrecked"
    recovery.rest(game, [boat], long=True)
    assert (fresh(game, boat).trouble, fresh(game, boat).hp) == ("", 5)


def test_a_banshee_kills_on_critical_damage_and_a_flayer_skins(game):
    load(game, 5, 20, 5, 20)
    assert attack(game, monster(game, "Elder Banshee"), person(game, "Suit (armour 2)"))[0].fate == "dead"
    [flayed] = attack(game, monster(game, "Robo-Flayer"), person(game))
    assert (flayed.fate, flayed.flayed) == ("critical", True)


@pytest.mark.parametrize(
    ("god", "demon", "faces", "fate"),
    [
        ("Khor", True, (1, 11), "banished"),
        ("Khor", True, (1, 10), ""),
        ("Tzeen", True, (1,), ""),
        ("Khor", False, (1,), ""),
    ],
)
def test_the_prod_banishes_demons_who_are_not_tzeens(game, god, demon, faces, fate):
    load(game, *faces)
    assert attack(game, monster(game, "Orc Ecksozist"), person(game, god=god, demon=demon))[0].fate == fate


def test_the_orc_summons_a_demon_of_tzeen(game):
    orc = monster(game, "Orc Ecksozist")
    fighting.use_trick(game, orc, orc.tricks[0])
    summoned = sheets.roster(game, Unit)[-1]
    assert (summoned.god, summoned.demon) == ("Tzeen", True)
