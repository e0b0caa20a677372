from rules.underhive.sector.cards.records import Deck, PlayedCard, prize_spots, runs_itself
from tests.rules.underhive.sector.builders import card, force, running


def test_a_gang_outranks_those_after_it_and_any_that_was_not_ranked():
    played, pairs = PlayedCard(0, "rush", 1, 1, ranks=(7, 8)), ((7, 8), (8, 7), (7, 7), (8, 9), (9, 8))
    assert [pair for pair in pairs if played.outranks(*pair)] == [(7, 8), (8, 9)]


def test_only_a_running_prize_for_holding_a_hex_marks_it(game):
    hold = card(game, goal="hold")
    running(game, hold, spot="A1")
    running(game, hold, spot="A2", over=True)
    running(game, hold)
    running(game, card(game, "rout", goal="rout"), spot="A3")
    assert prize_spots(game) == ["A1"]


def test_a_force_runs_itself_while_events_are_on_or_its_own_event_lasts(game, cats):
    everyone = force(game, "arbites", "A1"), force(game, "guilders", "A2"), cats
    running(game, card(game), force=everyone[0].id)
    assert [runs_itself(game, each.id) for each in everyone] == [True, False, False]
    game.put(Deck(game.new_id()))
    assert [runs_itself(game, each.id) for each in everyone] == [True, True, False]
