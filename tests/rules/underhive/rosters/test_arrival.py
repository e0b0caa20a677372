from dataclasses import replace

import pytest

from rules import choices
from rules.errors import Refusal
from rules.play import DAY
from rules.underhive.houserules import records
from rules.underhive.records import Fighter, Gang, Territory, roster
from rules.underhive.rosters import arrival
from rules.underhive.rosters.arrival import Arrival, Roster
from tests.rules.underhive.builders import (
    answer,
    asked,
    fighter,
    gang,
    lapse,
    member,
    rolling,
    told,
)

WIDOWS = Gang(0, "Ash Widows", "orlock", None, credits=85, stash=("frag",), notes="A pet rat")


def announce(game, player, *names, lands=("slag",)):
    fighters = tuple(Fighter(0, name, 0, None, "ganger", "ganger") for name in names)
    return arrival.announce(game, player, player, Roster(WIDOWS, fighters, lands))


def test_a_gang_that_the_gm_lets_in_has_all_that_its_sheet_says(game):
    player = member(game)
    arrival.apply_to_join(game, announce(game, player, "Ash", "Mouse"))
    answer(game, "yes")
    made = gang(game, "Ash Widows")
    assert made == replace(WIDOWS, id=made.id, boss=player.id, hired=True)
    assert [(each.name, each.player) for each in roster(game, made.id)] == [
        ("Ash", player.id),
        ("Mouse", player.id),
    ]
    assert ([each.kind for each in game.all(Territory)], list(game.all(Arrival))) == (["slag"], [])
    assert game.events[-1].event == arrival.GangImported(made.id, player.id, 2)


def test_a_gang_with_no_territories_listed_rolls_five_and_its_question_is_withdrawn(game):
    waiting = announce(game, member(game), "Ash", lands=())
    arrival.apply_to_join(game, waiting)
    with rolling(game, *(2, 1) * 5):
        arrival.admit(game, waiting)
    assert (len(game.all(Territory)), asked(game)) == (5, [])


def test_the_gm_is_asked_once_and_a_week_of_silence_turns_it_away(game):
    player = member(game)
    arrival.apply_to_join(game, waiting := announce(game, player))
    with pytest.raises(Refusal, match="asked already"):
        arrival.apply_to_join(game, waiting)
    assert (asked(game)[0].owner, told(game, choices.Asked)[0].by) == (None, 7 * DAY)
    lapse(game)
    assert (list(game.all(Arrival)), told(game, arrival.TurnedAway)) == ([], [arrival.TurnedAway(player.id)])


def test_a_second_sheet_replaces_the_first_and_its_question(game):
    player = member(game)
    arrival.apply_to_join(game, first := announce(game, player))
    second = announce(game, player)
    assert (arrival.current(game, second.id), asked(game)) == (second, [])
    with pytest.raises(Refusal, match="imported or replaced already"):
        arrival.current(game, first.id)


def test_a_sheet_has_to_be_read_again_under_new_house_rules(game):
    waiting = announce(game, member(game))
    records.adopt(game, '{"items":{"sword":{"cost":1}}}')
    with pytest.raises(Refusal, match="house rules have changed"):
        arrival.current(game, waiting.id)


def test_a_name_that_is_taken_gets_a_number_that_the_sheet_does_not_use(game):
    fighter(game, "Ash")
    assert arrival.free_names(game, announce(game, member(game), "ASH", "Ash 2").roster) == ["ASH 3", "Ash 2"]
