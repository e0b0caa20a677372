import pytest

from benchmarks import battles
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.simulation.running import simulate
from tests.rules.underhive.battle.actors import refused


@pytest.mark.parametrize("seed", range(3))
def test_plans_cut_the_waits_to_a_fifth(seed):
    report = simulate(10, seed, Setup(field="random"))
    assert 0 < 5 * report.waits <= report.waits_by_hand
    assert report.defaulted < 0.1


@pytest.mark.parametrize("seed", range(20))
def test_any_battle_ends_with_no_illegal_state(seed):
    assert battles.any_battle(seed).rounds >= 1


@pytest.mark.parametrize(("per_side", "sides", "most"), [(0, 2, 60), (61, 2, 60), (41, 3, 40)])
def test_a_simulation_is_held_to_the_size_of_a_battle(per_side, sides, most):
    with refused(f"from 1 to {most} fighters"):
        simulate(per_side, 1, Setup(), [None] * sides)
