"""Standings, titles, the next season, the map that a gang sees, and what a bot makes of it."""

import pytest

from rules import choices
from rules.audience import Viewer
from rules.errors import Refusal
from rules.underhive.battle.state.records import Battle
from rules.underhive.profiles import rating
from rules.underhive.records import settings
from rules.underhive.sector import grid, hexes, ranking
from rules.underhive.sector.assessment import judgement
from rules.underhive.sector.bots import answers
from rules.underhive.sector.consolidation import deals
from rules.underhive.sector.maps import known_map, layouts
from rules.underhive.sector.season_records import Standing, TurnResult, season_of, turns_after
from rules.underhive.sector.seasons import finale, renewal
from tests.rules.underhive.builders import change, fighter, foe, gang, new_game, now, told
from tests.rules.underhive.sector.builders import at, own, standing


@pytest.mark.parametrize("xp", [21, 121, 3000])
def test_the_next_season_helps_the_loser_and_shares_the_map_out_again(game, cats, dogs, xp):
    fighter(game, xp=xp)
    grub = foe(game, status="captive", captor=cats.id)
    own(game, cats, "A1")
    standing(game, cats, sanctions=2)
    aid = min(500, 25 + max(0, rating(game, cats) - rating(game, dogs)) // 2)
    renewal.begin_next(game, 13)
    assert told(game, renewal.SeasonBegan) == [renewal.SeasonBegan(2, {dogs.id: aid})]
    assert (now(game, dogs).credits, now(game, grub).status, season_of(game).number) == (aid, "active", 2)
    assert hexes.map_state_of(game, cats.id).sanctions == 0
    for each, station in ((cats, "C3"), (dogs, "F6")):
        assert {it.spot for it in hexes.territories(game, each.id)} == set(grid.around(station))
    renewal.set_length(game, 12)
    assert [turns_after(game, number) for number in (13, 24, 25)] == [11, 0, 0]


def test_a_new_campaign_is_brisk_and_twelve_turns_long(without_seasons):
    without_seasons(game := new_game())
    assert (settings(game).pace, settings(game).turns) == ("brisk", 12)


def test_a_title_goes_to_the_highest_figure_unless_all_tie(game, cats, dogs):
    vex, _ = fighter(game, xp=50), foe(game, status="dead", out_in_turn=1)
    first, second = Standing(cats.id, 9, 7, 1, 0, 0, 900), Standing(dogs.id, 8, 6, 1, 2, 0, 950)
    for number, rows in enumerate([(first, second), (second, first), (first, second)], 1):
        game.put(TurnResult(game.new_id(), number, rows, {}))
    finale.end_season(game)
    titles = {each.honour: (each.holder, each.figure) for each in told(game, finale.SeasonEnded)[0].titles}
    assert titles.pop("veteran", (vex.id,))[0] == vex.id
    assert titles == {
        "land": (cats.id, 7),
        "climb": (cats.id, 1),
        "rating": (dogs.id, 950),
        "losses": (dogs.id, 2),
        "graves": (dogs.id, 1),
    }
    assert season_of(game).over


def test_with_no_map_any_battle_between_players_is_worth_two_points():
    game = new_game()
    cats, dogs, rats = gang(game), gang(game, "Dogs"), change(game, gang(game, "Rats"), boss=None)
    for rival, turn in ((dogs, 1), (rats, 1), (dogs, None)):
        game.put(Battle(game.new_id(), "", (rival.id, cats.id), turn, over=True, winner=cats.id))
    assert [(it.gang, it.points, it.wins, it.losses) for it in ranking.standings(game)] == [
        (cats.id, 2, 1, 0),
        (dogs.id, 0, 0, 1),
    ]


@pytest.mark.parametrize(
    ("centre", "window"), [("H6", (5, 3, 5, 5)), ("A1", (0, 0, 5, 5)), ("Q13", (12, 8, 5, 5))]
)
def test_a_close_view_has_its_hex_in_the_middle_and_stays_on_the_map(game, cats, centre, window):
    seen = known_map.map_known_to(game, Viewer(), centre)
    assert (seen.window, len(seen.plots), seen.public) == (window, 25, True)


def test_a_gang_sees_its_own_land_and_where_it_can_go(game, cats, dogs, vex):
    viewer = Viewer((cats.id,))
    whole = known_map.map_known_to(game, viewer)
    labels = {each.spot: each.label for each in whole.marked}
    assert (whole.window, labels["C4"], labels["F5"], whole.public) == ((0, 0, 17, 13), "Slag", "", False)
    assert [(each.tag, each.territories) for each in whole.banners] == [("W", 6), ("S", 6)]
    near = known_map.survey_around(game, viewer, known_map.own_gang(game, viewer))
    assert (near.window, {"C5", "I2"} <= set(near.reach)) == ((0, 0, 6, 6), True)
    with pytest.raises(Refusal, match="from A1 to Q13"):
        at(game, "R1")


def test_a_sector_has_a_spare_station_for_every_four_gangs():
    made = [layouts.for_gangs(gangs, 1) for gangs in (3, 6, 10, 11)]
    assert [list(each.grounds.values()).count("station") for each in made] == [4, 10, 10, 13]
    assert [each == layouts.dust_falls() for each in made] == [False, True, True, False]


def test_a_hex_is_judged_by_its_income_once_scouted_and_by_the_land_beside_it(game, cats):
    def worth(spot, land, *scouts):
        return judgement.hex_worth(game, cats.id, change(game, at(game, spot), land=land, scouted_by=scouts))

    assert worth("A9", "holestead", cats.id) - worth("A9", "slag", cats.id) == 35 - 15
    assert worth("A9", "slag", cats.id) < worth("A9", "slag") == worth("A9", "holestead")
    assert worth("A9", "slag") < worth("A9", "gambling_den", cats.id)
    assert worth("A9", "slag") < worth("C5", "slag") < worth("D4", "slag")


@pytest.mark.parametrize(
    ("bot_holds", "credits", "status"),
    [(True, 1, "captive"), (True, 70, "active"), (False, 1, "active"), (False, 90, "captive")],
)
def test_a_bot_answers_a_ransom_by_what_the_captive_is_worth(game, cats, dogs, bot_holds, credits, status):
    cats, vex = change(game, cats, credits=100), fighter(game, status="captive", captor=dogs.id)
    asker, bot = (cats, dogs) if bot_holds else (dogs, cats)
    deals.propose(game, asker, vex, credits)
    assert answers.answer_for(game, bot)
    assert (now(game, vex).status, list(choices.pending(game, vex))) == (status, [])
