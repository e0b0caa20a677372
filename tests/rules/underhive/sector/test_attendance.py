import pytest

from rules.underhive.sector import attendance
from rules.underhive.sector.assessment import away
from rules.underhive.sector.records import current_turn, orders_of
from tests.rules.underhive.builders import fighter, foe, told
from tests.rules.underhive.sector.builders import (
    make_bot,
    npc,
    order,
    refused,
    set_orders,
    set_turn,
    standing,
)


def test_a_turn_is_for_players_gangs_that_have_fighters_and_have_not_fled(game, cats, dogs, rats, vex):
    foe(game, status="dead")
    fighter(game, "Rat", of=rats)
    npc(game, "A1")
    assert attendance.players_gangs(game) == [cats, rats]
    standing(game, rats, status="fled")
    assert attendance.players_gangs(game) == [cats]


def test_a_bot_takes_part_but_is_never_waited_for(game, cats, dogs, vex, grub):
    make_bot(game, dogs)
    assert (attendance.players_gangs(game), attendance.awaited_gangs(game)) == ([cats, dogs], [cats])


def test_saying_done_makes_no_post_and_is_said_once(game, cats):
    attendance.declare_done(game, cats)
    assert told(game, attendance.GangDone) == [attendance.GangDone(cats.id, "assessment")]
    assert [each.aside for each in game.events[-2:]] == [False, True]
    refused("said already", attendance.declare_done, game, cats)


def test_saying_done_takes_a_place_in_the_order_of_play_but_keeps_an_earlier_one(game, cats, dogs, vex):
    order(game, vex, "stay")
    stamp = orders_of(game, cats.id).stamp
    for each in (dogs, cats):
        attendance.declare_done(game, each)
    assert orders_of(game, cats.id).stamp == stamp < orders_of(game, dogs.id).stamp


def test_any_orders_or_a_notice_answer_assessment_but_only_done_closes_it(game, cats, dogs, vex, grub):
    def state():
        return attendance.unanswered(game, current_turn(game)), attendance.all_done_with_orders(game)

    assert state() == ([cats, dogs], False)
    away.leave(game, dogs, "hold", autopilot=False, turns=None)
    assert state() == ([cats], False)
    order(game, vex, "stay")
    assert state() == ([], False)
    attendance.declare_done(game, cats)
    assert state() == ([], True)


@pytest.mark.parametrize(
    ("facts", "awaited"),
    [
        ({}, True),
        ({"done": "assessment"}, True),
        ({"done": "action"}, False),
        ({"absence": "rumors"}, False),
        ({"away": True}, False),
    ],
)
def test_a_later_phase_waits_for_each_present_gang_to_say_done(game, cats, vex, grub, facts, awaited):
    set_orders(game, cats, **facts)
    assert attendance.unanswered(game, set_turn(game, phase="action")) == ([cats] if awaited else [])
