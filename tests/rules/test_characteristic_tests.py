import pytest

from rules.characteristic_tests import Outcome, compare


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        (Outcome(True, 2), Outcome(True, 1)),
        (Outcome(True, 0), Outcome(False, 3)),
        (Outcome(False, -1), Outcome(False, -2)),
    ],
)
def test_a_pass_beats_a_failure_and_then_the_better_margin_wins(winner, loser):
    assert (compare(winner, loser), compare(loser, winner), compare(winner, winner)) == (1, -1, 0)
