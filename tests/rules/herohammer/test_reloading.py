from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.herohammer import hero_actions, phases, reloading
from rules.herohammer.heroes import Awe, Settings
from rules.herohammer.phases import Loading
from rules.herohammer.reloading import Reload
from rules.herohammer.skills import FAST_DRAW
from rules.herohammer.weapons import ARMOURY
from rules.party import sheets
from tests.rules.herohammer.fights import HIT, MISS, attack, fight, lucky, make, offers, up, wait
from tests.support.games import fresh, load, told


def test_a_gun_takes_a_whole_turn_to_reload_at_half_dcv(game):
    gunner, foe = make(game, "Gunner", "SPD 3, DEX 12, DCV 6", "Wheellock Rifle"), make(game, "Foe")
    attack(game, gunner, foe, *MISS)
    fight(game, [gunner], [foe])
    hero_actions.perform(game, Reload(gunner.id, "Wheellock Rifle"))
    for expected in [(12, "Foe"), (6, "Foe")]:
        assert (up(game), fresh(game, gunner).dcv, fresh(game, gunner).arms[0].loaded) == (expected, 3, 0)
        wait(game)
    assert (up(game), fresh(game, gunner).arms[0].loaded) == ((12, "Gunner"), 1)


def test_a_fast_crossbow_reload_leaves_half_a_phase_to_shoot_in(game):
    archer, foe = make(game, "Archer", "DEX 12", "Light Crossbow", "Fast Draw (Crossbows)"), make(game, "Foe")
    attack(game, archer, foe, *MISS)
    fight(game, [archer], [foe])
    load(game, *HIT)
    hero_actions.perform(game, Reload(archer.id, "Light Crossbow"))
    with pytest.raises(Refusal, match="Full Phase"):
        phases.take_recovery(game, fresh(game, archer))
    attack(game, archer, foe, *MISS)
    assert up(game) == (12, "Foe")


def test_no_gun_is_loaded_on_horseback(game):
    rider = make(game, "Rider", "", "Wheellock Pistol")
    attack(game, rider, make(game, "Foe"), *MISS)
    sheets.change(game, rider, mounted=True)
    with pytest.raises(Refusal, match="saddle"):
        hero_actions.perform(game, Reload(rider.id, "Wheellock Pistol"))


@pytest.mark.parametrize(
    ("weapon", "phases_taken"),
    [("Blunderbuss", [4, 2, 2, 1, 1, 0]), ("Heavy Crossbow", [1, *[0.5] * 5]), ("Arbalest", [2, *[1] * 5])],
)
def test_fast_draw_by_its_margin_at_speed_four(weapon, phases_taken):
    margins = None, 0, 4, 5, 9, 10
    assert [reloading.half_phases(ARMOURY[weapon], 4, each) / 2 for each in margins] == phases_taken


def test_the_old_rules_load_a_gun_in_one_phase():
    assert reloading.half_phases(ARMOURY["Blunderbuss"], 4, None, old_rules=True) == 2


def emptied(game, hero, **state):
    return sheets.change(game, hero, arms=(replace(hero.arms[0], loaded=0),), **state)


def test_outside_a_fight_a_reload_fills_the_weapon_at_once(game):
    ulla = emptied(game, make(game, "Ulla", "", "Repeater Pistol"))
    hero_actions.perform(game, Reload(ulla.id, "Repeater Pistol"))
    assert (fresh(game, ulla).arms[0].loaded, told(game, Loading)) == (4, [Loading(ulla.id, 0)])
    with pytest.raises(Refusal, match="loaded already"):
        hero_actions.perform(game, Reload(ulla.id, "Repeater Pistol"))


@pytest.mark.parametrize(
    ("weapon", "faces", "state", "halves", "left", "then_up", "half_spent"),
    [
        ("Blunderbuss", (6, 5, 4), {}, 8, 3, "Foe", False),
        ("Blunderbuss", (6, 4, 4), {}, 4, 1, "Foe", False),
        ("Blunderbuss", (3, 3, 3), {}, 2, 0, "Foe", False),
        ("Blunderbuss", (3, 3, 3), {"half_spent": True}, 2, 1, "Foe", False),
        ("Blunderbuss", (1, 1, 2), {}, 0, 0, "Ulla", False),
        ("Light Crossbow", (6, 4, 4), {"mounted": True}, 1, 0, "Ulla", True),
        ("Light Crossbow", (6, 4, 4), {"awe": Awe.HESITANT}, 1, 0, "Foe", False),
    ],
)
def test_reloading_at_speed_four_with_fast_draw_at_fourteen(
    game, weapon, faces, state, halves, left, then_up, half_spent
):
    ulla = make(game, "Ulla", "SPD 4, DEX 25", weapon, *FAST_DRAW.values())
    fight(game, [ulla], [make(game, "Foe")])
    emptied(game, ulla, **state)
    load(game, *faces)
    hero_actions.perform(game, Reload(ulla.id, weapon))
    assert told(game, Loading) == [Loading(ulla.id, left, halves)]
    assert (up(game)[1], fresh(game, ulla).half_spent) == (then_up, half_spent)


@pytest.mark.parametrize(
    ("weapon", "faces", "offered"),
    [("Blunderbuss", (3, 3, 3), [3]), ("Arbalest", (3, 3, 3), []), ("Arbalest", (4, 4, 5), [2])],
)
def test_points_are_offered_for_the_next_margin_that_would_load_faster(game, weapon, faces, offered):
    ulla = emptied(game, lucky(game, "Ulla", 9, "", weapon, *FAST_DRAW.values()))
    fight(game, [ulla], [make(game, "Foe")])
    load(game, *faces)
    hero_actions.perform(game, Reload(ulla.id, weapon))
    assert [needed for _, needed, _ in offers(game)] == offered


def test_under_the_old_rules_there_is_no_fast_draw(game):
    game.put(Settings(game.new_id(), old_reload_rules=True))
    ulla = emptied(game, make(game, "Ulla", "", "Blunderbuss", *FAST_DRAW.values()))
    fight(game, [ulla], [make(game, "Foe")])
    hero_actions.perform(game, Reload(ulla.id, "Blunderbuss"))
    assert told(game, Loading) == [Loading(ulla.id, 0, 2)]
