import pytest

from rules.errors import Refusal
from rules.herohammer import attacks, hero_actions, recovery
from rules.herohammer.attacks import Attacked, GunBurst
from rules.herohammer.heroes import Settings
from rules.herohammer.presence import Overawed
from rules.herohammer.reloading import Reload
from tests.rules.herohammer.fights import HIT, MISS, NATURAL_18, attack, make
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
    assert not told(game, Overawed)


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
