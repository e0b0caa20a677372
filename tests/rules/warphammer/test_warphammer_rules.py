from fractions import Fraction

import pytest

from rules import choices
from rules.errors import Refusal
from rules.party import sheets
from rules.warphammer import characters, damage, fighting, gear, recovery
from rules.warphammer.characters import WarpSheet
from rules.warphammer.damage import Blow
from rules.warphammer.fighting import Edge
from rules.warphammer.tables import Stock, tables
from tests.support.games import fresh, load, table

# For each highest score and band of HP: the God, the damage dice and the Armour.
PACKAGES = {
    10: [(None, [8], 0), (None, [10], 1), (None, [6], 2)],
    11: [("Tzeen", [8], 2), ("Slaan", [8, 6], 2), ("Nurg", [8, 8], 2)],
    12: [("Slaan", [8], 1), (None, [10, 8, 6], 0), ("Tzeen", [8], 0)],
    13: [("Slaan", [8, 8], 2), ("Khor", [10], 2), ("Nurg", [10, 8], 2)],
    14: [(None, [8, 6], 0), ("Khor", [10, 6], 0), (None, [6], 0)],
    15: [("Khor", [8], 2), ("Nurg", [10, 6], 2), ("Tzeen", [8], 2)],
    16: [(None, [6, 6], 0), (None, [8, 6], 0), (None, [6], 0)],
    17: [("Khor", [8, 6], 2), ("Slaan", [8, 6], 2), ("Khor", [8], 2)],
    18: [("Tzeen", [6], 0), (None, [6], 0), ("Nurg", [6], 0)],
}


@pytest.fixture
def game():
    return table()


def monster(game, name):
    return characters.bring_in(game, tables().named(name))


def person(game, *kit, hp=2, **traits):
    return characters.bring_in(game, Stock("Grix", hp, kit, (10, 10, 10), **traits))


def attack(game, attacker, *targets):
    fighting.attack(game, attacker, targets, characters.weapons(game, attacker)[0], Edge())
    return [fresh(game, each) for each in targets]


@pytest.mark.parametrize("highest", [3, *PACKAGES])
def test_every_starter_package(highest):
    for hp in range(1, 7):
        game = table()
        load(game, 1, 1, 1, highest // 3, (highest + 1) // 3, (highest + 2) // 3, 1, 1, 1, hp)
        made = characters.roll_up(game, "Grix", 1)
        dice = [each.die for each in characters.weapons(game, made)[:-1]]
        armour = max(each.armour for each in made.gear)
        assert (made.god, dice, armour) == PACKAGES[max(10, highest)][(hp - 1) // 2]
        assert bool(choices.pending(game, made)) == (made.god is None)


def test_the_group_has_one_void_boat(game):
    for name in ("Grix", "Oona"):
        load(game, *[1] * 10)
        characters.roll_up(game, name, 1, "Khor")
    assert [(each.hp, each.scale) for each in game.all(WarpSheet) if each.is_shared] == [(5, 1)]


def test_the_monsters_figures():
    found = [(each.scores, each.hp, each.god) for each in tables().stock[:4]]
    assert found == [
        ((19, 6, 16), 10, "Nurg"),
        ((10, 16, 12), 8, "Khor"),
        ((14, 10, 20), 4, "Slaan"),
        ((12, 7, 13), 13, "Tzeen"),
    ]


def test_the_save_is_against_war_after_the_loss_and_none_is_needed_at_exactly_no_hp():
    # A D8 against Armour 1: 1 is stopped, 2-4 take HP, 5 and 6 leave WAR 2 and 1, and 7-8 kill.
    saved = Fraction(1, 8) * (Fraction(2, 20) + Fraction(1, 20))
    expected = [Fraction(1, 8), Fraction(3, 8), saved, Fraction(2, 8) - saved, Fraction(2, 8)]
    assert list(damage.odds_of(Blow(8, 1, 3, 3)).values()) == expected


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
    summoned = sheets.roster(game, WarpSheet)[-1]
    assert (summoned.god, summoned.demon) == ("Tzeen", True)


@pytest.mark.parametrize(
    ("ability", "faces", "trouble"),
    [
        ("WAR", (), "dead"),
        ("DARK", (), "paralysed"),
        ("GRIM", (3,), "a mindless spawn"),
        ("GRIM", (4,), "lost to a demon"),
    ],
)
def test_the_three_ways_to_reach_zero(game, ability, faces, trouble):
    victim = person(game)
    load(game, *faces)
    recovery.drain(game, victim, ability, 12)
    assert fresh(game, victim).trouble == trouble


def test_only_a_long_rest_ends_paralysis(game):
    victim = person(game)
    recovery.drain(game, victim, "DARK", 10)
    recovery.rest(game, [fresh(game, victim)], long=False)
    assert fresh(game, victim).trouble == "paralysed"
    recovery.rest(game, [fresh(game, victim)], long=True)
    assert not fresh(game, victim).trouble
