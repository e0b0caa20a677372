import pytest

from rules.underhive import psychic
from tests.rules.underhive.throws import thrown


@pytest.mark.parametrize(
    ("faces", "success", "perils"),
    [((3, 4), True, False), ((4, 4), False, False), ((1, 1), True, True), ((6, 6), False, True)],
)
def test_a_power_is_a_leadership_test_and_double_one_or_six_brings_perils(faces, success, perils):
    assert thrown(faces, psychic.roll_power, 7) == (success, perils)


def test_in_the_shadow_the_two_highest_of_three_dice_count():
    assert thrown([1, 1, 6], psychic.roll_power, 7, shadow=True) == (True, False)
    assert thrown([6, 1, 6], psychic.roll_power, 7, shadow=True) == (False, True)


def test_no_other_double_brings_perils():
    assert not any(thrown([face, face], psychic.roll_power, 7).perils for face in (2, 3, 4, 5))
