import pytest

from rules.errors import Refusal
from rules.herohammer import hero_actions, phases, reloading
from rules.herohammer.reloading import Reload
from rules.herohammer.weapons import ARMOURY
from rules.party import sheets
from tests.rules.herohammer.fights import HIT, MISS, attack, fight, make, up, wait
from tests.support.games import fresh, load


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
