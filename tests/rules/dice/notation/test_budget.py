"""Odds are exact only if the work fits a budget of steps. Otherwise they are simulated."""

import pytest

from rules.dice import chances


@pytest.fixture
def limit(monkeypatch):
    def limit(**limits):
        for name, value in limits.items():
            monkeypatch.setattr(f"rules.dice.notation.chances.{name}", value)

    return limit


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        pytest.param("d200", 200 * 2, id="each face, and its fraction"),
        pytest.param("20d20>200", 20 * 20, id="each face of each die"),
        pytest.param("d100k>90k>91k>92", 100 * 3, id="each face against each selector"),
        pytest.param("d30%d30", 30 * 30, id="each pair"),
        pytest.param("d20/d20", 20 * 20 * 3, id="each pair, as three operations on a fraction"),
        pytest.param("(d8, d8, d8)kh1", 8**3 * 3 * 2, id="each member of each way, made and ranked"),
        pytest.param("(d8/2, d8, d8)kh1", 8**3 * 3 * 2 * 3, id="the same with fractions"),
        pytest.param("d40xo>0", 40 * 40, id="each face after each face"),
        pytest.param("3d100kh1>0", 100 * 5, id="each face made, selected, scored, ranked and compared"),
        pytest.param("12d20kh6", 20 * 6 * 6 // 2, id="each face at each pair of ranks"),
        pytest.param("30d6kh30>0", 6 * 30 * 30 // 2, id="each pair of many ranks"),
        pytest.param("3d6kh1kl1", 56 * 2 * 3, id="each die of each throw against each selector"),
    ],
)
def test_each_piece_of_work_costs_from_one_step_to_five(limit, text, pieces):
    limit(EXACT_STEPS=pieces, MOST_TRIALS=1)
    assert not chances(text).exact
    limit(EXACT_STEPS=5 * pieces)
    assert chances(text).exact


@pytest.mark.parametrize(
    "text", ["1000d1000", "500d100kh250", "100d1000kh1kl1", "(" + "d999," * 99 + ")kh1"], ids=range(4)
)
def test_a_huge_roll_is_simulated_without_first_being_tried(limit, text):
    limit(MOST_TRIALS=2)
    pauses = []
    assert chances(text, lambda: pauses.append(1)).trials == 2
    assert len(pauses) < 110


def test_a_simulation_gives_the_same_answer_each_time(limit):
    limit(MOST_TRIALS=30)
    found = chances("d100!")
    assert (found.exact, found.trials, found) == (False, 30, chances("d100!"))


@pytest.mark.parametrize(
    ("light", "heavy"),
    [
        ("d6+1", "d6/1"),
        ("d6+1", "d6+1.5"),
        ("d6", "20d6"),
        ("20d6", "20d6kh1"),
        ("d6", "d6+1+1"),
        ("d6+1+1", "2x d6+1+1"),
        ("40d6+1", "40d6/1"),
    ],
)
def test_a_heavier_roll_gets_far_fewer_trials(limit, light, heavy):
    limit(EXACT_STEPS=0, SIMULATION_STEPS=200)
    assert chances(light).trials > 1.5 * chances(heavy).trials > 0
