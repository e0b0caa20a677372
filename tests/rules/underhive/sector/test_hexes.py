import pytest

from rules.underhive.sector import hexes
from rules.underhive.sector.hexes import Hex
from tests.rules.underhive.builders import fighter, gang, new_game
from tests.rules.underhive.sector.builders import at, force, refused, standing, where


@pytest.mark.parametrize("spot", ["R1", "A14"])
def test_a_hex_past_the_last_column_or_row_is_off_the_map(game, spot):
    assert at(game, "Q13").spot == "Q13"
    refused(f"{spot} is off the map, which runs from A1 to Q13", at, game, spot)


def test_a_campaign_with_no_map_has_no_hexes():
    refused("has no map", at, new_game(), "A1")


def test_a_new_hex_is_free_territory_with_nothing_known_of_it(game):
    here = Hex(1, "A1")
    assert (here.claimable, here.shared, here.landmark, here.home, here.dice) == (
        True,
        False,
        False,
        False,
        0,
    )
    assert not hexes.sector_of(game).provisional


@pytest.mark.parametrize(
    ("status", "on_map", "outlaw", "fled"),
    [
        ("lawful", True, False, False),
        ("outlaw", True, True, False),
        ("fled", False, False, True),
        ("called", False, False, False),
    ],
)
def test_a_gang_that_has_fled_or_has_yet_to_come_stands_nowhere(
    game, cats, vex, status, on_map, outlaw, fled
):
    standing(game, cats, status=status)
    assert [rule(game, cats.id) for rule in (hexes.is_on_map, hexes.is_outlaw, hexes.has_fled)] == [
        on_map,
        outlaw,
        fled,
    ]
    assert (where(game, vex), hexes.crowd(game)) == (("C3", {"C3": {cats.id: [vex]}}) if on_map else ("", {}))


def test_a_gang_that_was_never_placed_is_neither_outlawed_nor_fled(game):
    late = gang(game, "Late")
    assert not any(rule(game, late.id) for rule in (hexes.is_on_map, hexes.is_outlaw, hexes.has_fled))
    assert (where(game, fighter(game, of=late)), hexes.parties(game, late.id)) == ("", {})


def test_captives_and_those_in_the_cells_are_not_at_large(game, cats, dogs, vex):
    fighter(game, "Held", status="captive", captor=dogs.id)
    fighter(game, "Jailed", bail=1)
    assert hexes.at_large(game, cats.id) == [vex]


def test_one_gangs_welcome_keeps_the_peace_both_ways(game, cats, dogs, rats):
    standing(game, cats, guests=(dogs.id,))
    assert [hexes.is_welcome(game, dogs.id, host) for host in (cats.id, dogs.id, None, rats.id)] == [
        True,
        True,
        True,
        False,
    ]
    assert not hexes.is_welcome(game, cats.id, dogs.id)
    assert [
        hexes.at_peace(game, one.id, other.id) for one, other in ((cats, dogs), (dogs, cats), (cats, rats))
    ] == [True, True, False]


def test_a_hex_is_contested_by_all_but_its_owner_her_guests_and_the_authorities(game, cats, dogs, rats):
    standing(game, cats, guests=(dogs.id,))
    everyone = [cats.id, dogs.id, rats.id, force(game, "arbites", "C4").id]
    found = [hexes.intruders(game, at(game, spot), everyone) for spot in ("C4", "D4", "C3", "I7")]
    assert found == [[rats.id], everyone[:3], [], []]
