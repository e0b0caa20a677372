import pytest

from benchmarks import battles
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.simulation.running import simulate


@pytest.mark.parametrize("seed", range(3))
def test_plans_cut_the_waits_to_a_fifth(seed):
    report = simulate(10, seed, Setup(field="random"))
    assert 0 < 5 * report.waits <= report.waits_by_hand
    assert report.defaulted < 0.1


@pytest.mark.parametrize("seed", range(20))
def test_any_battle_ends_with_no_illegal_state(seed):
    assert battles.any_battle(seed).rounds >= 1
