import pytest

from rules import choices
from rules.errors import Refusal
from rules.play import DAY
from rules.underhive import gangs
from rules.underhive.sector.consolidation import deals
from tests.rules.underhive.builders import answer, asked, change, fighter, foe, gang, now, rolling, told
from tests.rules.underhive.sector.builders import own, refused, set_orders, set_turn, until, wait


@pytest.fixture
def captive(game, dogs):
    return fighter(game, "Nix", kit=["lasgun"], xp=60, status="captive", captor=dogs.id)


def test_a_ransom_needs_both_sides(game, cats, dogs, captive):
    change(game, cats, credits=50)
    deals.propose(game, dogs, captive, 30)
    assert now(game, captive).status == "captive"
    answer(game, "yes")
    assert (now(game, captive).status, now(game, cats).credits, now(game, dogs).credits) == ("active", 20, 30)


def test_captives_are_exchanged_one_for_one(game, cats, captive):
    grub = foe(game, status="captive", captor=cats.id)
    deals.propose(game, cats, captive, 0, grub)
    answer(game, "yes")
    assert now(game, captive).status == now(game, grub).status == "active"


def test_a_captive_sells_for_d6x5_and_the_captor_keeps_her_kit(game, dogs, captive):
    until(game, "consolidation")
    with pytest.raises(Refusal, match="until the Consolidation of turn 2"):
        deals.sell(game, dogs, change(game, captive, out_in_turn=1), at_market=False)
    with rolling(game, 4):
        deals.sell(game, dogs, change(game, captive, out_in_turn=None), at_market=False)
    assert (now(game, dogs).credits, now(game, dogs).stash) == (20, ("lasgun",))
    assert not now(game, captive).on_roster


def test_the_slave_market_pays_half_her_xp_and_its_owner_a_fifth(game, cats, dogs, captive):
    until(game, "consolidation")
    own(game, cats, "G10", "slave_market")
    with pytest.raises(Refusal, match="No Slave Market"):
        deals.sell(game, dogs, captive, at_market=True)
    own(game, rats := gang(game, "Rats"), "G10", "slave_market")
    deals.sell(game, dogs, captive, at_market=True)
    assert told(game, deals.CaptiveSold) == [deals.CaptiveSold(captive.id, dogs.id, 30, rats.id, 6)]
    assert (now(game, dogs).credits, now(game, rats).credits) == (24, 6)


def test_a_gift_is_of_something_and_to_another_gang(game, cats, dogs):
    cats = change(game, cats, credits=5, stash=("sword",))
    for taker, credits in ((cats, 1), (dogs, 0)):
        with pytest.raises(Refusal, match="Name an"):
            deals.gift(game, cats, taker, None, credits)
    deals.gift(game, cats, dogs, None, 1)
    deals.gift(game, now(game, cats), now(game, dogs), game.catalogue.items["sword"], 0)
    found = [(now(game, each).credits, now(game, each).stash) for each in (cats, dogs)]
    assert found == [(4, ()), (dogs.credits + 1, ("sword",))]


@pytest.mark.parametrize(("word", "status", "left"), [("yes", "active", 0), ("no", "captive", 20)])
def test_a_ransom_and_an_exchange_need_the_other_boss(game, cats, dogs, word, status, left):
    cats = change(game, cats, credits=20)
    vex, grub = fighter(game, status="captive", captor=dogs.id), foe(game, status="captive", captor=cats.id)
    with pytest.raises(Refusal, match="ransom"):
        deals.propose(game, cats, vex, 21)
    deals.propose(game, dogs, vex, 500)
    deals.propose(game, cats, vex, 20, grub)
    [choice] = choices.pending(game, vex)
    assert choice.owner == dogs.boss
    choices.answer(game, choice, word)
    assert (now(game, vex).status, now(game, grub).status, now(game, cats).credits) == (status, status, left)


def test_the_guilders_pay_five_times_a_die_and_her_gang_has_a_turn_to_get_her_back(game, cats):
    grub = foe(game, status="captive", captor=cats.id, kit=["lasgun"], out_in_turn=0)
    with pytest.raises(Refusal, match="until the Consolidation of turn 1"):
        deals.sell(game, cats, grub, at_market=False)
    grub = change(game, grub, out_in_turn=None)
    with pytest.raises(Refusal, match="No Slave Market"):
        deals.sell(game, cats, grub, at_market=True)
    with rolling(game, 4):
        deals.sell(game, cats, grub, at_market=False)
    assert told(game, deals.CaptiveSold) == [deals.CaptiveSold(grub.id, cats.id, 20)]
    assert (now(game, cats).credits - cats.credits, "lasgun" in now(game, cats).stash) == (20, True)


def test_credits_can_be_given_while_trading_is_closed_but_an_item_needs_it_open_for_both(game, cats, dogs):
    cats, sword = change(game, cats, credits=5, stash=("sword",)), game.catalogue.items["sword"]
    set_orders(game, dogs)
    set_turn(game, phase="action")
    refused("only credits", deals.gift, game, cats, dogs, sword, 0)
    deals.gift(game, cats, dogs, None, 5)
    set_turn(game, phase="consolidation")
    deals.gift(game, now(game, cats), now(game, dogs), sword, 0)
    assert told(game, deals.Gifted) == [
        deals.Gifted(cats.id, dogs.id, None, 5),
        deals.Gifted(cats.id, dogs.id, "sword", 0),
    ]


def test_terms_are_between_her_gang_and_her_captor_and_a_swap_is_a_captive(
    game, cats, rats, vex, grub, captive
):
    refused("not a captive of Wildcats", deals.propose, game, cats, vex, 0)
    refused("not a captive of Rats", deals.propose, game, rats, captive, 0)
    refused("can't be exchanged", deals.propose, game, cats, captive, 0, grub)


def test_unanswered_terms_are_refused_after_three_days(game, dogs, captive):
    deals.propose(game, dogs, captive, 0)
    wait(game, 3 * DAY - 1)
    assert asked(game)
    wait(game, 1)
    assert (told(game, deals.DealEvent), now(game, captive)) == ([deals.DealRefused()], captive)


@pytest.mark.parametrize(
    ("freed", "reason"), [("Nix", "no longer held"), ("Grub", "no longer held"), ("", "can't pay 5 credits")]
)
def test_terms_that_can_no_longer_be_met_cannot_be_accepted(game, cats, dogs, captive, freed, reason):
    grub = foe(game, status="captive", captor=cats.id)
    deals.propose(game, dogs, captive, 5, grub)
    for each in (captive, grub):
        if each.name == freed:
            gangs.release(game, each)
    refused(reason, answer, game, "yes")


def test_only_her_captor_sells_her(game, cats, captive):
    refused("Wildcats is not holding Nix", deals.sell, game, cats, captive, at_market=False)


@pytest.mark.parametrize(("turn", "phase"), [(2, "consolidation"), (3, "assessment")])
def test_a_captive_can_be_sold_from_the_consolidation_of_the_next_turn(game, dogs, captive, turn, phase):
    set_turn(game, number=turn, phase=phase)
    deals.sell(game, dogs, change(game, captive, out_in_turn=1, character=True), at_market=False)
    assert now(game, captive).status == "dismissed"


def test_in_story_play_only_the_gm_sells_a_players_own_character(game, dogs, captive):
    set_turn(game, over=True)
    hero = fighter(game, character=True, status="captive", captor=dogs.id, out_in_turn=1)
    refused("only the GM", deals.sell, game, dogs, hero, at_market=False)
    deals.sell(game, dogs, hero, at_market=False, ruled=True)
    deals.sell(game, dogs, captive, at_market=False)
    assert [each.fighter for each in told(game, deals.CaptiveSold)] == [hero.id, captive.id]


@pytest.mark.parametrize(("owner", "cut"), [("Sump Dogs", 0), ("Rats", 200)])
def test_the_markets_owner_takes_its_fifth_only_from_others(game, dogs, rats, captive, owner, cut):
    own(game, rats, "I4", "junction")
    own(game, gang(game, owner), "G10", "slave_market")
    deals.sell(game, dogs, change(game, captive, xp=2001), at_market=True)
    assert told(game, deals.CaptiveSold) == [
        deals.CaptiveSold(captive.id, dogs.id, 1000, rats.id if cut else None, cut)
    ]
