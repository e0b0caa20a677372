import pytest

from rules.underhive import gangs, injuries
from rules.underhive.sector.cards import wording
from rules.underhive.sector.cards.records import PlayedCard, deck_of, in_play, is_on
from rules.underhive.sector.deck import dealing, drawing, effects, patrols, prizes
from rules.underhive.sector.records import current_turn
from rules.underhive.sector.seasons import renewal
from tests.rules.underhive.builders import change, now, rolling, told
from tests.rules.underhive.sector.builders import (
    at,
    card,
    configure,
    confront,
    deck,
    force,
    forget,
    posted,
    running,
    set_hex,
    set_turn,
    standing,
    until,
)


def deal(game, *faces, upcoming=""):
    """Open the turn with this card drawn, and return the cards that are then in play."""
    change(game, deck_of(game), upcoming=upcoming)
    forget(game)
    with rolling(game, *faces):
        dealing.open_turn(game, current_turn(game))
    return [played.card for played, _ in in_play(game)]


@pytest.mark.parametrize(("season", "turns_left"), [(0, [3, 2]), (3, [2, 1])])
def test_an_event_runs_for_its_turns_but_not_past_the_season(game, season, turns_left):
    renewal.set_length(game, season)
    deck(game, fair={"turns": 3, "offers": 1})
    until(game, "assessment")
    drawing.switch(game, on=False)
    until(game, "assessment")
    played = told(game, dealing.CardPlayed)
    assert ([it.turns_left for it in played], [it.continued for it in played]) == (turns_left, [False, True])
    news = [[each.new for each in wording.bulletins(game, turn)] for turn in (1, 2, 3, 5)]
    assert news == [[], [True], [False], []]
    dealing.new_season(game)
    assert not game.all(PlayedCard)


def test_a_new_campaign_has_its_deck_turned_on(game, without_events):
    without_events(game)
    assert is_on(game)


def test_a_card_is_announced_first_and_then_only_what_its_own_words_cannot_say(game, cats):
    deck(
        game,
        feast={"falls_on": "underdog", "volunteers": ("juve",), "ailment": "sewage_sickness", "victims": 1},
    )
    deal(game, 1, upcoming="feast")
    assert game.events[0].event == dealing.CardPlayed("feast", cats.id, "", 1)
    assert [type(each.event) for each in game.events[1:]] == [
        gangs.Joined,
        injuries.Injured,
        effects.FightersAfflicted,
        drawing.NextCardSet,
    ]
    assert [type(each) for each in posted(game)] == [dealing.CardPlayed, effects.FightersAfflicted]


def test_the_new_event_leads_those_that_go_on(game):
    deck(game, calm={})
    running(game, card(game, "old", weight=0), last=2)
    running(game, card(game, "overdue", weight=0), last=1)
    set_turn(game, number=2)
    deal(game, upcoming="calm")
    assert [(each.card, each.turns_left, each.continued) for each in posted(game)] == [
        ("calm", 1, False),
        ("old", 1, True),
        ("overdue", 1, True),
    ]


@pytest.mark.parametrize(("goal", "ranked"), [("raid", True), ("beat", False)])
def test_a_raid_remembers_the_ranks_as_the_turn_opened(game, cats, dogs, goal, ranked):
    deck(game, hunt={"goal": goal, "falls_on": "leader"})
    deal(game, upcoming="hunt")
    assert in_play(game)[0][0].ranks == (dogs.id, cats.id) * ranked


@pytest.mark.parametrize("stuck", [{"falls_on": "leader"}, {"site": "their_land"}], ids=["no gang", "no hex"])
def test_a_card_with_nowhere_to_land_is_replaced_by_another(game, dogs, stuck):
    standing(game, dogs, status="fled")
    deck(game, stuck={"weight": 1, **stuck}, calm={"weight": 1})
    assert deal(game, upcoming="stuck") == ["calm"]


def test_with_nothing_fresh_that_can_be_played_a_card_that_needs_no_gang_or_hex_comes_again(game):
    unfit = {
        "never": {"weight": 0},
        "vetoed": {},
        "placed": {"site": "open_ground"},
        "named": {"falls_on": "leader"},
    }
    deck(game, stuck={"weight": 1, "site": "their_land"}, calm={"weight": 1}, **unfit)
    for key in ("calm", *unfit):
        running(game, game.catalogue.events[key], over=True)
    change(game, deck_of(game), vetoed=("vetoed",))
    assert deal(game) == ["calm"]


def test_with_nothing_at_all_to_play_the_turn_has_no_event(game):
    deck(game, never={"weight": 0})
    assert deal(game) == []


def test_the_authorities_move_only_while_events_are_on(game):
    deck(game, never={"weight": 0})
    running(game, card(game, weight=0))
    force(game, "arbites", "F4")
    deal(game)
    assert len(told(game, patrols.ForceMoved)) == 1
    drawing.switch(game, on=False)
    deal(game)
    assert [type(each) for each in posted(game)] == [dealing.CardPlayed]


@pytest.mark.parametrize(
    ("last", "length", "over"), [(1, 0, True), (2, 0, False), (2, 2, False), (2, 1, True)]
)
def test_an_event_ends_with_its_last_turn_or_the_seasons(game, last, length, over):
    configure(game, turns=length)
    played = running(game, card(game), last=last)
    dealing.close_turn(game, current_turn(game))
    assert now(game, played).over == over


@pytest.mark.parametrize("repeats", [False, True])
def test_a_prize_is_paid_as_the_turn_ends_and_ends_the_event_unless_it_repeats(game, cats, repeats):
    played = running(game, card(game, goal="hold", credits=40, repeats=repeats), last=3, spot="C3")
    dealing.close_turn(game, current_turn(game))
    assert (told(game, prizes.PrizeWon), now(game, cats).credits) == (
        [prizes.PrizeWon("rush", cats.id, "C3")],
        40,
    )
    assert (now(game, played).winners, now(game, played).over) == ((cats.id,), not repeats)


@pytest.mark.parametrize(("beaten", "credits"), [(False, 30), (True, 80)])
def test_beating_an_events_force_spares_the_toll_and_ends_it(game, dogs, beaten, credits):
    flamingos, _ = force(game, "flamingos", "G5"), change(game, dogs, credits=80)
    played = running(game, card(game, toll=50), last=3, gang=dogs.id, force=flamingos.id)
    confront(game, "G5", dogs, flamingos, winner=dogs.id if beaten else None)
    dealing.close_turn(game, current_turn(game))
    assert (now(game, dogs).credits, now(game, played).over) == (credits, beaten)


def test_a_new_season_lifts_what_is_running_and_puts_every_card_back(game):
    deck(game, calm={})
    change(game, deck_of(game), vetoed=("calm",))
    running(game, card(game), hazards=(set_hex(game, "A1", hazard=True).spot,))
    dealing.new_season(game)
    assert (at(game, "A1").hazard, in_play(game)) == (False, [])
    assert (deck_of(game).upcoming, deck_of(game).vetoed) == ("", ())


@pytest.mark.parametrize("length", [0, 12])
def test_an_event_of_two_turns_ends_with_the_second(game, length):
    configure(game, turns=length)
    deck(game, fair={"turns": 2})
    deal(game, upcoming="fair")
    assert in_play(game)[0][0].last == 2
