import pytest

from rules.errors import Refusal
from rules.underhive import trading
from rules.underhive.catalogue import standard
from rules.underhive.records import Offer
from rules.underhive.sector.hexes import Hex
from rules.underhive.trading import Offered, Passed, Traded, Wielded
from tests.rules.underhive.builders import (
    battle,
    change,
    fighter,
    foe,
    gang,
    now,
    rolling,
    told,
)
from tests.rules.underhive.sector.builders import mapped, standing

ITEMS = standard().items


def purses(game, who):
    return now(game, who).credits, gang(game).credits


@pytest.fixture
def vex(game):
    gang(game, credits=100)
    return fighter(game, character=True, credits=60)


def test_a_character_pays_from_her_own_purse(game, vex):
    trading.buy(game, vex, ITEMS["lasgun"])
    assert (purses(game, vex), now(game, vex).kit) == ((35, 100), ("knife", "lasgun"))


def test_her_ally_spends_her_credits_and_a_hireling_spends_the_gangs(game, vex):
    trading.buy(game, fighter(game, "Pup", "juve", patron=vex.id), ITEMS["stub_gun"])
    trading.buy(game, fighter(game, "Mara"), ITEMS["lasgun"])
    assert purses(game, vex) == (50, 75)


def test_a_purchase_is_told_only_to_the_gang(game, vex):
    trading.buy(game, vex, ITEMS["club"])
    assert [each.audience for each in game.events] == [(vex.gang,)]


@pytest.mark.parametrize(
    ("facts", "item", "why"),
    [
        ({"character": True, "credits": 24}, "lasgun", "costs 25 credits, and Mara has 24"),
        ({}, "flamer", "can't use"),
        ({}, "power_sword", "is rare"),
        ({"untried": True}, "respirator", "only weapons"),
        ({"status": "captive"}, "club", "is a captive"),
    ],
)
def test_a_purchase_that_the_rules_forbid_says_why(game, vex, facts, item, why):
    with pytest.raises(Refusal, match=why):
        trading.buy(game, fighter(game, "Mara", **facts), ITEMS[item])


def test_a_rare_offer_adds_its_dice_to_the_price_and_sells_once(game, vex):
    with rolling(game, *(1, 1), 1, *(1, 2, 3)):
        trading.find_offers(game, vex.gang, 1)
    trading.buy(game, vex, ITEMS["power_sword"])
    assert (now(game, vex).credits, list(game.all(Offer))) == (60 - 46, [])


def test_kit_sells_for_half_its_base_price(game):
    vex = fighter(game, kit=["lasgun"], character=True)
    trading.sell(game, vex, ITEMS["lasgun"])
    assert (now(game, vex).credits, now(game, vex).kit) == (12, ("knife",))


@pytest.mark.parametrize("item", ["knife", "claw", "bionic_eye"])
def test_her_last_knife_her_claws_and_her_bionics_stay_with_her(game, item):
    with pytest.raises(Refusal, match="can't part"):
        trading.sell(game, fighter(game, kit=["claw", "bionic_eye"]), ITEMS[item])


def test_kit_passes_through_the_stash(game, vex):
    trading.pass_on(game, fighter(game, "Mara", kit=["lasgun"]), gang(game), ITEMS["lasgun"], 0)
    trading.pass_on(game, gang(game), vex, ITEMS["lasgun"], 0)
    assert (gang(game).stash, now(game, vex).kit) == ((), ("knife", "lasgun"))


def test_credits_pass_between_a_character_and_her_gang(game, vex):
    trading.pass_on(game, vex, gang(game), None, 60)
    assert purses(game, vex) == (0, 160)


@pytest.mark.parametrize("credits", [61, 0, -10])
def test_only_credits_in_hand_can_be_passed(game, vex, credits):
    with pytest.raises(Refusal, match="credits"):
        trading.pass_on(game, vex, gang(game), None, credits)


def test_nothing_passes_to_another_gang(game, vex):
    with pytest.raises(Refusal, match="one gang"):
        trading.pass_on(game, vex, foe(game, character=True), None, 5)


def test_she_wears_one_suit_of_armour(game):
    made = gang(game, stash=("mesh",))
    with pytest.raises(Refusal, match="wearing armour"):
        trading.pass_on(game, made, fighter(game, kit=["flak"]), ITEMS["mesh"], 0)


def test_nobody_shops_in_the_middle_of_a_battle(game, vex):
    battle(game, vex, foe(game))
    with pytest.raises(Refusal, match="in a battle"):
        trading.buy(game, now(game, vex), ITEMS["club"])


def test_claws_are_never_on_sale(game):
    with pytest.raises(Refusal, match="nobody sells it"):
        trading.buy(game, fighter(game), game.catalogue.items["claw"])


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


@pytest.mark.parametrize("gone", ["dead", "elsewhere"])
def test_the_gang_pays_for_an_ally_whose_patron_has_gone(game, vex, gone):
    pup = fighter(game, "Pup", "juve", patron=vex.id)
    change(game, vex, **({"status": "dead"} if gone == "dead" else {"gang": foe(game).gang}))
    assert trading.purse(game, pup) == gang(game)


def test_a_purchase_and_a_sale_are_told_with_their_prices(game, vex):
    trading.buy(game, vex, ITEMS["lasgun"])
    trading.sell(game, now(game, vex), ITEMS["lasgun"])
    assert told(game, Traded) == [Traded(vex.id, "lasgun", 25, False), Traded(vex.id, "lasgun", 12, True)]


def test_of_two_offers_the_cheaper_is_bought(game, vex):
    dear, _ = (game.put(Offer(game.new_id(), vex.gang, "mesh", price)) for price in (40, 30))
    trading.buy(game, vex, ITEMS["mesh"])
    assert (now(game, vex).credits, list(game.all(Offer))) == (30, [dear])


def test_a_hireling_who_has_yet_to_fight_may_buy_weapons_and_their_ammunition(game):
    kinds = {ware.item.kind for ware in trading.wares(game, fighter(game, untried=True))}
    assert kinds == {"melee", "pistol", "basic", "grenade", "ammo"}


def test_she_carries_one_weapon_reload_but_any_number_of_other_things(game):
    vex = fighter(game, kit=["lasgun", "weapon_reload", "respirator"])
    assert "only one" in trading.cannot_carry(game, vex, ITEMS["weapon_reload"])
    assert [trading.cannot_carry(game, vex, ITEMS[key]) for key in ("respirator", "mesh")] == [None, None]


def test_gear_for_one_gun_is_still_rare_for_a_fighter_with_a_gun(game):
    with pytest.raises(Refusal, match="is rare"):
        trading.buy(game, fighter(game, kit=["lasgun"]), ITEMS["weapon_reload"])


def test_a_second_knife_can_be_sold_and_so_can_one_just_bought(game):
    assert trading.is_loose(fighter(game, kit=["knife"]), ITEMS["knife"])
    assert trading.is_loose(fighter(game, bought=("knife",)), ITEMS["knife"])


def test_nobody_parts_with_what_she_does_not_have(game, vex):
    with pytest.raises(Refusal, match="doesn't have that"):
        trading.sell(game, vex, ITEMS["lasgun"])


def test_an_item_and_credits_pass_together_and_are_told_to_the_gang(game, vex):
    trading.pass_on(game, change(game, gang(game), stash=("club",)), vex, ITEMS["club"], 1)
    assert (purses(game, vex), told(game, Passed)) == ((61, 99), [Passed(vex.gang, vex.id, "club", 1)])
    assert game.events[-1].audience == (vex.gang,)


@pytest.mark.parametrize(
    ("facts", "why"), [({"unfinished": True}, "still open"), ({"status": "lost"}, "in the warp")]
)
def test_nothing_passes_to_a_fighter_who_is_unfinished_or_away(game, vex, facts, why):
    with pytest.raises(Refusal, match=why):
        trading.pass_on(game, gang(game), change(game, vex, **facts), None, 5)


def test_an_item_cannot_bring_a_debt_with_it(game, vex):
    with pytest.raises(Refusal, match="has 100 credits"):
        trading.pass_on(game, change(game, gang(game), stash=("club",)), vex, ITEMS["club"], -1)


def test_a_wielded_weapon_comes_first(game):
    vex = fighter(game, kit=["lasgun", "flak", "sword"])
    trading.wield(game, vex, ITEMS["sword"])
    assert now(game, vex).kit == ("sword", "lasgun", "flak", "knife")
    assert told(game, Wielded) == [Wielded(vex.id, "sword")]
    for key in ("flak", "club"):
        with pytest.raises(Refusal, match="no such weapon"):
            trading.wield(game, vex, ITEMS[key])


def test_a_payment_empties_a_purse_and_no_more(game, vex):
    trading.pay(game, vex, -61)
    assert now(game, vex).credits == 0


def test_the_twenty_fifth_item_fits(game):
    vex = fighter(game, kit=["club"] * 23)
    trading.require_room(vex)
    for full, more in ((vex, [2]), (fighter(game, kit=["club"] * 24), [])):
        with pytest.raises(Refusal, match="up to 25 items"):
            trading.require_room(full, *more)


@pytest.mark.parametrize(
    ("faces", "key"),
    [((1, 1, 3), "power_sword"), ((1, 1, 4), "power_axe"), ((1, 1, 6), "power_fist"), ((4, 4), "grav_chute")],
)
def test_a_d66_finds_a_rarity_and_a_d6_picks_among_several(game, faces, key):
    with rolling(game, *faces):
        assert trading.rare_item(game).key == key


@pytest.mark.parametrize(("discount", "price"), [({}, 64), ({"percent": 75}, 48), ({"percent": 200}, 128)])
def test_a_town_may_change_the_price_of_an_offer(game, discount, price):
    """A grav chute is 40+4D6."""
    cats = gang(game)
    with rolling(game, *(4, 4), *(6, 6, 6, 6)):
        trading.find_offers(game, cats.id, 1, **discount)
    assert told(game, Offered) == [Offered(cats.id, "grav_chute", price)]


def test_a_gangs_offers_lapse_together_and_leave_its_rivals_alone(game, vex):
    *_, theirs = (
        game.put(Offer(game.new_id(), of, "mesh", 30)) for of in (vex.gang, vex.gang, foe(game).gang)
    )
    trading.clear_offers(game, vex.gang)
    assert list(game.all(Offer)) == [theirs]


def test_what_would_give_a_cover_away_is_kept_even_from_the_gang(game):
    spy = fighter(game, role="enforcer", cover="ganger", character=True, credits=100)
    for key in ("club", "flamer"):
        trading.buy(game, now(game, spy), ITEMS[key])
    assert [each.audience for each in game.events] == [(spy.gang,), (spy.player,)]


def test_outlaws_trade_only_in_sludge_harbor_but_for_a_new_characters_kit():
    game = mapped()
    standing(game, gang(game), status="outlaw")
    vex = fighter(game, character=True, credits=60, kit=["club"])
    for holder in (vex, change(game, gang(game), stash=("club",))):
        with pytest.raises(Refusal, match="Only Sludge Harbor"):
            trading.sell(game, holder, ITEMS["club"])
    trading.buy(game, change(game, vex, unfinished=True), ITEMS["lasgun"])
    change(game, vex, at=next(each.spot for each in game.all(Hex) if each.town == "Sludge Harbor"))
    assert trading.is_served(game, vex.gang)
