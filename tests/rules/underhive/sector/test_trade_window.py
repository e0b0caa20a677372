"""Trading is open from Consolidation until the next Assessment closes, and nothing passes a size limit."""

import pytest

from rules.errors import Refusal
from rules.underhive import creation, gangs, trading
from rules.underhive.records import Injury, Offer
from rules.underhive.sector import trade_window, turns
from rules.underhive.sector.action import confrontations
from rules.underhive.sector.consolidation import deals, markets
from rules.underhive.sector.maps import setup
from tests.rules.underhive.builders import change, fighter, foe, gang, now
from tests.rules.underhive.sector.builders import clash, npc, set_orders, set_turn, until


def gun(game):
    return game.catalogue.items["lasgun"]


def hire(game, who):
    return gangs.hire(game, now(game, who), game.catalogue.roles["heavy"], who.boss, None)


TRADES = {
    "hire": lambda game, cats, vex: hire(game, cats),
    "buy": lambda game, cats, vex: trading.buy(game, vex, gun(game)),
    "sell": lambda game, cats, vex: trading.sell(game, vex, gun(game)),
    "sell from the stash": lambda game, cats, vex: trading.sell(game, cats, gun(game)),
    "buy an offer": lambda game, cats, vex: trading.buy_offer(
        game, cats, game.put(Offer(game.new_id(), cats.id, "lasgun", 1))
    ),
    "take from the stash": lambda game, cats, vex: trading.pass_on(game, cats, vex, gun(game), 0),
    "pass to another hex": lambda game, cats, vex: trading.pass_on(game, vex, fighter(game), gun(game), 0),
    "dismiss for her kit": lambda game, cats, vex: gangs.dismiss(game, vex),
    "gift": lambda game, cats, vex: deals.gift(game, cats, gang(game, "Sump Dogs"), gun(game), 0),
    "bionic": lambda game, cats, vex: markets.operate(game, vex, "leg_wound", bionic=True),
}


@pytest.fixture
def rich(game, cats):
    """Vex is in D4, away from the stash."""
    change(game, cats, credits=500, stash=("lasgun",))
    return fighter(game, kit=["lasgun"], at="D4", injuries=(Injury("leg_wound", "left"),))


@pytest.mark.parametrize("trade", TRADES)
def test_trade_waits_out_movement_and_action(game, cats, rich, trade):
    for phase in ("movement", "action"):
        until(game, phase)
        with pytest.raises(Refusal, match="opens again in Consolidation"):
            TRADES[trade](game, now(game, cats), now(game, rich))
    until(game, "consolidation")
    before = now(game, cats), now(game, rich)
    TRADES[trade](game, *before)
    assert (now(game, cats), now(game, rich)) != before


def test_kit_still_passes_within_a_hex(game, rich):
    nix = fighter(game, "Nix", at="D4")
    until(game, "action")
    trading.pass_on(game, now(game, rich), nix, gun(game), 0)
    assert "lasgun" in now(game, nix).kit


def test_a_gang_that_has_just_arrived_trades_at_once_even_after_saying_done(game, vex):
    until(game, "action")
    late = gang(game, "Latecomers", credits=500)
    setup.welcome(game)
    turns.say_done(game, late)
    assert hire(game, late).gang == late.id


def test_a_character_made_after_the_assault_is_seen_does_not_defend(game, dogs, vex, grub):
    change(game, vex, at="E6")
    until(game, "action")
    creation.create(game, dogs, game.catalogue.roles["leader"], dogs.boss, "Latecomer")
    assert confrontations.side(game, clash(game), dogs.id) == [grub]


def test_a_captive_is_not_sold_before_her_gang_has_had_an_action_phase(game, cats, vex):
    until(game, "assessment")
    captive = foe(game, status="captive", captor=cats.id, out_in_turn=1)
    with pytest.raises(Refusal, match="Consolidation of turn 2"):
        deals.sell(game, now(game, cats), captive, at_market=False)


def test_nothing_overfills_a_stash_or_a_fighter(game, cats, rich):
    cats = change(game, cats, stash=("club",) * 500)
    with pytest.raises(Refusal, match="up to 500"):
        deals.sell(game, cats, foe(game, kit=["lasgun"], status="captive", captor=cats.id), at_market=False)
    with pytest.raises(Refusal, match="up to 500"):
        gangs.dismiss(game, rich)
    with pytest.raises(Refusal, match="up to 25"):
        markets.operate(game, change(game, rich, kit=("knife",) * 25), "leg_wound", bionic=True)


def test_the_gms_gangs_trade_at_any_time(game, cats):
    scavvies = npc(game, "A1")
    for each in (cats, scavvies):
        set_orders(game, each)
    set_turn(game, phase="action")
    assert [trade_window.is_open(game, each.id) for each in (cats, scavvies)] == [False, True]
