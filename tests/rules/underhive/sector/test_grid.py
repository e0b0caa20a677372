import pytest

from rules.errors import Refusal
from rules.underhive.sector import grid
from tests.rules.underhive.sector.builders import refused


def test_hexes_around_a_station_run_clockwise_from_north():
    assert grid.around("C3") == ("C2", "D2", "D3", "C4", "B3", "B2")
    assert grid.around("F6") == ("F5", "G6", "G7", "F7", "E7", "E6")


@pytest.mark.parametrize("typed", ["C7", "c7", " c 7 ", "C-07", "C7 · Slag, yours"])
def test_a_hex_is_read_as_players_type_it(typed):
    assert grid.read(typed) == "C7"


@pytest.mark.parametrize("typed", ["", "7C", "C0", "C", "ABC1", "C100", "C٣"])
def test_what_is_not_a_hex_is_refused(typed):
    with pytest.raises(Refusal, match="like C7"):
        grid.read(typed)


def test_columns_go_on_past_z():
    assert [grid.name(column, 0) for column in (25, 26, 27)] == ["Z1", "AA1", "AB1"]
    assert grid.place("AB3") == (27, 2)


@pytest.mark.parametrize(
    ("spot", "place"),
    [("A1", (0, 0)), ("Z9", (25, 8)), ("AA10", (26, 9)), ("AZ1", (51, 0)), ("BA99", (52, 98))],
)
def test_hexes_are_named_as_a_spreadsheets_cells_are(spot, place):
    assert (grid.name(*place), grid.place(spot)) == (spot, place)


def test_a_refusal_quotes_forty_letters_of_what_was_typed():
    refused(f'^"{"x" * 40}" is not', grid.read, "x" * 41)


def test_the_column_is_known_before_the_row_is_typed():
    assert [grid.column_of(typed) for typed in ("c", " AB1", "7", "ABC")] == [2, 27, None, None]


def test_a_hex_on_the_top_or_left_edge_has_fewer_neighbours():
    assert [grid.around(spot) for spot in ("A1", "B1")] == [("B1", "A2"), ("C1", "C2", "B2", "A2", "A1")]


def test_distance_is_the_fewest_steps_between_two_hexes():
    reached = {"H8"}
    for steps in range(1, 5):
        ring = {step for spot in reached for step in grid.around(spot)} - reached
        assert (len(ring), {grid.distance("H8", spot) for spot in ring}) == (6 * steps, {steps})
        reached |= ring


def test_of_two_hexes_as_near_the_western_and_then_the_northern_is_taken():
    assert grid.nearest("C3", ["A9", "D3", "B3", "B2"]) == "B2"
    assert grid.nearest("C3", []) is None


def test_the_farthest_hex_is_judged_by_its_nearest_neighbour():
    assert grid.farthest(["A2", "A5", "A8"], ["A1", "A9"]) == "A5"
    assert grid.farthest(["A2", "A5"], []) == "A2"


@pytest.mark.parametrize(
    ("stops", "path"),
    [
        ("A1 E1 E3", "A1 B1 C1 D1 E1 E2 E3"),
        ("C2 G2", "C2 D1 E2 F1 G2"),
        ("C3 D6", "C3 C4 D4 D5 D6"),
        ("D6 C3", "D6 D5 D4 C4 C3"),
        ("E8 G4", "E8 E7 F6 F5 G5 G4"),
    ],
)
def test_a_track_keeps_to_the_straight_line_and_in_a_tie_goes_above_it(stops, path):
    assert grid.track(*stops.split()) == tuple(path.split())
