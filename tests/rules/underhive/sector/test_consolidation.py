import pytest

from rules.errors import Refusal
from rules.underhive import territory
from rules.underhive.battle.records import Battle
from rules.underhive.records import Injury, Offer, roster
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.consolidation import deals, income, markets
from rules.underhive.sector.records import orders_of
from tests.rules.underhive.builders import answer, change, fighter, foe, gang, now, rolling, stats, told
from tests.rules.underhive.sector.maps import at, order, own, until


def books(game, who):
    until(game, "consolidation")
    return orders_of(game, who.id).report


def test_a_territory_with_a_rival_in_it_pays_nothing(game, cats, vex):
    own(game, cats, "C4", "water_still")
    foe(game, at="C4")
    order(game, vex, "work")
    assert books(game, cats).lines == ((vex.id, "slag", 15),)


def test_an_annexed_hex_first_pays_in_the_next_turn(game, cats, vex):
    change(game, at(game, "D4"), land="junction")
    fighter(game, "Nix", at="D4")
    worked = []
    for _ in range(3):
        order(game, vex, "work")
        worked.append(books(game, cats).lines[0][1])
        until(game, "assessment")
    assert worked == ["slag", "slag", "junction"]


@pytest.mark.parametrize(("faces", "joins"), [((5,), False), ((6, 4), False), ((6, 5), True)])
def test_the_home_settlement_gives_a_juve_on_a_six_and_then_a_five(game, cats, vex, faces, joins):
    own(game, cats, "C4", "settlement", home=True)
    order(game, vex, "stay")
    with rolling(game, *faces):
        income.collect(game, orders_of(game, cats.id), 1, {})
    assert len(roster(game, cats.id)) == 1 + joins


@pytest.mark.parametrize(
    ("land", "faces", "left"),
    [
        ("archeotech_hoard", (4, 4), "archeotech_hoard"),
        ("archeotech_hoard", (1, 2, 3, 4, 5, 6), "archeotech_hoard"),
        ("archeotech_hoard", (4, 4, 1), "old_ruins"),
        ("sector_tunnels", (4, 4, 1), "sector_tunnels"),
        ("sector_tunnels", (4, 4, 4, 1), "slag"),
    ],
)
def test_extra_dice_always_pay_but_may_spoil_the_territory(game, cats, vex, land, faces, left):
    territory.risk_dice(game, own(game, cats, "C4", land), len(faces))
    with rolling(game, *faces):
        assert income.work(game, vex, at(game, "C4")) == 10 * sum(faces)
    assert at(game, "C4").land == left


@pytest.mark.parametrize(
    ("gap", "bonus"), [(-5, 0), (1, 5), (50, 10), (249, 25), (250, 50), (999, 150), (1500, 250)]
)
def test_the_giant_killer_bonus_is_added_before_upkeep(game, cats, dogs, vex, gap, bonus):
    ratings = {cats.id: 1000, dogs.id: 1000 + gap}
    game.put(Battle(game.new_id(), "", (cats.id, dogs.id), 1, ratings=ratings, over=True, winner=cats.id))
    order(game, vex, "work")
    report = books(game, cats)
    assert (report.income, report.credits) == (15 + bonus, income.profit(15 + bonus, 1))


def test_vermin_eat_a_quarter_of_one_gangs_takings(game, cats, dogs, vex, grub):
    conditions.declare(game, "vermin", cats.id)
    order(game, vex, "work")
    order(game, grub, "work")
    assert (books(game, cats).income, orders_of(game, dogs.id).report.income) == (12, 15)


def test_green_hivers_lead_where_their_owner_says(game, cats):
    territory.follow_guides(game, own(game, cats, "C4", "green_hivers"), "workshop")
    assert at(game, "C4").land == "workshop"
    with pytest.raises(Refusal):
        territory.follow_guides(game, own(game, cats, "C4", "green_hivers"), "junction")


@pytest.mark.parametrize(
    ("spot", "offers", "price"), [("C3", 1, 33), ("I7", 4, 33), ("H7", 2, 33), ("F2", 1, 24)]
)
def test_dust_falls_has_more_offers_and_martyr_town_cheaper_ones(game, cats, spot, offers, price):
    fighter(game, at=spot)
    with rolling(game, 1, *(4, 1, 1, 1, 1) * offers):  # skull chips, at 30 + 3D6
        markets.restock(game, cats.id, 0)
    assert [each.price for each in game.under(Offer, cats.id)] == [price] * offers


def test_surgery_removes_one_injury_in_consolidation(game, cats):
    vex = fighter(game, injuries=(Injury("chest_wound"),) * 2)
    change(game, cats, credits=100)
    with pytest.raises(Refusal, match="Consolidation"):
        markets.operate(game, vex, "chest_wound", bionic=False)
    until(game, "consolidation")
    markets.operate(game, now(game, vex), "chest_wound", bionic=False)
    assert (stats(game, vex).toughness, now(game, cats).credits) == (2, 40)


def test_the_surgeon_fits_bionics(game, cats):
    vex = fighter(game, injuries=(Injury("leg_wound", "left"),))
    until(game, "consolidation")
    change(game, cats, credits=110)
    markets.operate(game, now(game, vex), "leg_wound", bionic=True)
    assert (stats(game, vex).move, stats(game, vex).attacks, now(game, cats).credits) == (4, 2, 0)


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
    with pytest.raises(Refusal, match="taken this turn"):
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
