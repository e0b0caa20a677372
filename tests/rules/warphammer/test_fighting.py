import pytest

from rules.errors import Refusal
from rules.party import sheets, turns
from rules.party.encounters import BySides
from rules.play import DAY
from rules.warphammer import characters, fighting, gear, recovery
from rules.warphammer.characters import Unit
from rules.warphammer.damage import Outcome, Result
from rules.warphammer.fighting import Edge, SpecialAttack, Struck
from tests.rules.warphammer.cast import monster, person
from tests.support.games import fresh, load, told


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
    assert boat.incapacity == "wrecked"
    recovery.rest(game, [boat], long=True)
    assert (fresh(game, boat).incapacity, fresh(game, boat).hp) == ("", 5)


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


@pytest.mark.parametrize(
    ("faces", "outcome", "fate"),
    [
        ((1,), Outcome(Result.UNHARMED, 0, 2, 10), ""),
        ((3,), Outcome(Result.HURT, 2, 0, 10), ""),
        ((4, 9), Outcome(Result.WOUNDED, 3, 0, 9), ""),
        ((4, 10), Outcome(Result.CRITICAL, 3, 0, 9), "critical"),
        ((13,), Outcome(Result.DEAD, 12, 0, 0), "dead"),
    ],
)
def test_a_hit_on_armour_one_hp_two_and_war_ten(game, faces, outcome, fate):
    gunner = person(game, "Gun (d20)")
    load(game, *faces)
    [target] = attack(game, gunner, person(game, "Suit (armour 1)"))
    assert told(game, Struck) == [Struck(gunner.id, target.id, outcome, vehicle=False)]
    assert (target.hp, target.scores, target.fate, target.flayed) == (
        outcome.hp,
        (outcome.war, 10, 10),
        fate,
        False,
    )
    assert game.events[-1].rolls[0].why == "Armour 1"


def test_a_hazard_comes_from_nobody_and_needs_a_die(game):
    bike = monster(game, "Powerbike")
    with pytest.raises(Refusal, match="needs a die"):
        fighting.hazard(game, [bike], gear.read("Fall"))
    load(game, 9)
    fighting.hazard(game, [bike], gear.read("Fall (d10)"))
    assert told(game, Struck) == [Struck(None, bike.id, Outcome(Result.HURT, 6, 0, 0), vehicle=True)]


@pytest.mark.parametrize("fate", ["dead", "wrecked"])
def test_what_is_dead_or_wrecked_cannot_be_attacked(game, fate):
    with pytest.raises(Refusal, match=f"is {fate} already"):
        attack(game, person(game), sheets.change(game, person(game), fate=fate))


def test_a_plain_weapon_takes_one_target_and_a_spray_two(game):
    pair = person(game), person(game)
    with pytest.raises(Refusal, match="Only Blast and Spray"):
        attack(game, person(game, "Gun (d6)"), *pair)
    load(game, 1, 2)
    assert [each.hp for each in attack(game, person(game, "Gun (d6, spray)"), *pair)] == [1, 0]


def test_screams_and_flaying_follow_only_critical_damage(game):
    load(game, 3, 1, 3, 1)
    for name in ("Elder Banshee", "Robo-Flayer"):
        attack(game, monster(game, name), person(game))
    assert not told(game, SpecialAttack)


@pytest.mark.parametrize(("face", "what"), [(10, "not banished"), (11, "banished")])
def test_a_demons_save_against_the_prod_is_told(game, face, what):
    load(game, 1, face)
    [demon] = attack(game, monster(game, "Orc Ecksozist"), person(game, demon=True))
    assert told(game, SpecialAttack) == [SpecialAttack(demon.id, what)]


def test_the_blight_mother_sheds_her_shell_and_bears_young_into_her_fight(game):
    mother, grix = sheets.change(game, monster(game, "Hive Blight-Mother"), hp=1), person(game)
    begun = turns.start(game, [[mother], [grix]], BySides(), DAY)
    birth, shed = mother.tricks
    fighting.use_trick(game, fresh(game, mother), birth)
    young = sheets.roster(game, Unit)[-1]
    assert (young.name, fresh(game, begun).sides[0], fresh(game, mother).hp) == (
        "Blightling",
        (mother.id, young.id),
        1,
    )
    turns.finish(game, fresh(game, begun))
    fighting.use_trick(game, fresh(game, mother), shed)
    assert (fresh(game, mother).hp, game.events[-1].event.fact) == (10, "uses Shed Shell, and has full HP")


def test_a_vehicle_makes_no_saves(game):
    with pytest.raises(Refusal, match="is a vehicle, and makes no saves"):
        fighting.save(game, monster(game, "Void-Boat"), "WAR")
