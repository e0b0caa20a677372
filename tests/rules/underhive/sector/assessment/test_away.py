import pytest

from rules.errors import Refusal
from rules.underhive.sector.assessment import absence, away, orders
from rules.underhive.sector.records import Away, Confrontation, Order, Orders, Terms, away_of, current_turn
from tests.rules.underhive.builders import change, gang, new_game, told
from tests.rules.underhive.sector.builders import (
    clash,
    confront,
    heard_by,
    npc,
    order,
    refused,
    set_orders,
    standing,
    tasks,
    until,
)


def test_a_gang_that_is_away_follows_its_standing_orders_until_they_run_out(game, cats, crew):
    away.leave(game, cats, "hold", autopilot=False, turns=2)
    for _ in range(2):
        until(game, "movement", absent=[cats])
        assert (tasks(game, cats), told(game, absence.Absent)) == (["work"] * 5, [])
    until(game, "movement", absent=[cats])
    assert len(told(game, absence.Absent)) == 1


def test_standing_orders_can_repeat_the_last_errands(game, cats, crew):
    order(game, crew[:2], "rarities")
    order(game, crew[2:], "work")
    away.leave(game, cats, "repeat", autopilot=False, turns=None)
    until(game, "assessment")
    until(game, "movement", absent=[cats])
    assert tasks(game, cats) == ["rarities"] * 2 + ["work"] * 3


@pytest.mark.parametrize(("phase", "until"), [("assessment", 2), ("action", 3)])
def test_two_turns_away_count_from_the_next_assessment_to_close(game, cats, phase, until):
    turn = change(game, current_turn(game), phase=phase)
    away.leave(game, cats, "hold", autopilot=True, turns=2)
    away.expire(game, change(game, turn, number=until - 1))
    assert away_of(game, cats.id).until == until
    away.expire(game, change(game, turn, number=until))
    with pytest.raises(Refusal, match="not away"):
        away.come_back(game, cats)


def test_going_away_and_coming_back_are_told_only_to_the_gang(game, cats):
    away.leave(game, cats, "hold", autopilot=False, turns=None)
    away.leave(game, cats, "expand", autopilot=True, turns=1)
    assert [(each.routine, each.autopilot, each.until) for each in game.all(Away)] == [("expand", True, 1)]
    away.come_back(game, cats)
    assert told(game, away.AwayEvent)[1:] == [
        away.WentAway(cats.id, "expand", True, 1),
        away.CameBack(cats.id),
    ]
    assert heard_by(game, away.AwayEvent) == [(cats.id,)] * 3


def test_in_story_play_turns_away_count_from_the_first():
    game = new_game()
    away.leave(game, gang(game), "hold", autopilot=False, turns=3)
    assert away_of(game, gang(game).id).until == 3


def test_neither_the_gms_gang_nor_one_that_has_fled_goes_away(game, cats):
    standing(game, cats, status="fled")
    for each, reason in ((npc(game, "A1"), "is the GM's"), (cats, "has fled")):
        refused(reason, away.leave, game, each, "hold", autopilot=False, turns=None)


@pytest.mark.parametrize("comes_back", [False, True])
def test_the_autopilot_is_offered_in_open_confrontations_until_it_is_taken_back(
    game, cats, dogs, rats, comes_back
):
    theirs = (dogs.id, Terms())
    confront(game, "E6", cats, dogs, offers=(theirs,))
    confront(game, "E7", cats, dogs, over=True)
    confront(game, "F7", rats, dogs)
    away.leave(game, cats, "hold", autopilot=True, turns=None)
    assert [each.offers for each in game.all(Confrontation)] == [
        (theirs, (cats.id, Terms("autopilot"))),
        (),
        (),
    ]
    if comes_back:
        away.come_back(game, cats)
    else:
        away.leave(game, cats, "hold", autopilot=False, turns=None)
    assert clash(game).offers == (theirs,)


def test_an_offer_made_by_hand_outlasts_standing_orders_that_say_nothing_of_it(game, cats, dogs):
    offered = confront(game, "E6", cats, dogs, offers=((cats.id, Terms("autopilot")),))
    for _ in range(2):
        away.leave(game, cats, "hold", autopilot=False, turns=None)
    away.come_back(game, cats)
    assert clash(game) == offered


@pytest.mark.parametrize(("routine", "scouts"), [("hold", 0), ("repeat", 0), ("expand", 2)])
def test_only_a_gang_that_is_to_expand_sends_gangers_out(game, cats, crew, routine, scouts):
    away.leave(game, cats, routine, autopilot=False, turns=None)
    assert away.follow(game, cats.id).away
    assert tasks(game, cats) == ["scout"] * scouts + ["work"] * (5 - scouts)


def test_a_gang_that_left_a_note_is_still_waited_for(game, cats, crew):
    orders.give(game, cats, {}, "Busy")
    assert not away.follow(game, cats.id).away


def test_only_errands_that_the_gang_chose_and_can_still_run_are_repeated(game, cats, crew):
    last = [Order("rarities"), Order("move", "C4"), Order("forage"), Order("recruit")]
    set_orders(game, cats, tasks={each.id: it for each, it in zip(crew, last, strict=False)})
    for facts in ({"tasks": {crew[0].id: Order("work")}, "absence": "old_grind"}, {}):
        game.put(Orders(game.new_id(), 0, cats.id, **facts))
    change(game, crew[3], at="D4")
    away.leave(game, cats, "repeat", autopilot=False, turns=None)
    assert [each.task for each in away.follow(game, cats.id).tasks.values()] == [
        "rarities",
        "work",
        "work",
        "claim",
        "work",
    ]
