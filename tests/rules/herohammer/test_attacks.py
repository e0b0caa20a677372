from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.herohammer import attacks, building, hero_actions, recovery
from rules.herohammer.attacks import Attack, Attacked, GunBurst
from rules.herohammer.effects import Effect
from rules.herohammer.heroes import Entry, Settings
from rules.herohammer.presence import PresenceAttackMade
from rules.herohammer.reloading import Reload
from rules.herohammer.wounds import Harmed
from rules.party import sheets
from tests.rules.herohammer.fights import HIT, MISS, NATURAL_18, armed, attack, fight, make, up
from tests.support.games import fresh, told

QUIET_SMOKE = (1,) * 6


def test_strength_under_the_minimum_costs_ocv_and_range_has_a_limit(game):
    weak, foe = make(game, "Weak", "STR 10", "Arbalest"), make(game, "Foe")
    with pytest.raises(Refusal, match="reaches 300 m"):
        attack(game, weak, foe, metres=301)
    attack(game, weak, foe, *MISS, metres=20)
    assert told(game, Attacked)[-1].modifiers == (("range", -2), ("STR minimum", -2))


def test_a_skill_stands_in_for_activation_when_it_is_better(game):
    plain, smith = make(game, "A", "", "Blunderbuss"), make(game, "B", "", "Blunderbuss", "Engineering")
    assert [attacks.activation(game, each, each.arms[0]) for each in (plain, smith)] == [9, 11]


def test_a_misfire_loses_the_shot_and_makes_no_smoke(game):
    gunner = make(game, "Gunner", "", "Repeater Pistol")
    attack(game, gunner, make(game, "Foe"), 4, 3, 3)
    assert fresh(game, gunner).arms[0].loaded == 3
    assert not told(game, PresenceAttackMade)


def test_sigmars_fire_has_one_charge_and_meets_no_defence(game):
    priest, foe = make(game, "Priest", "STR 13", "Sigmar's Fire"), make(game, "Foe", "PD 8, ED 8")
    foe = attack(game, priest, foe, *HIT, 2, 2, 2, 2, *QUIET_SMOKE)
    assert (foe.stun, foe.body) == (12, 10)
    with pytest.raises(Refusal, match="can't be reloaded"):
        hero_actions.perform(game, Reload(priest.id, "Sigmar's Fire"))
    recovery.rest(game, fresh(game, priest))
    assert attack(game, priest, foe, *HIT, *QUIET_SMOKE, immune=True).stun == 12


@pytest.mark.parametrize(
    ("old_rules", "dwarf", "faces", "body"),
    [(False, False, (), 10), (True, True, (), 10), (True, False, HIT, 10), (True, False, (*MISS, 4, 1), 6)],
)
def test_under_the_old_rules_an_eighteen_may_burst_a_gun(game, old_rules, dwarf, faces, body):
    game.put(Settings(game.new_id(), old_rules))
    gunner = make(game, "Gunner", "", "Wheellock Pistol", dwarf=dwarf)
    attack(game, gunner, make(game, "Foe"), *NATURAL_18, *faces)
    assert (fresh(game, gunner).body, bool(told(game, GunBurst))) == (body, bool(faces))


def test_an_attack_is_recorded_with_its_values_and_its_weapon(game):
    ulla, foe = armed(game, "Ulla", "OCV 5", "1d6 Strike, +1 OCV"), make(game, "Foe", "DCV 4")
    attack(game, ulla, foe, 4, 4, 4, 1, modifier=-1)
    modifiers = ("weapon", 1), ("situation", -1)
    assert told(game, Attacked) == [Attacked(ulla.id, foe.id, "hit", 5, 4, modifiers, guarded=0)]
    assert (game.events[-2].words, fresh(game, ulla).end) == ("Sword", 19)


def test_a_blow_reaches_two_metres(game):
    ulla, foe = make(game, "Ulla"), make(game, "Foe")
    attack(game, ulla, foe, *MISS, metres=2)
    with pytest.raises(Refusal, match="reaches 2 m, not 3"):
        attack(game, ulla, foe, metres=3)


@pytest.mark.parametrize(
    ("kit", "manoeuvre", "kind"), [((), "Brace", "ranged"), (["Arbalest"], "Haymaker", "hand-to-hand")]
)
def test_a_manoeuvre_is_for_one_kind_of_attack(game, kit, manoeuvre, kind):
    with pytest.raises(Refusal, match=f"is for {kind} attacks"):
        attack(game, make(game, "Ulla", "", *kit), make(game, "Foe"), manoeuvre=manoeuvre)


@pytest.mark.parametrize(
    ("strength", "situation", "modifiers"),
    [
        (8, {}, {"STR minimum": -1}),
        (7, {}, {"STR minimum": -2}),
        (20, {}, {}),
        (13, {"aim": "Head"}, {"Head": -4}),
        (13, {"aim": "Chest"}, {}),
        (13, {"manoeuvre": "Brace"}, {}),
    ],
)
def test_strength_psl_and_bracing_only_take_penalties_away(game, strength, situation, modifiers):
    ulla = make(game, "Ulla", f"STR {strength}", "Hochland Long Rifle")
    assert dict(Attack(ulla.id, 9, ulla.weapons[0], **situation).modifiers(ulla)) == {
        "weapon": 3,
        **modifiers,
    }


def test_a_called_shot_lands_where_it_was_aimed(game):
    foe = attack(
        game, armed(game, "Ulla", "", "1d6 killing Strike"), make(game, "Foe"), 1, 1, 1, 2, aim="Head"
    )
    assert (foe.stun, foe.body, told(game, Harmed)[0].location) == (20 - (2 * 5 - 2), 10 - 2 * 2, "Head")


@pytest.mark.parametrize(("state", "dmcv"), [({}, 7), ({"stunned": True}, 4), ({"out": True}, 0)])
def test_a_mental_attack_is_omcv_against_dmcv_at_any_range(game, state, dmcv):
    witch, foe = armed(game, "Witch", "OMCV 6", "2d6 mental"), make(game, "Foe", "DMCV 7")
    stare = Attack(witch.id, foe.id, witch.weapons[0], metres=100)
    assert stare.values(witch, sheets.change(game, foe, **state)) == (6, dmcv)


def test_immunity_stops_only_a_no_normal_defense_attack_that_hits(game):
    witch, foe = armed(game, "Witch", "", "1d6 NND"), make(game, "Foe")
    for attacker, faces in ((witch, HIT), (witch, MISS), (make(game, "Ulla"), (*HIT, 1, 1))):
        attack(game, attacker, foe, *faces, immune=True)
    assert [each.result for each in told(game, Attacked)] == ["immune", "miss", "hit"]


def test_an_attack_needs_its_end_unless_it_costs_none(game):
    ulla, foe = sheets.change(game, make(game, "Ulla"), end_lost=19), make(game, "Foe")
    attack(game, ulla, foe, *MISS)
    with pytest.raises(Refusal, match="takes 1 END, and Ulla has 0"):
        attack(game, ulla, foe)
    attack(game, sheets.change(game, make(game, "Archer", "", "Arbalest"), end_lost=25), foe, *MISS)


def test_a_grenade_is_offered_last_and_is_used_up(game):
    ulla = armed(game, "Ulla", "", "4d6", once=True)
    building.add(game, ulla, Entry("gear", "Rope", 0, Effect(), once=True))
    assert [each.name for each in attacks.ready_weapons(fresh(game, ulla))] == ["Strike", "Sword"]
    attack(game, ulla, make(game, "Foe"), *MISS)
    assert [each.name for each in fresh(game, ulla).entries] == ["Rope"]


@pytest.mark.parametrize(
    ("weapon", "state", "reason"),
    [
        ("Blunderbuss", {"loaded": 0}, "is not loaded"),
        ("Blunderbuss", {"burst": True}, "is burst until"),
        ("Sigmar's Fire", {"loaded": 0}, "is spent until"),
    ],
)
def test_a_gun_that_is_empty_or_burst_is_not_offered_or_fired(game, weapon, state, reason):
    ulla = make(game, "Ulla", "", weapon)
    ulla = sheets.change(game, ulla, arms=(replace(ulla.arms[0], **state),))
    assert [each.name for each in attacks.ready_weapons(ulla)] == ["Strike"]
    with pytest.raises(Refusal, match=reason):
        attack(game, ulla, make(game, "Foe"))


@pytest.mark.parametrize(("old_rules", "needs"), [(True, 11), (False, 9)])
def test_tuning_counts_only_under_the_old_rules(game, old_rules, needs):
    game.put(Settings(game.new_id(), old_rules))
    ulla = make(game, "Ulla", "", "Blunderbuss")
    assert attacks.activation(game, ulla, replace(ulla.arms[0], tuned=2)) == needs


def test_a_misfire_loses_the_phase_and_leaves_her_at_half_dcv(game):
    gunner, foe = make(game, "Gunner", "DEX 12, DCV 6", "Blunderbuss"), make(game, "Foe")
    fight(game, [gunner], [foe])
    attack(game, gunner, foe, *MISS)
    assert (told(game, Attacked)[0].result, fresh(game, gunner).dcv, up(game)) == ("misfire", 3, (12, "Foe"))


def test_a_burst_gun_is_out_of_use_and_a_crossbow_never_bursts(game):
    game.put(Settings(game.new_id(), old_reload_rules=True))
    gunner, foe = make(game, "Gunner", "", "Wheellock Pistol"), make(game, "Foe")
    attack(game, gunner, foe, *HIT, *NATURAL_18, *MISS, 1, 1, *QUIET_SMOKE)
    attack(game, make(game, "Archer", "", "Arbalest"), foe, *NATURAL_18)
    assert (told(game, GunBurst), fresh(game, gunner).arms[0].burst) == ([GunBurst(gunner.id, False)], True)


def test_the_dead_cannot_be_attacked(game):
    with pytest.raises(Refusal, match="dead already"):
        attack(game, make(game, "Ulla"), sheets.change(game, make(game, "Foe"), body_lost=20))


def test_a_ranged_power_reaches_a_thousand_metres(game):
    assert armed(game, "Witch", "", "1d6 ranged").weapons[0].reach == 1000
