import pytest

from rules.errors import Refusal
from rules.underhive.sector import grid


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
