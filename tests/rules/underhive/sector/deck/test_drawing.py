"""Which card comes, whom it falls on and how long it runs, as docs/events.md has it."""

from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.underhive.catalogue import Card
from rules.underhive.sector import hexes
from rules.underhive.sector.cards import wording
from rules.underhive.sector.cards.records import PlayedCard, deck_of
from rules.underhive.sector.deck import dealing, drawing, sites
from rules.underhive.sector.seasons import renewal
from tests.rules.underhive.builders import rolling, told
from tests.rules.underhive.sector.builders import at, until


def deck(game, **cards):
    made = {key: Card(key, key.title(), **facts) for key, facts in cards.items()}
    game.catalogue = replace(game.catalogue, events=made)
    drawing.switch(game, on=True)


@pytest.mark.parametrize(
    ("whom", "gangs", "faces", "place"),
    [
        ("everyone", 4, (), None),
        ("leader", 1, (), None),
        ("leader", 2, (), 1),
        ("underdog", 3, (), 3),
        ("underdog", 4, (4,), 4),
        ("underdog", 4, (5,), 3),
    ],
)
def test_whom_a_card_singles_out(game, whom, gangs, faces, place):
    with rolling(game, *faces):
        assert sites.single_out(game, Card("x", "X", falls_on=whom), list(range(1, gangs + 1))) == place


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


def test_no_event_takes_a_base_or_one_of_a_gangs_last_four_territories(game, cats):
    assert sites.may_close(game, [at(game, "C3"), at(game, "C4"), at(game, "A9")]) == [
        at(game, "C4"),
        at(game, "A9"),
    ]
    for spot, spared in (("C2", False), ("D2", True)):
        game.put(replace(at(game, spot), owner=None))
        assert (not sites.may_close(game, hexes.territories(game, cats.id))) == spared
