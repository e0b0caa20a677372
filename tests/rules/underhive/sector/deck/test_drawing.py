"""Which card comes, whom it falls on and how long it runs, as docs/events.md has it."""

import pytest

from rules.errors import Refusal
from rules.underhive.sector.cards.records import Deck, PlayedCard, deck_of
from rules.underhive.sector.deck import drawing
from rules.underhive.sector.season_records import Season
from tests.rules.underhive.builders import new_game, rolling, told
from tests.rules.underhive.sector.builders import (
    deck,
    forget,
    heard_by,
    posted,
    refused,
    running,
    thrown,
)


def test_a_card_waits_for_its_first_turn_and_objectives_alternate(game):
    deck(game, calm={}, dull={}, late={"from_turn": 3}, never={"weight": 0}, hunt={"goal": "raid"})

    def left(turn):
        return [each.key for each in drawing.remaining(game, turn)]

    found = []
    for key in ("hunt", "calm"):
        game.put(PlayedCard(game.new_id(), key, 1, 1, over=True))
        found += left(2), left(3)
    assert found == [["calm", "dull"], ["calm", "dull", "late"], ["dull"], ["dull", "late"]]
    with pytest.raises(Refusal, match="on already"):
        drawing.switch(game, on=True)


def test_choosing_a_card_lifts_its_veto(game):
    deck(game, calm={})
    drawing.veto(game)
    assert (deck_of(game).vetoed, drawing.upcoming(game)) == (("calm",), None)
    drawing.choose(game, game.catalogue.events["calm"])
    assert (deck_of(game).vetoed, told(game, drawing.NextCardSet)[-1].chosen) == ((), True)


def drawable(game, turn=1):
    return [each.key for each in drawing.remaining(game, turn)]


def test_events_are_switched_on_and_off_once_and_the_gm_has_no_say_while_they_are_off(game):
    refused("off already", drawing.switch, game, on=False)
    deck(game, calm={})
    drawing.switch(game, on=False)
    assert told(game, drawing.DeckSwitched) == [drawing.DeckSwitched(True), drawing.DeckSwitched(False)]
    refused("Events are off", drawing.veto, game)
    assert len(game.all(Deck)) == 1


def test_the_next_card_is_drawn_by_weight_in_secret_for_the_next_turn(game):
    deck(game, rare={"weight": 1}, common={"weight": 3, "from_turn": 2}, late={"from_turn": 3})
    forget(game)
    with rolling(game, 1, 2):
        drawing.draw(game)
        drawing.draw(game)
    assert [(it.card, it.chosen) for it in told(game, drawing.NextCardSet)] == [
        ("rare", False),
        ("common", False),
    ]
    assert (heard_by(game, drawing.NextCardSet), posted(game), thrown(game, "Event")) == (
        [(), ()],
        [],
        [(4, "")] * 2,
    )


def test_a_cards_first_turn_counts_from_the_start_of_the_season(game):
    game.put(Season(game.new_id(), 2, first_turn=13))
    deck(game, late={"from_turn": 2})
    assert (drawable(game, 13), drawable(game, 14)) == ([], ["late"])


def test_a_card_that_is_running_or_vetoed_is_not_drawn(game):
    deck(game, calm={}, dull={})
    running(game, game.catalogue.events["calm"])
    running(game, game.catalogue.events["dull"], over=True)
    assert drawable(game) == ["dull"]
    drawing.choose(game, game.catalogue.events["dull"])
    drawing.veto(game)
    drawing.veto(game)
    assert (drawable(game), told(game, drawing.CardVetoed)) == ([], [drawing.CardVetoed()])


@pytest.mark.parametrize(
    ("played", "fresh"),
    [([], ["hunt"]), (["dulled", "dulled", "hunted"], ["calm"]), (["hunted", "dulled"], ["hunt"])],
)
def test_a_card_with_an_objective_comes_first_and_then_every_other_turn(game, played, fresh):
    deck(game, calm={}, hunt={"goal": "raid"}, hunted={"goal": "raid", "weight": 0}, dulled={"weight": 0})
    for key in played:
        running(game, game.catalogue.events[key], over=True)
    assert drawable(game) == fresh


def test_a_campaign_with_no_map_gets_only_the_cards_that_need_none():
    game = new_game()
    deck(game, calm={}, placed={"site": "open_ground"}, hunt={"goal": "raid"}, strike={"maglev": "stopped"})
    assert ([each.key for each in drawing.remaining_for_next(game)], drawing.upcoming(game)) == (
        ["calm"],
        None,
    )
    refused("Hunt needs a map", drawing.choose, game, game.catalogue.events["hunt"])
