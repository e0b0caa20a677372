import pytest

from rules.underhive.records import Settings
from rules.underhive.sector import closing, hexes
from rules.underhive.sector.assessment import absence, orders
from rules.underhive.sector.records import Order, orders_of
from tests.rules.underhive.builders import fighter, now, rolling, told
from tests.rules.underhive.sector.builders import awaiting_shift, configure, order, until


def test_orders_given_under_seal_are_posted_even_if_the_setting_changes(game, cats, vex):
    order(game, vex, "claim", "D4")
    game.put(Settings(game.new_id(), orders="open"))
    until(game, "movement")
    assert [each.gang for each in told(game, closing.OrdersRevealed)] == [cats.id]


@pytest.mark.parametrize(("setting", "revealed"), [("sealed", True), ("open", False)])
def test_only_sealed_orders_are_posted_as_assessment_closes(game, cats, vex, setting, revealed):
    configure(game, orders=setting)
    order(game, vex, "move", "D4")
    closing.close(game)
    expected = closing.OrdersRevealed(cats.id, {vex.id: Order("move", "D4")})
    assert [(each, each.away) for each in told(game, closing.OrdersRevealed)] == [
        (expected, False)
    ] * revealed


def test_a_gang_that_only_left_a_note_works_and_rolls_no_d12(game, cats, vex):
    orders.give(game, cats, {}, "Back soon")
    with rolling(game):
        closing.close(game)
    assert told(game, closing.OrdersRevealed) == [
        closing.OrdersRevealed(cats.id, {vex.id: Order("work")}, away=True)
    ]


def test_silent_gangs_go_last_the_lowest_rated_first(game, cats, dogs, rats, grub):
    fighter(game, xp=30)
    order(game, fighter(game, "Rat", of=rats, xp=90), "stay")
    with rolling(game, 7, 8):
        closing.close(game)
    assert [(each.gang, each.roll) for each in told(game, absence.Absent)] == [(dogs.id, 7), (cats.id, 8)]
    assert sorted((cats, dogs, rats), key=lambda each: orders_of(game, each.id).stamp) == [rats, dogs, cats]


def test_a_fighter_whose_death_awaits_the_shift_follows_no_order(game, vex, grub):
    order(game, vex, "move", "D4")
    order(game, grub, "stay")
    awaiting_shift(game, vex, grub, "dead")
    closing.close(game)
    assert (now(game, vex).status, "D4" in hexes.crowd(game)) == ("dead", False)
