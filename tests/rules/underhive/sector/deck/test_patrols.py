import pytest

from rules.underhive.records import roster
from rules.underhive.sector import hexes
from rules.underhive.sector.deck import patrols
from rules.underhive.sector.records import Turn
from tests.rules.underhive.builders import change, fighter, told
from tests.rules.underhive.sector.builders import (
    card,
    force,
    npc,
    running,
    set_hex,
    set_orders,
    set_turn,
    standing,
)


def move(game, leader=None):
    patrols.move(game, set_turn(game, number=2), leader and leader.id)
    return [(each.spot, each.quarry) for each in told(game, patrols.ForceMoved)]


@pytest.mark.parametrize(
    ("kind", "start", "end"),
    [("arbites", "F4", "F3"), ("arbites", "I6", "I8"), ("guilders", "F1", "F2"), ("guilders", "A8", "A11")],
)
def test_the_law_goes_between_precincts_and_guilders_between_markets_three_hexes_a_turn(
    game, kind, start, end
):
    sent = force(game, kind, start)
    assert move(game) == [(end, None)]
    assert (list(hexes.parties(game, sent.id)), standing(game, sent).base) == ([end], end)


def test_the_flamingos_prowl_the_leaders_land_and_with_no_leader_stay_put(game, dogs):
    force(game, "flamingos", "F9")
    assert (move(game), move(game, dogs)) == ([], [("F7", None)])


def test_the_law_makes_for_the_nearest_wanted_gang_and_stays_once_it_is_there(game, cats):
    force(game, "pdf", "A9")
    fighter(game, "Runner", at="A8")
    standing(game, cats, sanctions=1)
    move(game)
    assert move(game) == [("A8", cats.id)]


def test_a_force_walks_round_a_hazard_and_passes_over_a_precinct_that_is_one(game):
    force(game, "arbites", "I4")
    for spot in ("I5", "I6", "F3", "H4", "H5"):
        set_hex(game, spot, hazard=True)
    assert move(game) == [("J6", None)]


def test_a_force_stays_if_an_event_leads_it_or_it_had_orders_or_has_nobody_or_has_yet_to_come(game):
    led, ordered, beaten = (force(game, "arbites", "F4") for _ in range(3))
    force(game, "pdf", "F4", status="called")
    npc(game, "F4")
    free = force(game, "arbites", "F4")
    running(game, card(game), force=led.id)
    change(game, roster(game, beaten.id)[0], status="dead")
    for each in (free, ordered):
        set_orders(game, each)
    for number in (2, 3):
        set_turn(game, over=True)
        turn = game.put(Turn(game.new_id(), number, "assessment", 0))
        if number == 2:
            set_orders(game, ordered)
    patrols.move(game, turn, None)
    assert told(game, patrols.ForceMoved) == [patrols.ForceMoved(free.id, "F3")]
