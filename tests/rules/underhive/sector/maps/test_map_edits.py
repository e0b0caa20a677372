from rules.underhive.sector.maps import map_edits
from tests.rules.underhive.builders import change
from tests.rules.underhive.sector.builders import at, where


def test_a_hazard_clears_a_hex_until_it_is_lifted(game, cats, vex):
    change(game, vex, at="C4")
    map_edits.declare_hazard(game, at(game, "C4"))
    assert at(game, "C4").owner is None
    assert where(game, vex) != "C4"
    map_edits.lift_hazard(game, at(game, "C4"))
    assert at(game, "C4").owner == cats.id
