"""Founding a hired gang, its limits, and passing things around within it."""

import pytest

from rules.errors import Refusal
from rules.underhive import gangs, trading
from rules.underhive.records import Offer, Territory, roster
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import change, fighter, foe, gang, member, now


def hire(game, cats, role):
    with loaded(game, 1):
        return gangs.hire(game, now(game, cats), game.catalogue.roles[role], cats.boss, None)


@pytest.mark.parametrize(("hired", "credits", "lands"), [({}, 0, 0), ({"hired": True}, 1000, 5)])
def test_a_hired_gang_starts_with_a_thousand_credits_and_five_territories(game, hired, credits, lands):
    with loaded(game, 2):
        cats = gangs.found(game, "Wildcats", "esher", member(game), **hired)
    assert (cats.credits, len(game.under(Territory, cats.id))) == (credits, lands)


def test_one_leader_two_heavies_and_at_most_half_juves(game):
    cats = gang(game, hired=True, credits=1000)
    for role in ("leader", "heavy", "heavy", "juve", "juve", "juve"):
        assert hire(game, cats, role).untried
    for role, reason in (("leader", "most is 1"), ("heavy", "most is 2"), ("juve", "half")):
        with pytest.raises(Refusal, match=reason):
            hire(game, cats, role)
    assert now(game, cats).credits == 1000 - 120 - 2 * 60 - 3 * 25
    with pytest.raises(Refusal, match="costs 50"):
        hire(game, change(game, cats, credits=49), "ganger")
    hire(game, change(game, cats, credits=50), "ganger")
    assert len(roster(game, cats.id)) == 7


def test_a_dismissed_hireling_leaves_what_was_bought_for_her(game):
    gangs.dismiss(game, vex := fighter(game, kit=["lasgun"]))
    gangs.dismiss(game, fighter(game, "Nix", kit=["sword"], status="captive", captor=foe(game).gang))
    assert (gang(game).stash, now(game, vex).status, now(game, vex).kit) == (
        ("lasgun",),
        "dismissed",
        ("knife",),
    )


def test_credits_pass_only_between_purses_of_one_gang(game):
    cats = gang(game, credits=10)
    vex, hireling, grub = fighter(game, character=True), fighter(game, "Nix"), foe(game, character=True)
    for taker, credits, reason in (
        (grub, 1, "one gang"),
        (cats, 1, "one gang"),
        (vex, 0, "Name an item"),
        (vex, 11, "has 10 credits"),
        (hireling, 1, "no purse"),
    ):
        with pytest.raises(Refusal, match=reason):
            trading.pass_on(game, cats, taker, None, credits)
    trading.pass_on(game, cats, vex, None, 10)
    trading.pass_on(game, now(game, vex), now(game, cats), None, 1)
    assert (now(game, cats).credits, now(game, vex).credits) == (1, 9)


def test_an_offer_is_bought_once_for_the_stash_and_sold_for_half_its_base_price(game):
    cats, sword = gang(game, credits=30), game.catalogue.items["sword"]
    trading.buy_offer(game, cats, game.put(Offer(game.new_id(), cats.id, "sword", 30)))
    assert (now(game, cats).credits, now(game, cats).stash, list(game.all(Offer))) == (0, ("sword",), [])
    trading.sell(game, now(game, cats), sword)
    assert (now(game, cats).credits, now(game, cats).stash) == (5, ())


def test_a_fighter_holds_twenty_five_items_and_a_stash_five_hundred(game):
    assert [trading.room(each) for each in (fighter(game), gang(game), fighter(game, kit=["club"] * 25))] == [
        24,
        500,
        0,
    ]
