import pytest

from rules.errors import Refusal
from rules.underhive import trading
from rules.underhive.catalogue import standard
from rules.underhive.records import Offer
from tests.rules.underhive.builders import battle, fighter, foe, gang, now, rolling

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
