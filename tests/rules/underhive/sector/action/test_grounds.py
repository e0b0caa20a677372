import pytest

from rules.errors import Refusal
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.setup import saved_fields, staging
from rules.underhive.battle.state.records import Battle, Battlefield
from rules.underhive.sector.action import confrontations, grounds
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.records import Terms
from tests.rules.underhive.builders import change, member
from tests.rules.underhive.sector.builders import at

YARD = Field(("." * 12,) * 12)


def fought_on(game, raid, **terms):
    confrontations.fight(game, raid, Terms(**terms))
    [battlefield] = game.all(Battlefield)
    return battlefield.field


def tie(game, name="The yard"):
    saved_fields.save(game, saved_fields.draft(game, member(game).id, name, YARD), name, ["E6"])


@pytest.mark.parametrize(
    ("land", "place"), [("drinking_hole", "bar"), ("workshop", "factory"), ("vents", "tunnels"), ("slag", "")]
)
def test_a_hex_is_fought_over_in_a_place_that_suits_its_territory(game, raid, land, place):
    change(game, at(game, "E6"), land=land)
    assert fought_on(game, raid).place == place


def test_a_hex_is_fought_over_on_the_one_field_that_is_tied_to_it_with_no_river_cut_in(game, raid):
    change(game, at(game, "E6"), river="sewage")
    tie(game)
    with pytest.raises(Refusal, match="E6 is tied to The yard"):
        tie(game, "Another")
    assert fought_on(game, raid) == YARD
    assert [each.river for each in game.all(Battle)] == [None]


def test_a_scenario_that_needs_water_passes_over_a_dry_field(game, raid):
    tie(game)
    assert fought_on(game, raid, scenario="purification_plant").wet


def test_each_hex_has_its_own_seed_from_1_to_9999(game):
    seeds = [grounds.setup_for(game, Hex(id, "A1"), Terms()).seed for id in (0, 1, 9998, 9999)]
    assert seeds == [1, 2, 9999, 1]


@pytest.mark.parametrize(("spot", "kind"), [("C3", "station"), ("I7", "settlement"), ("H7", "settlement")])
def test_a_station_a_town_or_a_guilder_hex_has_a_field_of_its_kind(game, spot, kind):
    assert grounds.setup_for(game, at(game, spot), Terms()).field == kind


def test_a_freeform_battle_has_the_hexs_river_and_no_field(game):
    found = [grounds.setup_for(game, at(game, spot), Terms("freeform")) for spot in ("K12", "A1")]
    assert found == [staging.Setup(river="sewage", current="rolled"), staging.Setup()]
