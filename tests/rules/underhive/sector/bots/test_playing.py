import pytest

from rules.underhive.battle.state.records import Battle
from rules.underhive.sector import hexes
from rules.underhive.sector.action import outcomes
from rules.underhive.sector.assessment import orders
from rules.underhive.sector.bots import playing
from rules.underhive.sector.deck import drawing
from rules.underhive.sector.records import Confrontation, orders_of
from tests.rules.underhive.builders import change, fighter, foe, told
from tests.rules.underhive.sector.builders import (
    confront,
    force,
    forget,
    make_bot,
    posted,
    set_turn,
    standing,
)


def test_bots_spend_and_give_their_orders_unposted_the_lowest_rated_first(game, cats, dogs, grub):
    fighter(game, xp=30)
    change(game, dogs, credits=70)
    for each in (cats, dogs):
        make_bot(game, each)
    forget(game)
    playing.give_orders(game)
    assert [(each.gang, len(each.tasks)) for each in told(game, orders.OrdersGiven)] == [
        (dogs.id, 2),
        (cats.id, 1),
    ]
    assert posted(game) == []


@pytest.mark.parametrize(("status", "returns"), [("active", True), ("lost", False)])
def test_a_bot_that_has_fled_returns_if_it_has_anyone_left(game, dogs, status, returns):
    foe(game, status=status)
    make_bot(game, dogs)
    standing(game, dogs, status="fled")
    playing.give_orders(game)
    assert (hexes.is_on_map(game, dogs.id), orders_of(game, dogs.id) is not None) == (returns, returns)


def test_bots_and_forces_fight_each_other_at_once_and_with_no_thread(game, cats, dogs, rats, grub):
    drawing.switch(game, on=True)
    make_bot(game, dogs)
    make_bot(game, rats)
    fighter(game, at="F5")
    confront(game, "E6", force(game, "flamingos", "E6"), dogs)
    confront(game, "F5", cats, dogs)
    confront(game, "G6", rats, dogs)
    turn = set_turn(game, phase="action")
    playing.fight_each_other(game)
    assert [each.over for each in game.all(Confrontation)] == [True, False, False]
    [settled] = game.all(Battle)
    assert (settled.battlefield, game.new_scenes, len(posted(game, outcomes.Decided))) == (
        None,
        [turn.scene],
        1,
    )
