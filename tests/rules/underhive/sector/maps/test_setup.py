import pytest

from rules import choices, deadlines
from rules.errors import Refusal
from rules.play import DAY
from rules.underhive import gangs, territory
from rules.underhive.records import Territory
from rules.underhive.sector import hexes
from rules.underhive.sector.hexes import GangMapState, Hex
from rules.underhive.sector.land import gang_positions
from rules.underhive.sector.maps import layouts, setup
from rules.underhive.sector.maps.layouts import Layout
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import (
    answer,
    asked,
    change,
    gang,
    lapse,
    member,
    new_game,
    options,
    rolling,
    told,
)
from tests.rules.underhive.sector.builders import (
    at,
    force,
    heard_by,
    mapped,
    npc,
    own,
    refused,
    set_hex,
    until,
)

# The settlement's hex, then five times a territory and its hex.
ANY_START = (1, *(2, 1, 1) * 5)


@pytest.fixture
def game():
    game = new_game()
    setup.lay(game, layouts.dust_falls())
    return game


def test_the_example_of_placing_territories_clockwise(game):
    with rolling(game, 3, *(2, 1, 4), *(4, 1, 3), *(1, 2, 6), *(1, 2, 6), *(6, 2, 6)):
        setup.settle(game, gang(game), at(game, "C3"))
    lands = [at(game, spot).land for spot in ("C2", "D2", "D3", "C4", "B3", "B2")]
    assert lands == ["old_ruins", "workshop", "settlement", "slag", "tunnels", "old_ruins"]
    assert [each.spot for each in hexes.territories(game, gang(game).id) if each.home] == ["D3"]


def test_the_highest_d6_chooses_first_and_ties_roll_off(game):
    first, second, third = (gang(game, name) for name in "ABC")
    with rolling(game, 2, 5, 5, 1, 4):
        setup.start(game)
    assert hexes.sector_of(game).queue == (third.id, second.id, first.id)
    assert asked(game)[0].owner == third.boss
    answer(game, "F6", *ANY_START)
    assert at(game, "F6").owner == third.id
    assert "F6" not in [option.key for option in asked(game)[0].options]


def test_a_gang_that_does_not_choose_gets_the_station_farthest_from_the_others(game):
    first, second = gang(game, "A"), gang(game, "B")
    with rolling(game, 6, 1):
        setup.start(game)
    answer(game, "C3", *ANY_START)
    lapse(game, *ANY_START)
    assert (at(game, "C3").owner, at(game, "O11").owner) == (first.id, second.id)


def test_territory_from_before_the_map_is_placed_on_it():
    game = new_game(seed=4)
    hired = gangs.found(game, "Hired", "orlock", member(game), hired=True)
    had = [land.key for land in territory.lands_of(game, hired.id)]
    setup.lay(game, layouts.dust_falls())
    until(game, "assessment")
    assert sorted(each.land for each in hexes.territories(game, hired.id)) == sorted([*had, "settlement"])
    assert not game.all(Territory)


def test_a_late_arrival_gets_a_bare_station():
    game = mapped()
    until(game, "assessment")
    late = gangs.found(game, "Late", "ash_wastes", member(game), hired=True)
    setup.welcome(game)
    assert [each.ground for each in game.under(hexes.Hex, late.id)] == ["station"]
    assert territory.lands_of(game, late.id) == []


def test_a_late_arrival_with_no_station_left_is_an_outlaw():
    game = mapped()
    until(game, "assessment")
    for number in range(len(gang_positions.vacant_stations(game)) + 1):
        last = gang(game, f"Late {number}")
    setup.welcome(game)
    assert hexes.is_outlaw(game, last.id)


def test_a_map_in_use_cannot_be_replaced():
    with pytest.raises(Refusal, match="can't be replaced"):
        setup.lay(mapped(), layouts.generate(2, 1))


def test_a_map_is_laid_with_its_towns_landmarks_and_rivers_and_can_be_laid_again(game):
    setup.lay(
        game, Layout(2, 2, {"A1": "station"}, {"A2": "Scum City"}, (), {"B1": "junction"}, {"B2": "sewage"})
    )
    assert [(it.spot, it.ground, it.town, it.land, it.landmark, it.river) for it in game.all(Hex)] == [
        ("A1", "station", None, "", False, ""),
        ("A2", "town", "Scum City", "", False, ""),
        ("B1", "blank", None, "junction", True, ""),
        ("B2", "blank", None, "", False, "sewage"),
    ]
    assert told(game, setup.MapLaid) == [setup.MapLaid(10), setup.MapLaid(1)]


def test_gangs_roll_for_their_stations_once_and_the_map_then_stays(game):
    npc(game, "")
    refused("no gangs to place", setup.start, game)
    first, second = gang(game, "A"), gang(game, "B")
    with rolling(game, 3, 3, 1, 2):
        setup.start(game)
    assert told(game, setup.RolledForStations) == [setup.RolledForStations(((second.id, 3), (first.id, 3)))]
    assert (len(options(game)), deadlines.next_due(game)) == (10, DAY)
    refused("rolled for their stations already", setup.start, game)
    refused("can't be replaced", setup.lay, game, layouts.dust_falls())


def test_the_last_station_is_given_unasked_and_a_gang_with_none_is_outlawed(game):
    for station in gang_positions.vacant_stations(game):
        if station.spot not in ("C3", "F6"):
            change(game, station, ground="neutral")
    first, second, third = (gang(game, name) for name in "ABC")
    with loaded(game, 1, Order=(6, 5, 4)):
        setup.start(game)
        assert options(game) == ["C3", "F6"]
        choices.answer(game, asked(game)[0], "F6")
    assert told(game, setup.Settled) == [setup.Settled(first.id, "F6"), setup.Settled(second.id, "C3")]
    assert (hexes.is_outlaw(game, third.id), asked(game)) == (True, [])


def test_at_most_a_hundred_stations_are_offered_and_the_default_is_one_of_them(game):
    for each in game.all(Hex):
        change(game, each, ground="station")
    gang_positions.establish(game, gang(game, "Placed").id, "A1")
    gang(game)
    with rolling(game, 1):
        setup.start(game)
    assert (len(options(game)), options(game)[-1]) == (100, asked(game)[0].default)


def test_a_gangs_starting_land_is_told_only_to_it_and_what_has_no_hex_stays_off_the_map(game):
    set_hex(game, "C2", ground="neutral")
    set_hex(game, "D2", landmark=True)
    own(game, gang(game, "Other"), "B2")
    with rolling(game, *ANY_START):
        setup.settle(game, cats := gang(game), at(game, "C3"))
    assert told(game, setup.LandPlaced) == [
        setup.LandPlaced("D2", "settlement", home=True),
        *(setup.LandPlaced(spot, "slag") for spot in ("D3", "C4", "B3")),
    ]
    assert set(heard_by(game, setup.LandPlaced)) == {(cats.id,)}
    assert (len(game.all(Territory)), at(game, "D2").landmark) == (2, False)


def test_green_hivers_that_were_never_asked_count_among_the_five_that_are_brought(game):
    cats = gang(game)
    for _ in range(4):
        territory.gain(game, cats.id, "vents")
    with rolling(game, 6, 6, 6, 6):
        territory.discover(game, cats)
        territory.discover(game, cats)
    with rolling(game, *[1] * 6):
        setup.settle(game, cats, at(game, "C3"))
    assert [each.land for each in told(game, setup.LandPlaced)] == [
        "settlement",
        *["vents"] * 4,
        "green_hivers",
    ]
    assert len(asked(game)) == 1


def test_a_gang_that_comes_while_stations_are_being_chosen_joins_the_back_of_the_queue(game):
    first = gang(game, "A")
    setup.welcome(game)
    assert hexes.sector_of(game).queue == ()
    with rolling(game, 1):
        setup.start(game)
    second = gang(game, "B")
    setup.welcome(game)
    assert hexes.sector_of(game).queue == (first.id, second.id)
    assert [each.owner for each in asked(game)] == [first.boss]
    answer(game, "C3", *ANY_START)
    answer(game, "F6", *ANY_START)
    third = gang(game, "C")
    setup.welcome(game)
    assert [each.owner for each in asked(game)] == [third.boss]


def test_the_first_turn_settles_whoever_has_yet_to_choose(game):
    first, second = gang(game, "A"), gang(game, "B")
    with rolling(game, 6, 1, *ANY_START * 2):
        setup.start(game)
        setup.begin_play(game)
    assert [each.gang for each in told(game, setup.Settled)] == [first.id, second.id]
    assert (asked(game), hexes.sector_of(game).stage) == ([], "in play")


def test_play_on_a_map_with_no_gangs_begins_with_no_roll(game):
    setup.begin_play(game)
    assert told(game, setup.RolledForStations) == []


def test_a_force_that_is_handed_to_a_player_arrives_as_a_gang(game):
    setup.begin_play(game)
    kept, handed = force(game, "arbites", "A1"), force(game, "guilders", "A2")
    change(game, handed, boss=member(game).id)
    setup.welcome(game)
    assert [(each.gang, each.force) for each in game.all(GangMapState)] == [
        (kept.id, "arbites"),
        (handed.id, None),
    ]
