import pytest

from rules.underhive.sector.records import (
    Order,
    current_turn,
    next_turn_number,
    orders_for,
    orders_of,
    require_turn,
)
from rules.underhive.sector.season_records import Season, season_of, turns_after
from tests.rules.underhive.builders import new_game
from tests.rules.underhive.sector.builders import configure, refused, set_orders, set_turn, until


def test_orders_belong_to_the_turn_in_which_they_were_given(game, cats, vex):
    for number in range(3):
        assert orders_of(game, cats.id) is None
        given = set_orders(game, cats, note=f"Turn {number}")
        assert orders_of(game, cats.id) == orders_for(game, cats.id) == given
        until(game, "assessment")


def test_blank_orders_say_nothing_but_whether_the_gang_came_late(game, cats):
    blank = orders_for(game, cats.id)
    assert not any((blank.sealed, blank.stamp, blank.away, blank.forewarned, blank.late, blank.answered_only))
    set_turn(game, phase="movement")
    assert orders_for(game, cats.id).late


@pytest.mark.parametrize("word", [{"note": "Hello"}, {"done": "assessment"}])
def test_a_note_or_done_is_only_an_answer_until_a_fighter_has_an_order(game, cats, vex, word):
    assert set_orders(game, cats, **word).answered_only
    assert not set_orders(game, cats, tasks={vex.id: Order("stay")}).answered_only


def test_story_play_has_no_turn_and_the_next_is_the_first():
    game = new_game()
    assert (current_turn(game), next_turn_number(game)) == (None, 1)
    refused("in story play", require_turn, game)


def test_turns_are_numbered_on_after_the_last_is_over(game):
    set_turn(game, number=12, over=True)
    assert (current_turn(game), next_turn_number(game)) == (None, 13)


@pytest.mark.parametrize(("length", "after"), [(0, [None] * 3), (12, [11, 0, 0])])
def test_a_season_counts_its_turns_from_its_own_first(game, length, after):
    configure(game, turns=length)
    assert [turns_after(game, number) for number in (1, 12, 13)] == after
    game.put(Season(game.new_id(), 2, 13))
    assert [turns_after(game, number) for number in (13, 24, 25)] == after


def test_a_campaign_is_in_its_first_season_until_one_ends(game):
    first = season_of(game)
    assert (first.number, first.first_turn, first.over, game.find(Season, first.id)) == (1, 1, False, None)
