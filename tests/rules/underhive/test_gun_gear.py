"""A weapon reload costs half its gun's price, and One in a Million twice the price."""

import pytest

from rules.errors import Refusal
from rules.underhive import gangs, trading
from rules.underhive.battle.state import events
from rules.underhive.battle.turn.fighter_actions import Fire
from rules.underhive.profiles import worth
from rules.underhive.records import Offer
from tests.rules.underhive.battle.maps import do
from tests.rules.underhive.builders import face_off, fighter, foe, gang, now, rolling, told

ROLLS = {"weapon_reload": (2, 1, 6), "one_in_a_million": (1, 2, 6)}


def offer(game, key):
    with rolling(game, *ROLLS[key]):
        trading.find_offers(game, gang(game, credits=1000).id, 1)
    return game.catalogue.items[key]


def bought(game, *kit, key="weapon_reload"):
    item = offer(game, key)
    vex = fighter(game, role="heavy", kit=kit)
    trading.buy(game, vex, item)
    return now(game, vex), item


@pytest.mark.parametrize(
    ("key", "gun", "price"),
    [
        ("weapon_reload", "stub_gun", 5),
        ("weapon_reload", "lasgun", 12),
        ("weapon_reload", "heavy_stubber", 60),
        ("one_in_a_million", "boltgun", 70),
        ("one_in_a_million", "heavy_stubber", 240),
    ],
)
def test_it_is_bought_rated_and_sold_by_the_price_of_its_gun(game, key, gun, price):
    vex, item = bought(game, "sword", gun, key=key)
    assert gang(game).credits == 1000 - price
    trading.sell(game, vex, item)
    assert gang(game).credits == 1000 - price + price // 2
    assert worth(vex, game.catalogue) - worth(now(game, vex), game.catalogue) == price


def test_one_bought_cheaply_for_a_pistol_never_serves_a_bigger_gun(game):
    item = offer(game, "weapon_reload")
    vex, grub = fighter(game, kit=["stub_gun", "autogun"]), foe(game)
    trading.buy(game, vex, item)
    trading.wield(game, now(game, vex), game.catalogue.items["autogun"])
    face_off(game, vex, grub)
    do(game, Fire(vex.id, grub.id), Hit=6, Wound=1, Ammo=3)
    assert told(game, events.Jammed)[0].how == "jammed"


def test_it_cannot_reach_another_fighter_by_way_of_the_stash(game):
    vex, item = bought(game, "stub_gun")
    with pytest.raises(Refusal, match="not passed on"):
        trading.pass_on(game, vex, gang(game), item, 0)
    gangs.dismiss(game, vex)
    assert gang(game).stash == ("stub_gun",)


def test_it_is_sold_only_for_a_gun(game):
    item = offer(game, "weapon_reload")
    with pytest.raises(Refusal, match="carries none"):
        trading.buy(game, fighter(game, kit=["sword", "frag"]), item)
    with pytest.raises(Refusal, match="for a fighter"):
        trading.buy_offer(game, gang(game), game.under(Offer, gang(game).id)[0])


def test_an_offer_made_at_a_flat_price_keeps_it(game):
    game.put(Offer(game.new_id(), gang(game, credits=20).id, "weapon_reload", 18))
    trading.buy(game, fighter(game, kit=["lasgun"]), game.catalogue.items["weapon_reload"])
    assert gang(game).credits == 2


def test_a_towns_price_for_it_is_a_share_of_the_gun_too(game):
    game.put(Offer(game.new_id(), gang(game, credits=20).id, "weapon_reload", 40, of_gun=True))
    trading.buy(game, fighter(game, kit=["lasgun"]), game.catalogue.items["weapon_reload"])
    assert gang(game).credits == 10


def test_one_that_was_found_is_worth_fifteen_credits(game):
    assert worth(fighter(game, kit=["weapon_reload"]), game.catalogue) == 50 + 26 + 15
