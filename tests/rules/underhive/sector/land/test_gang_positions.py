from itertools import combinations

import pytest

from bot.ui.pictures import COLOURS
from rules.underhive.sector import grid, hexes, simulation
from rules.underhive.sector.hexes import Claim, Hex
from rules.underhive.sector.land import gang_positions
from rules.underhive.sector.maps import setup
from tests.rules.underhive.builders import fighter, foe, gang, told
from tests.rules.underhive.sector.builders import at, force, npc, own, set_hex, standing, where


def test_neighbours_on_a_full_map_seldom_share_a_colour():
    game = simulation.founded(24, seed=1)
    setup.begin_play(game)
    placed = list(game.all(hexes.GangMapState))
    assert len({each.colour for each in placed}) == 24
    assert len(COLOURS) == gang_positions.HUES
    alike = [(a, b) for a, b in combinations(placed, 2) if a.colour % 8 == b.colour % 8]
    assert sum(grid.distance(a.base, b.base) <= 5 for a, b in alike) <= 1


def test_the_most_isolated_station_is_far_from_gangs_and_not_from_forces_or_those_that_fled(game, dogs):
    force(game, "arbites", "N2")
    standing(game, dogs, status="fled", base="N2")
    assert gang_positions.most_isolated(game, [at(game, "B8"), at(game, "N2")]).spot == "N2"


def test_the_first_eight_gangs_get_a_hue_each_and_the_ninth_that_of_the_farthest(game):
    late = [gang(game, spot) for spot in ("A2", "A3", "A4", "A5", "Q13", "A6", "A1", "B1")]
    force(game, "arbites", "A1")
    colours = [gang_positions.establish(game, each.id, each.name).colour for each in late]
    assert colours == [2, 3, 4, 5, 6, 7, 8 + 6, 8 + 1]


def test_a_gang_that_is_established_again_keeps_its_colour_and_gathers_its_fighters(game, dogs):
    grub = foe(game, at="A1")
    assert (gang_positions.establish(game, dogs.id, "I2").colour, where(game, grub)) == (1, "I2")


def test_land_that_is_given_up_keeps_only_what_it_contains(game, cats, dogs):
    here = set_hex(game, "C4", home=True, dice=3, claim=Claim(dogs.id, 1))
    gang_positions.give_up(game, [here])
    assert at(game, "C4") == Hex(here.id, "C4", land="slag", scouted_by=(cats.id,))


def test_a_gang_drops_only_its_own_claims(game, cats, dogs):
    set_hex(game, "A1", claim=Claim(cats.id, 1))
    set_hex(game, "A2", claim=Claim(dogs.id, 1))
    gang_positions.dispossess(game, cats.id)
    assert [at(game, spot).claim for spot in ("A1", "A2")] == [None, Claim(dogs.id, 1)]


def test_those_in_a_hex_fall_back_to_the_nearest_land_and_only_the_free_are_named(game, cats, dogs):
    party = (
        fighter(game, at="E3"),
        fighter(game, "Held", at="E3", status="captive", captor=dogs.id),
        fighter(game, "Nix", at="A1"),
    )
    gang_positions.fall_back(game, cats.id, "E3")
    assert [where(game, each) for each in party] == ["D2", "D2", "A1"]
    assert told(game, gang_positions.FellBack) == [gang_positions.FellBack(cats.id, (party[0].id,), "D2")]


def test_a_gang_with_no_other_land_falls_back_to_its_base_or_stays_there(game, cats):
    vex = fighter(game, at="A1")
    gang_positions.give_up(game, game.under(Hex, cats.id))
    for spot in ("A1", "C3"):
        gang_positions.fall_back(game, cats.id, spot)
    assert told(game, gang_positions.FellBack) == [gang_positions.FellBack(cats.id, (vex.id,), "C3")]


@pytest.mark.parametrize(
    ("owned", "hazards", "retreat"),
    [("", "", "A2"), ("A2", "", "B1"), ("A2", "B1", "A2"), ("", "A2 B1", "A1")],
)
def test_a_landless_gang_of_the_gms_falls_back_one_hex_to_free_ground_if_it_can(
    game, cats, owned, hazards, retreat
):
    scavvies = npc(game, "A1")
    for spot in owned.split():
        own(game, cats, spot)
    for spot in hazards.split():
        set_hex(game, spot, hazard=True)
    gang_positions.fall_back(game, scavvies.id, "A1")
    assert list(hexes.parties(game, scavvies.id)) == [retreat]


def test_a_gang_of_the_gms_that_holds_land_falls_back_to_it(game):
    own(game, scavvies := npc(game, "A1"), "A9")
    gang_positions.fall_back(game, scavvies.id, "A1")
    assert list(hexes.parties(game, scavvies.id)) == ["A9"]
