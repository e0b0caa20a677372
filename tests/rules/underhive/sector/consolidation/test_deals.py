import pytest

from rules.errors import Refusal
from rules.underhive.sector.consolidation import deals
from tests.rules.underhive.builders import answer, change, fighter, foe, gang, now, rolling, told
from tests.rules.underhive.sector.builders import own, until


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
