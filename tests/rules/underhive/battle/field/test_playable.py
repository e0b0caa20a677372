import pytest

from rules.errors import Refusal
from rules.underhive.battle.field import playable
from tests.rules.underhive.battle.maps import field


def test_a_field_is_from_six_by_six_to_fifty_two_by_ninety_nine():
    playable.require_size(6, 6)
    playable.require_size(52, 99)
    for size in ((5, 6), (6, 5), (53, 99), (52, 100)):
        with pytest.raises(Refusal, match="from 6 to 52 squares wide, and from 6 to 99 deep"):
            playable.require_size(*size)


def test_a_battle_needs_twenty_four_squares_that_every_side_can_reach():
    split = field({"A5:F5": "#"}, 6)
    playable.require_playable(split.with_starts({(0, 0): 0, (5, 3): 1}))
    with pytest.raises(Refusal, match="is 23 squares"):
        playable.require_playable(split.with_signs({(0, 0): "#"}))
    with pytest.raises(Refusal, match="Side 2 would start"):
        playable.require_playable(split.with_starts({(0, 0): 0, (0, 5): 1}))


def test_sides_start_at_the_far_ends_of_a_floor_that_is_not_open_at_both():
    assert playable.with_starts(field(size=6)) == field(size=6)
    corridor = field({"A1:L12": "#", "B2:D11": "."}, 12)
    starts = playable.with_starts(corridor).start_squares
    assert max(y for _, y in starts[0]) <= 3
    assert min(y for _, y in starts[1]) >= 8
    chosen = corridor.with_starts({(1, 5): 0})
    assert playable.with_starts(chosen) == chosen
