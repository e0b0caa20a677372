import pytest

from rules.underhive.records import Settings, settings
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.hexes import Claim
from rules.underhive.sector.land import gang_positions
from rules.underhive.sector.season_records import last_result, season_of
from rules.underhive.sector.seasons import news, renewal
from tests.rules.underhive.builders import fighter, foe, gang, new_game, now, told
from tests.rules.underhive.sector.builders import (
    at,
    configure,
    forget,
    fought,
    holdings,
    own,
    posted,
    refused,
    set_hex,
    standing,
)


def test_a_new_campaign_is_brisk_and_twelve_turns_long(without_seasons):
    without_seasons(game := new_game())
    assert (settings(game).pace, settings(game).turns) == ("brisk", 12)


def test_a_seasons_length_is_set_beside_the_other_settings(game, without_seasons):
    configure(game, turn_days=7)
    without_seasons(game)
    renewal.set_length(game, 20)
    assert [(each.turn_days, each.pace, each.turns) for each in game.all(Settings)] == [(7, "brisk", 20)]


@pytest.mark.parametrize(
    ("lead", "aid"), [(-40, (25, 50 + 20)), (101, (25 + 50, 50 + 70)), (950, (500, 500))]
)
def test_each_loser_gets_25_a_place_and_half_the_gap_to_the_best_rating_up_to_500(
    game, cats, dogs, rats, lead, aid
):
    fighter(game, xp=100 + lead)
    foe(game, xp=100)
    fighter(game, "Rat", of=rats, xp=60)
    own(game, cats, "A1")
    renewal.begin_next(game, 13)
    assert told(game, renewal.SeasonBegan) == [renewal.SeasonBegan(2, {dogs.id: aid[0], rats.id: aid[1]})]
    assert [now(game, each).credits for each in (cats, dogs, rats)] == [0, *aid]


def test_the_next_season_clears_the_score_and_the_law_and_sends_captives_home(game, cats, dogs):
    grub = foe(game, status="captive", captor=cats.id)
    standing(game, cats, sanctions=2, guests=(dogs.id,))
    news.record_result(game, 12)
    forget(game)
    renewal.begin_next(game, 13)
    assert (season_of(game).number, season_of(game).first_turn, season_of(game).over, last_result(game)) == (
        2,
        13,
        False,
        None,
    )
    assert (now(game, grub).status, standing(game, cats).sanctions, standing(game, cats).guests) == (
        "active",
        0,
        (),
    )
    assert [type(each) for each in posted(game)] == [renewal.SeasonBegan]


def test_each_gang_starts_again_around_its_own_station(game, cats, dogs):
    own(game, cats, "A1")
    own(game, cats, "E6")
    set_hex(game, "A9", claim=Claim(cats.id, 12))
    renewal.begin_next(game, 13)
    assert [holdings(game, each) for each in (cats, dogs)] == [
        {spot, *grid.around(spot)} for spot in ("C3", "F6")
    ]
    assert at(game, "A9").claim is None


def test_gangs_with_no_station_take_what_is_left_the_last_placed_first_and_then_are_outlawed(
    game, cats, dogs, rats
):
    for station in gang_positions.vacant_stations(game):
        set_hex(game, station.spot, ground="neutral")
    own(game, dogs, "A1")
    own(game, cats, "A2")
    own(game, cats, "Q1")
    set_hex(game, "F6", ground="neutral", owner=None)
    standing(game, dogs, base="E6")
    standing(game, rats, base="C3")
    renewal.begin_next(game, 13)
    assert ([standing(game, each).base for each in (cats, rats)], hexes.is_outlaw(game, dogs.id)) == (
        ["C3", "B8"],
        True,
    )


def test_the_next_season_waits_for_a_battle_to_end(game, cats, dogs):
    fought(game, cats, dogs, None, over=False)
    refused("still going on", renewal.begin_next, game, 13)


def test_a_campaign_with_no_map_has_a_next_season_too():
    game = new_game()
    fought(game, cats := gang(game), dogs := gang(game, "Dogs"), dogs, stake=None)
    renewal.begin_next(game, 13)
    assert told(game, renewal.SeasonBegan) == [renewal.SeasonBegan(2, {cats.id: 25})]
