import pytest

from rules.errors import Refusal
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.maps import map_edits
from tests.rules.underhive.sector.builders import at, order, own, until, where


def test_free_movement_crosses_the_gangs_land_and_goes_one_step_beyond(game, cats):
    land = {"C3", "C2", "D2", "D3", "C4", "B3", "B2"}
    beyond = {"C1", "D1", "E2", "E3", "E4", "D4", "C5", "B4", "A4", "A3", "A2", "B1"}
    assert TravelOptions(game, cats.id).walk("B2") == land | beyond


def test_from_anywhere_else_a_fighter_moves_one_hex(game, cats):
    assert TravelOptions(game, cats.id).walk("D4") == {"D4", "D3", "E4", "E5", "D5", "C5", "C4"}


def test_land_that_is_not_contiguous_is_not_crossed_freely(game, cats, vex):
    own(game, cats, "D5")
    with pytest.raises(Refusal, match="can't reach D5"):
        order(game, vex, "move", "D5")


def test_the_maglev_goes_to_any_hex_of_a_line_but_not_on_to_a_second(game, vex):
    order(game, vex, "maglev", "N2")
    with pytest.raises(Refusal, match="can't reach P5"):
        order(game, vex, "maglev", "P5")
    with pytest.raises(Refusal, match="Take the Maglev"):
        order(game, vex, "move", "N2")
    until(game, "assessment")
    order(game, vex, "maglev", "P5")
    until(game, "movement")
    assert where(game, vex) == "P5"


def test_nobody_enters_a_hazard_but_trains_pass_through(game, vex):
    map_edits.declare_hazard(game, at(game, "H2"))
    with pytest.raises(Refusal, match="Hazard"):
        order(game, vex, "maglev", "H2")
    order(game, vex, "maglev", "I2")


def test_only_legal_destinations_are_offered(game, cats, vex, grub):
    ways = TravelOptions(game, cats.id)
    for task in ("move", "maglev", "scout", "claim"):
        offered = ways.destinations([vex], task)
        assert offered
        for there in offered:
            order(game, vex, task, there.spot)
    assert ways.destinations([vex], "assault") == []
