import random
from contextlib import suppress

import pytest

from rules import deadlines
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.herohammer import attacks, building, characteristics, deeds, luck, phases, recovery, sessions
from rules.herohammer.attacks import HeroAttack, HeroAttacked, HeroGunBurst
from rules.herohammer.deeds import HeroMoment
from rules.herohammer.heroes import Awe, Hero, HeroSettings
from rules.herohammer.phases import BySpeed
from rules.herohammer.presence import HeroOverawed, HeroPresence
from rules.herohammer.reloading import HeroReload
from rules.herohammer.weapons import ARMOURY
from rules.party import sheets, turns
from rules.party.frays import Fray, FrayTurnCame
from rules.play import DAY, Play
from tests.support.games import fresh, load, table, told

HIT, MISS, NATURAL_18 = (2, 2, 2), (6, 6, 5), (6, 6, 6)
QUIET_SMOKE = (1,) * 6


@pytest.fixture
def game():
    return table()


def make(game, name, stats="", *kit, player=None, dwarf=False):
    hero = building.create(game, name, player, characteristics.read(stats), dwarf=dwarf)
    for each in kit:
        if each in ARMOURY:
            building.arm(game, fresh(game, hero), ARMOURY[each])
        else:
            building.learn(game, fresh(game, hero), each, 0)
    return fresh(game, hero)


def fight(game, *sides):
    return turns.start(game, [[fresh(game, each) for each in side] for side in sides], BySpeed(), DAY)


def attack(game, attacker, target, *faces, **situation):
    load(game, *faces)
    deeds.perform(game, HeroAttack(attacker.id, target.id, fresh(game, attacker).weapons[0], **situation))
    assert not game.dice.left
    return fresh(game, target)


def up(game):
    turn = told(game, FrayTurnCame)[-1]
    return turn.segment, game.named(turn.up[0][0])


def wait(game):
    turns.pass_turns(game, [game.get(Hero, told(game, FrayTurnCame)[-1].up[0][0])])


def test_phases_come_by_speed_and_within_a_segment_by_dex(game):
    fight(game, [make(game, "Slow", "DEX 18")], [make(game, "Quick", "SPD 4")])
    order = []
    for _ in range(8):
        order.append(up(game))
        wait(game)
    opening = [(12, "Slow"), (12, "Quick")]
    assert order == [*opening, (3, "Quick"), (6, "Slow"), (6, "Quick"), (9, "Quick"), *opening]


def test_stun_over_con_halves_dcv_until_the_end_of_the_next_phase_and_loses_a_held_action(game):
    ogre, ulla = make(game, "Ogre", "STR 15"), make(game, "Ulla", "DCV 5, DEX 12, STUN 50")
    fight(game, [ogre], [ulla])
    phases.hold(game, fresh(game, ulla))
    hit = attack(game, ogre, ulla, *HIT, 5, 4, 4)
    assert (hit.dcv, hit.holding, up(game)) == (3, False, (6, "Ulla"))
    wait(game)
    assert fresh(game, ulla).dcv == 5
    assert not attack(game, ogre, ulla, *HIT, 4, 4, 4).stunned


@pytest.mark.parametrize(
    ("skills", "faces", "out"),
    [((), (3, 3, 2), False), ((), (3, 3, 3), True), (["Toughness"], (4, 4, 3), False)],
)
def test_no_stun_knocks_out_unless_toughness_passes(game, skills, faces, out):
    victim = make(game, "Ulla", "STUN 10", *skills)
    assert attack(game, make(game, "Ogre"), victim, *HIT, 6, 6, *faces).out == out


def test_the_knocked_out_recover_in_their_own_phases_and_the_dying_bleed(game):
    ogre, ulla, kurt = make(game, "Ogre", "DEX 12"), make(game, "Ulla", "STUN 5, BODY 2"), make(game, "Kurt")
    fight(game, [ogre], [ulla, kurt])
    assert attack(game, ogre, ulla, *HIT, 6, 6, *MISS).stun == -5 + 4
    wait(game)
    ulla = fresh(game, ulla)
    assert (ulla.stun, ulla.out, ulla.body) == (3, False, -1)


def test_strength_under_the_minimum_costs_ocv_and_range_has_a_limit(game):
    weak, foe = make(game, "Weak", "STR 10", "Arbalest"), make(game, "Foe")
    with pytest.raises(Refusal, match="reaches 300 m"):
        attack(game, weak, foe, metres=301)
    attack(game, weak, foe, *MISS, metres=20)
    assert told(game, HeroAttacked)[-1].modifiers == (("range", -2), ("STR minimum", -2))


def test_a_skill_stands_in_for_activation_when_it_is_better(game):
    plain, smith = make(game, "A", "", "Blunderbuss"), make(game, "B", "", "Blunderbuss", "Engineering")
    assert [attacks.activation(game, each, each.arms[0]) for each in (plain, smith)] == [9, 11]


def test_a_misfire_loses_the_shot_and_makes_no_smoke(game):
    gunner = make(game, "Gunner", "", "Repeater Pistol")
    attack(game, gunner, make(game, "Foe"), 4, 3, 3)
    assert fresh(game, gunner).arms[0].loaded == 3
    assert not told(game, HeroOverawed)


def test_blackpowder_twice_is_eight_dice_and_the_awed_lose_a_phase(game):
    gunner, foe = make(game, "Gunner", "DEX 12", "Blunderbuss"), make(game, "Foe")
    fight(game, [gunner], [foe])
    attack(game, gunner, foe, *HIT, *MISS, 3, 3, *[3] * 8)
    assert told(game, HeroOverawed)[0].targets == ((foe.id, Awe.AWED),)
    assert up(game) == (6, "Gunner")


def test_a_presence_attack_is_free_once_a_phase(game):
    ulla, foe = make(game, "Ulla", "DEX 12, PRE 13"), make(game, "Foe", "EGO 15")
    fight(game, [ulla], [foe])
    load(game, 6, 6, 2)
    deeds.perform(game, HeroPresence(ulla.id, (foe.id,)))
    assert told(game, HeroOverawed)[0].targets == ((foe.id, Awe.UNMOVED),)
    with pytest.raises(Refusal, match="already"):
        deeds.perform(game, HeroPresence(ulla.id, (foe.id,)))
    assert up(game) == (12, "Ulla")


def test_sigmars_fire_has_one_charge_and_meets_no_defence(game):
    priest, foe = make(game, "Priest", "STR 13", "Sigmar's Fire"), make(game, "Foe", "PD 8, ED 8")
    foe = attack(game, priest, foe, *HIT, 2, 2, 2, 2, *QUIET_SMOKE)
    assert (foe.stun, foe.body) == (12, 10)
    with pytest.raises(Refusal, match="can't be reloaded"):
        deeds.perform(game, HeroReload(priest.id, "Sigmar's Fire"))
    recovery.rest(game, fresh(game, priest))
    assert attack(game, priest, foe, *HIT, *QUIET_SMOKE, immune=True).stun == 12


def test_a_gun_takes_a_whole_turn_to_reload_at_half_dcv(game):
    gunner, foe = make(game, "Gunner", "SPD 3, DEX 12, DCV 6", "Wheellock Rifle"), make(game, "Foe")
    attack(game, gunner, foe, *MISS)
    fight(game, [gunner], [foe])
    deeds.perform(game, HeroReload(gunner.id, "Wheellock Rifle"))
    for expected in [(12, "Foe"), (6, "Foe")]:
        assert (up(game), fresh(game, gunner).dcv, fresh(game, gunner).arms[0].loaded) == (expected, 3, 0)
        wait(game)
    assert (up(game), fresh(game, gunner).arms[0].loaded) == ((12, "Gunner"), 1)


def test_a_fast_crossbow_reload_leaves_half_a_phase_to_shoot_in(game):
    archer, foe = make(game, "Archer", "DEX 12", "Light Crossbow", "Fast Draw (Crossbows)"), make(game, "Foe")
    attack(game, archer, foe, *MISS)
    fight(game, [archer], [foe])
    load(game, *HIT)
    deeds.perform(game, HeroReload(archer.id, "Light Crossbow"))
    with pytest.raises(Refusal, match="Full Phase"):
        phases.take_recovery(game, fresh(game, archer))
    attack(game, archer, foe, *MISS)
    assert up(game) == (12, "Foe")


def test_no_gun_is_loaded_on_horseback(game):
    rider = make(game, "Rider", "", "Wheellock Pistol")
    attack(game, rider, make(game, "Foe"), *MISS)
    sheets.change(game, rider, mounted=True)
    with pytest.raises(Refusal, match="saddle"):
        deeds.perform(game, HeroReload(rider.id, "Wheellock Pistol"))


@pytest.mark.parametrize(
    ("old_rules", "dwarf", "faces", "body"),
    [(False, False, (), 10), (True, True, (), 10), (True, False, HIT, 10), (True, False, (*MISS, 4, 1), 6)],
)
def test_under_the_old_rules_an_eighteen_may_burst_a_gun(game, old_rules, dwarf, faces, body):
    game.put(HeroSettings(game.new_id(), old_rules))
    gunner = make(game, "Gunner", "", "Wheellock Pistol", dwarf=dwarf)
    attack(game, gunner, make(game, "Foe"), *NATURAL_18, *faces)
    assert (fresh(game, gunner).body, bool(told(game, HeroGunBurst))) == (body, bool(faces))


def dodge(game, moment_of, defender):
    [moment] = game.under(HeroMoment, moment_of.id)
    opening = next(each for each in moment.openings if each.use == "dcv")
    deeds.spend(game, moment, opening, fresh(game, defender), opening.needed)


@pytest.mark.parametrize(("second", "in_time"), [(MISS, True), ((4, 4, 3, 2, 2), False)])
def test_a_hit_can_be_turned_after_others_have_acted_until_its_victim_changes(game, second, in_time):
    ulla, first, other = make(game, "Ulla", player=1), make(game, "A", "DEX 14"), make(game, "B", "DEX 12")
    load(game, 3, 3)
    sessions.open_session(game)
    fight(game, [ulla], [first, other])
    attack(game, first, ulla, 4, 4, 3, 5, 5)
    attack(game, other, ulla, *second)
    if in_time:
        dodge(game, first, ulla)
        assert (fresh(game, ulla).stun, luck.points(game, ulla.id), up(game)) == (20, 5, (12, "Ulla"))
    else:
        with pytest.raises(Refusal, match="moved on"):
            dodge(game, first, ulla)


def test_no_points_are_offered_against_an_eighteen(game):
    ulla = make(game, "Ulla", "OCV 8", player=1)
    load(game, 6, 6)
    sessions.open_session(game)
    attack(game, ulla, make(game, "Foe"), *NATURAL_18)
    assert not told(game, deeds.HeroPointsOffered)


@pytest.mark.parametrize(
    ("xp", "points", "complications"), [(15, 89, 25), (104, 169, 25), (110, 180, 50), (200, 255, 50)]
)
def test_a_replacement_loses_a_tenth_of_the_experience(game, xp, points, complications):
    old = sheets.change(game, make(game, "Old", player=1), xp=xp, dtl=365)
    heir = building.create(game, "Heir", 1, {}, replaces=old)
    assert (heir.points, heir.complications_due, heir.dtl) == (points, complications, 183)


def test_days_to_live_stop_at_a_year(game):
    ulla = sheets.change(game, make(game, "Ulla", player=1), dtl=360)
    sessions.change_days(game, ulla, 12)
    assert fresh(game, ulla).dtl == 365


def _any_move(game, rng, fray):
    hero = game.get(Hero, rng.choice(fray.up))
    roll = rng.random()
    if roll < 0.3 and (moments := list(game.all(HeroMoment))):
        opening = rng.choice((moment := rng.choice(moments)).openings)
        deeds.spend(game, moment, opening, game.get(Hero, opening.hero), max(1, opening.needed))
    elif roll < 0.35:
        deadlines.ring(game, game.under(deadlines.Deadline, fray.id)[0])
    elif roll < 0.4:
        phases.hold(game, hero)
    elif roll < 0.5:
        deeds.perform(game, HeroReload(hero.id, hero.arms[0].name))
    elif roll < 0.55:
        phases.take_recovery(game, hero)
    else:
        foe = rng.choice(fray.sides[1 - fray.side_of(hero.id)])
        deeds.perform(game, HeroAttack(hero.id, foe, attacks.ready_weapons(hero)[0]))


@pytest.mark.parametrize("seed", range(10))
def test_a_random_fight_always_waits_for_someone_able_and_ends(game, seed):
    rng, game.dice = random.Random(seed), RandomDice(seed)
    kit = "Fast Draw (Early Firearms)", "Fast Draw (Crossbows)"
    heroes = [
        make(game, name, f"STR 20, SPD {rng.randint(1, 4)}", rng.choice(list(ARMOURY)), *kit, player=1)
        for name in "ABCD"
    ]
    sessions.open_session(game)
    fray = fight(game, heroes[:2], heroes[2:])
    for _ in range(1000):
        with suppress(Refusal):
            _any_move(fork := Play(game, None, 0, game.dice), rng, fray)
            game = fork
        if (fray := game.get(Fray, fray.id)).over:
            break
        assert fray.up
        assert not any(game.get(Hero, id).trouble for id in fray.up)
        assert len(game.all(deadlines.Deadline)) == 1
    assert fray.over
    assert not game.all(deadlines.Deadline)
    assert not any(each.fray for each in game.all(Hero))
