"""Building, sessions, crafting and rest, as docs/herohammer.md has them."""

import pytest

from rules.errors import Refusal
from rules.herohammer import action_points, building, hero_actions, recovery, sessions, wounds
from rules.herohammer.checks import Cast, Casting, SkillRoll
from rules.herohammer.checks import Tested as Rolled
from rules.herohammer.crafting import BrewPlan, Craft, Crafted, GunPlan, Workshop
from rules.herohammer.damage import Damage
from rules.herohammer.effects import Effect
from rules.herohammer.heroes import Entry, Settings
from rules.herohammer.weapons import ARMOURY
from rules.party import sheets
from tests.rules.herohammer.fights import facts, fight, make
from tests.support.games import fresh, load, told


@pytest.fixture
def ulla(game):
    return make(game, "Ulla", player=1)


def entry(kind, cost, name="Thing"):
    return Entry(kind, name, cost, Effect())


def test_she_spends_seventy_five_points_and_no_more(game, ulla):
    building.learn(game, ulla, "stealth", 5)
    building.arm(game, fresh(game, ulla), ARMOURY["Hochland Long Rifle"])
    building.learn(game, fresh(game, ulla), "Stealth", 1)
    building.add(game, fresh(game, ulla), entry("complication", 25, "Hunted"))
    building.add(game, fresh(game, ulla), entry("perk", 55))
    for kind, reason in (("perk", "76 points, out of 75.$"), ("complication", "room for 0 more")):
        with pytest.raises(Refusal, match=reason):
            building.add(game, fresh(game, ulla), entry(kind, 1, "More"))
    building.add(game, fresh(game, ulla), entry("complication", 5, "Maimed"), by_gm=True)
    building.drop(game, fresh(game, ulla), "Thing")
    bought = told(game, building.Bought)
    assert [each.cost for each in bought] == [13, 15, -8, 0, 55, 0, -55]
    assert [each.left for each in bought] == [62, 47, 55, 55, 0, 0, 55]
    assert [each.dropped for each in bought] == [False] * 6 + [True]
    assert (fresh(game, ulla).complications, fresh(game, ulla).owed) == (30, 0)


@pytest.mark.parametrize(("skill", "increases"), [("Stealth", 6), ("Stealth", -1), ("Fast Draw", 0)])
def test_a_skill_takes_up_to_five_increases_and_fast_draw_a_kind(game, ulla, skill, increases):
    with pytest.raises(Refusal):
        building.learn(game, ulla, skill, increases)


def test_a_skill_keeps_the_basis_that_it_was_given(game, ulla):
    building.learn(game, ulla, "Lore", 0, "EGO")
    building.learn(game, fresh(game, ulla), "Charm", 0)
    building.learn(game, fresh(game, ulla), "lore", 2)
    found = [(each.name, each.basis, each.increases) for each in fresh(game, ulla).skills]
    assert found == [("Lore", "EGO", 2), ("Charm", "PRE", 0)]


@pytest.mark.parametrize(
    "take_back",
    [
        lambda game, hero, **gm: building.set_characteristics(game, hero, {"STR": 9, "DEX": 11}, **gm),
        lambda game, hero, **gm: building.drop(game, hero, "Stealth", **gm),
        lambda game, hero, **gm: building.drop(game, hero, "Thing", **gm),
        lambda game, hero, **gm: building.learn(game, hero, "Stealth", 0, **gm),
    ],
)
def test_after_experience_only_the_gm_takes_things_back(game, ulla, take_back):
    building.add(game, ulla, entry("complication", 10))
    sessions.award(game, fresh(game, ulla), 2)
    building.learn(game, fresh(game, ulla), "Stealth", 1)
    building.add(game, fresh(game, ulla), entry("gear", 0, "Rope"))
    ulla = fresh(game, ulla)
    assert ulla.points == 75 + 2 - 15
    assert facts(game)[-1].startswith("gains 2 XP, and has 62 to spend. Another 15 points are held back")
    with pytest.raises(Refusal, match="only the GM"):
        take_back(game, ulla)
    take_back(game, ulla, by_gm=True)
    assert fresh(game, ulla) != ulla


def test_nothing_is_bought_in_a_fight_but_by_the_gm(game, ulla):
    fight(game, [ulla], [make(game, "Foe")])
    with pytest.raises(Refusal, match="in a fight"):
        building.arm(game, fresh(game, ulla), ARMOURY["Arbalest"])
    with pytest.raises(Refusal, match="in a fight"):
        building.create(game, "Heir", 1, {}, replaces=fresh(game, ulla))
    building.arm(game, fresh(game, ulla), ARMOURY["Arbalest"], by_gm=True)
    assert [each.name for each in fresh(game, ulla).weapons] == ["Arbalest", "Strike"]


def test_experience_is_taken_back_only_as_far_as_none(game, ulla):
    sessions.award(game, ulla, 1)
    with pytest.raises(Refusal, match="only 1 XP"):
        sessions.award(game, fresh(game, ulla), -2)
    sessions.award(game, fresh(game, ulla), -1)
    assert [fact[:10] for fact in facts(game)] == ["gains 1 XP", "loses 1 XP"]


def test_lost_sanity_is_paid_for_again_and_none_is_sold(game, ulla):
    with pytest.raises(Refusal, match="can't be sold"):
        building.set_characteristics(game, ulla, {"SAN": 9})
    assert make(game, "Madman", "SAN 9").spent == 0
    for change in (1, -3, 1, 5, -12, 9):
        sessions.change_sanity(game, fresh(game, ulla), change)
    assert facts(game)[1:] == [
        "loses 3 SAN, and has 7",
        "regains 1 SAN, and has 8",
        "regains 2 SAN, and has 10",
        "loses 10 SAN, and has 0",
        "regains 9 SAN, and has 9",
    ]
    building.set_characteristics(game, fresh(game, ulla), {"SAN": 10, "STR": 11})
    assert (fresh(game, ulla)["SAN"], fresh(game, ulla)["STR"], fresh(game, ulla).spent) == (10, 11, 6)


def test_activation_is_tuned_under_the_old_rules_for_a_point_each_up_to_seventeen(game):
    ulla = make(game, "Ulla", "", "Wheellock Rifle", "Arbalest", player=1)
    gun, bow = ulla.arms
    with pytest.raises(Refusal, match="old rules"):
        building.tune(game, ulla, gun, 1)
    game.put(Settings(game.new_id(), old_reload_rules=True))
    for arm, reason in ((bow, "no Activation"), (gun, r"past \+5")):
        with pytest.raises(Refusal, match=reason):
            building.tune(game, ulla, arm, 6)
    building.tune(game, ulla, gun, 5)
    assert (fresh(game, ulla).spent, game.events[-1].words) == (5, "Wheellock Rifle at Activation 17-")


def test_a_session_rolls_points_for_the_living_and_turns_those_left_into_days(game, ulla):
    sheets.change(game, ulla, dtl=70)
    sheets.change(game, make(game, "Corpse", player=2), body_lost=20)
    npc = make(game, "Bandit")
    with pytest.raises(Refusal, match="No session"):
        sessions.close_session(game)
    load(game, 3, 4)
    sessions.open_session(game)
    with pytest.raises(Refusal, match="open already"):
        sessions.open_session(game)
    assert [action_points.points(game, each.id) for each in (ulla, npc)] == [7, 0]
    with pytest.raises(Refusal, match="takes 8 HAP"):
        action_points.pay(game, ulla, 8)
    assert action_points.pay(game, ulla, 2) == 5
    sessions.close_session(game, xp=3)
    assert told(game, sessions.DaysChanged) == [sessions.DaysChanged(ulla.id, 5, 75, "Silver")]
    assert [each.opened for each in told(game, sessions.SessionChanged)] == [True, False]
    assert (fresh(game, ulla).xp, action_points.points(game, ulla.id), sessions.current(game)) == (3, 0, None)


def test_a_replacement_takes_over_the_points_that_were_left(game, ulla):
    load(game, 3, 4)
    sessions.open_session(game)
    heir = building.create(game, "Heir", 1, {}, replaces=ulla)
    assert (action_points.points(game, heir.id), fresh(game, ulla).retired, heir.dwarf) == (7, True, False)
    sessions.close_session(game)
    assert fresh(game, heir).xp == 0


@pytest.mark.parametrize(
    ("work", "plans", "faces", "days", "modifier", "made", "once"),
    [
        ("scroll", {}, (), 8, None, True, [True]),
        ("masterwork", {}, (), 30, None, True, [False]),
        ("alchemical", {"brew": BrewPlan(thrown=True)}, (2, 2, 3), 5, -1, True, [True]),
        ("alchemical", {"brew": BrewPlan()}, (3, 3, 3), 5, 0, False, []),
        ("special", {"gun": GunPlan(pistol=True)}, (3, 3, 3), 10, -2, True, []),
        ("special", {"gun": GunPlan(pistol=True)}, (3, 3, 4), 10, -2, False, []),
    ],
)
def test_crafting_costs_days_either_way_and_experience_on_success(
    game, work, plans, faces, days, modifier, made, once
):
    smith = sheets.change(game, make(game, "Smith", "", "Gunsmith", player=1), dtl=30)
    load(game, *faces)
    hero_actions.perform(game, Craft(smith.id, "Thing", work, 2, Effect(), Workshop(), **plans))
    smith, xp = fresh(game, smith), 2 if made else 0
    assert told(game, Crafted) == [Crafted(smith.id, made, modifier, xp)]
    assert (smith.dtl, smith.spent, [each.once for each in smith.entries]) == (30 - days, 3 + xp, once)
    assert len(smith.arms) == (made and "gun" in plans)


@pytest.mark.parametrize(
    ("days", "xp", "gun", "reason"),
    [
        (9, 0, None, "takes 10 Days"),
        (10, 76, None, "76 points"),
        (10, 0, GunPlan(pistol=True, shots=2), "Engineering"),
        (10, 0, GunPlan(pistol=True, psl=1), "Engineering"),
    ],
)
def test_crafting_needs_the_days_the_points_and_the_skill(game, ulla, days, xp, gun, reason):
    sheets.change(game, ulla, dtl=days)
    with pytest.raises(Refusal, match=reason):
        hero_actions.perform(game, Craft(ulla.id, "Thing", "special", xp, Effect(), Workshop(), gun))


@pytest.mark.parametrize(("modifier", "margin"), [({}, 0), ({"modifier": -1}, -1), ({"modifier": 2}, 2)])
def test_a_roll_passes_at_or_under_its_target(game, ulla, modifier, margin):
    load(game, 3, 4, 4)
    hero_actions.perform(game, SkillRoll(ulla.id, "DEX", **modifier))
    assert told(game, Rolled)[0].test == action_points.Test(11, margin, margin >= 0)


def test_a_spell_costs_end_and_a_point_adds_ten_active_points(game, ulla):
    load(game, 1, 1)
    sessions.open_session(game)
    hero_actions.perform(game, Casting(ulla.id, Entry("spell", "Light", 5, Effect(), active=30)))
    [latest] = game.all(hero_actions.LatestAction)
    hero_actions.spend(game, latest, latest.chances[0], ulla, 2)
    assert told(game, Cast) == [Cast(ulla.id, 30, 3), Cast(ulla.id, 50, 3)]
    assert (fresh(game, ulla).end, action_points.points(game, ulla.id)) == (17, 0)


@pytest.mark.parametrize(("months", "body"), [((), 1), ((2,), 9), ((3,), 10)])
def test_rest_restores_stun_and_end_and_rec_in_body_a_month(game, ulla, months, body):
    recovery.rest(game, sheets.change(game, ulla, stun_lost=25, end_lost=5, body_lost=9, out=True), *months)
    assert told(game, recovery.Recovered) == [
        recovery.Recovered("rest", ((ulla.id, 20, 20, body),), (ulla.id,))
    ]


@pytest.mark.parametrize(("lost", "reason"), [(0, "rested already"), (10, "is dying"), (20, "is dead")])
def test_who_cannot_rest(game, ulla, lost, reason):
    with pytest.raises(Refusal, match=reason):
        recovery.rest(game, sheets.change(game, ulla, body_lost=lost))


@pytest.mark.parametrize(("body", "needs"), [(0, 11), (-1, 11), (-2, 10), (-6, 8)])
def test_first_aid_is_at_minus_one_for_every_two_body_below_zero(game, ulla, body, needs):
    medic = make(game, "Medic", "", "Paramedics")
    sheets.change(game, ulla, body_lost=10 - body)
    for over in (1, 0):
        load(game, 3, 3, needs - 6 + over)
        hero_actions.perform(game, wounds.FirstAid(medic.id, ulla.id))
        assert fresh(game, ulla).dying == bool(over)
    with pytest.raises(Refusal, match="for the dying"):
        hero_actions.perform(game, wounds.FirstAid(medic.id, ulla.id))


def test_a_hazard_is_rolled_for_each_victim_and_reopens_a_wound(game, ulla):
    kurt = sheets.change(game, make(game, "Kurt"), body_lost=10, stable=True)
    load(game, 5, 2, 1, 1)
    wounds.hazard(game, [ulla, kurt], Damage(1, killing=True))
    found = [(each.left.stun, each.left.body, each.states) for each in told(game, wounds.Harmed)]
    assert found == [(12, 5, ()), (19, -1, ("dying",))]


def test_the_gm_sets_what_is_left_and_stun_decides_who_is_out(game, ulla):
    with pytest.raises(Refusal, match="full STUN is 20"):
        wounds.overrule(game, ulla, {"STUN": 21})
    for now, out in (({"STUN": 0}, True), ({"BODY": 4, "END": 20}, True), ({"STUN": 1}, False)):
        wounds.overrule(game, fresh(game, ulla), now)
        assert fresh(game, ulla).out == out
    assert (fresh(game, ulla).stun, fresh(game, ulla).body) == (1, 4)
