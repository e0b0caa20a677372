import pytest

from rules.errors import Refusal
from rules.underhive.battle.field import playable
from rules.underhive.battle.field.squares import parse
from tests.rules.underhive.battle.field.grounds import names
from tests.rules.underhive.battle.maps import field


def dug(*areas, size=20, barriers=()):
    """Return solid rock with these areas cut out of it."""
    return field({f"A1:{names([(size - 1, size - 1)])}": "#"} | dict.fromkeys(areas, "."), size, barriers)


def starts(made):
    return [names(each) for _, each in sorted(playable.with_starts(made).start_squares.items())]


def is_fought_in_the_middle(made):
    return "H9" in " ".join(starts(made)).split()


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


def test_sides_start_on_a_sixth_of_the_floor_at_its_far_ends_the_first_in_the_north():
    assert starts(dug("B2:P2", "B2:B6", "B6:M6")) == ["L2 M2 N2 O2 P2", "I6 J6 K6 L6 M6"]


def test_a_start_has_twenty_four_squares_at_most():
    assert [len(each.split()) for each in starts(dug("B2:N14", size=15))] == [24, 24]


def test_a_floor_of_under_twenty_four_squares_gets_no_starts():
    assert starts(dug("B2:B13", "B13:N13")) == ["B2 B3 B4 B5", "K13 L13 M13 N13"]
    assert starts(dug("B2:B13", "B13:M13")) == []


@pytest.mark.parametrize(
    ("north", "south", "given"), [("A1:D1", "A6:D6", 0), ("A1:C1", "A6:D6", 2), ("A1:D1", "A6:C6", 2)]
)
def test_a_field_that_is_over_half_open_at_both_ends_needs_no_starts(north, south, given):
    assert len(starts(dug("A2:F5", north, south, size=6))) == given


def test_starts_that_were_chosen_stay():
    assert starts(dug("B2:N14").with_starts({parse("C7"): 0})) == ["C7"]


@pytest.mark.parametrize(
    ("forty", "fifty"),
    [("A1:J4", "A1:J5"), ("K1:T4", "K1:T5"), ("A17:J20", "A16:J20"), ("K17:T20", "K16:T20")],
)
def test_floor_that_reaches_a_corner_may_be_only_the_margin_of_a_map_and_counts_for_half(forty, fifty):
    assert is_fought_in_the_middle(dug("H9:M12", forty))
    assert not is_fought_in_the_middle(dug("H9:M12", fifty))


@pytest.mark.parametrize(("barrier", "chosen"), [("shut", True), ("open", True), ("wall", False)])
def test_floor_with_doors_is_chosen_before_a_larger_one_without(barrier, chosen):
    assert is_fought_in_the_middle(dug("H9:M12", "B2:K6", barriers={"J10 east": barrier})) == chosen


@pytest.mark.parametrize("forty", ["A2:J5", "B1:K4", "K16:T19", "J17:S20"])
def test_floor_that_stops_short_of_a_corner_counts_in_full(forty):
    assert not is_fought_in_the_middle(dug("H9:M12", forty))
