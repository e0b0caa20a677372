import pytest

from rules.errors import Refusal
from rules.underhive import trading
from rules.underhive.sector import attendance, grid, hexes
from rules.underhive.sector.hexes import Claim, Hex
from rules.underhive.sector.land import exile, gang_positions
from rules.underhive.sector.records import orders_of
from tests.rules.underhive.builders import change, fighter, foe, gang, now, rolling, told
from tests.rules.underhive.sector.builders import (
    at,
    force,
    holdings,
    npc,
    order,
    own,
    refused,
    seat,
    set_hex,
    set_orders,
    standing,
    until,
    where,
)


def down_to_one_hex(game, vex):
    gang_positions.give_up(game, [at(game, spot) for spot in grid.around("F6")[:5]])
    change(game, vex, at="E6")
    until(game, "assessment")


def test_a_gang_that_loses_everything_starts_again_at_the_nearest_vacant_station(game, dogs, vex, grub):
    down_to_one_hex(game, vex)
    until(game, "assessment")
    assert [each.spot for each in game.under(hexes.Hex, dogs.id)] == ["B8"] == [where(game, grub)]
    assert at(game, "F6").owner is None


def test_an_absent_gang_that_loses_everything_has_fled_and_may_return(game, dogs, vex):
    fighter(game, "Boss", "leader", of=dogs)
    nix = fighter(game, "Nix", status="captive", captor=dogs.id)
    down_to_one_hex(game, vex)
    until(game, "assessment", absent=[dogs])
    assert hexes.has_fled(game, dogs.id)
    assert now(game, nix).status == "active"
    assert dogs not in attendance.players_gangs(game)
    exile.return_to_sector(game, dogs)
    assert [each.ground for each in game.under(hexes.Hex, dogs.id)] == ["station"]


def test_with_no_vacant_station_it_is_outlawed_with_one_territory(game, dogs, vex, grub):
    for station in gang_positions.vacant_stations(game):
        seat(game, gang(game, station.spot), station.spot, ring=0)
    down_to_one_hex(game, vex)
    until(game, "assessment")
    assert hexes.is_outlaw(game, dogs.id)
    assert [each.spot for each in game.under(hexes.Hex, dogs.id)] == [where(game, grub)]


def test_outlaws_loot_their_old_camp_when_they_take_another(game, cats, vex):
    exile.banish(game, cats)
    change(game, vex, at="D4")
    until(game, "assessment")
    until(game, "consolidation")
    with rolling(game, 4):
        until(game, "assessment")
    assert [each.spot for each in game.under(hexes.Hex, cats.id)] == ["D4"]
    assert now(game, cats).credits == 40


def test_outlaws_forage_buy_food_and_starve_without_it(game, cats, vex):
    kid = fighter(game, "Kid", "juve")
    exile.banish(game, cats)
    order(game, [vex, kid], "forage")
    until(game, "action")
    with rolling(game, 1, 3):
        until(game, "consolidation")
    assert (orders_of(game, cats.id).report.income, now(game, cats).credits) == (4, 1)
    assert [[each.kind for each in now(game, who).injuries] for who in (vex, kid)] == [[], ["starving"]]
    change(game, cats, credits=6)
    until(game, "consolidation")
    assert now(game, kid).injuries == ()


def test_only_sludge_harbor_serves_outlaws(game, cats, vex):
    exile.banish(game, change(game, cats, credits=100))
    with pytest.raises(Refusal, match="Only Sludge Harbor"):
        trading.buy(game, now(game, vex), game.catalogue.items["lasgun"])
    trading.buy(game, change(game, vex, at="L11"), game.catalogue.items["lasgun"])
    assert "lasgun" in now(game, vex).kit


def test_a_pardon_costs_a_tenth_of_the_rating(game, cats):
    fighter(game, xp=50)
    standing(game, cats, status="outlaw", sanctions=3)
    with pytest.raises(Refusal, match="costs 10 credits"):
        exile.pardon(game, cats)
    exile.pardon(game, change(game, cats, credits=12))
    assert (now(game, cats).credits, hexes.is_outlaw(game, cats.id), standing(game, cats).sanctions) == (
        2,
        False,
        0,
    )


def lose(game, who, *spots):
    gang_positions.give_up(game, [at(game, spot) for spot in spots])
    exile.after_losses(game, None, who.id, who.id)


def fill_the_stations(game):
    for station in gang_positions.vacant_stations(game):
        set_hex(game, station.spot, ground="neutral")


def test_a_late_arrival_takes_the_station_farthest_from_the_gangs(game):
    exile.arrive_late(game, (late := gang(game, "Late")).id)
    assert told(game, exile.Restarted) == [exile.Restarted(late.id, "P5", withdrew=False)]


def test_only_a_gang_that_has_fled_can_return(game, cats):
    refused("has not left", exile.return_to_sector, game, cats)


@pytest.mark.parametrize(("station", "base"), [("I2", "I2"), ("A1", "B2")])
def test_a_gang_that_loses_its_base_moves_to_another_station_or_else_its_nearest_hex(
    game, cats, station, base
):
    own(game, cats, station)
    lose(game, cats, "C4")
    assert standing(game, cats).base == "C3"
    lose(game, cats, "C3")
    assert standing(game, cats).base == base


def test_a_present_gang_that_loses_everything_withdraws_and_gives_up_its_claims(game, cats, vex):
    set_orders(game, cats)
    set_hex(game, "A1", claim=Claim(cats.id, 1))
    lose(game, cats, *grid.around("C3"))
    assert told(game, exile.ExileEvent) == [exile.Restarted(cats.id, "B8", withdrew=True)]
    assert (holdings(game, cats), at(game, "A1").claim) == ({"B8"}, None)


def test_a_gang_of_the_gms_that_loses_everything_flees(game):
    own(game, scavvies := npc(game, "A1"), "A1")
    lose(game, scavvies, "A1")
    assert told(game, exile.ExileEvent) == [exile.Fled(scavvies.id)]


def test_outlaws_who_lose_their_camp_roll_for_a_free_hex_though_a_station_is_vacant(game, cats, vex):
    standing(game, cats, status="outlaw")
    set_hex(game, "A1", hazard=True)
    set_hex(game, "A2", landmark=True)
    set_hex(game, "A3", ground="neutral")
    foe(game, at="A4")
    with rolling(game, 2, 2, 1):  # the second free hex, and Slag
        lose(game, cats, *grid.around("C3"))
    assert told(game, exile.ExileEvent) == [exile.Outlawed(cats.id, "A6", banished=False)]
    assert (holdings(game, cats), at(game, "A6").land, where(game, vex)) == ({"A6"}, "slag", "A6")


@pytest.mark.parametrize(("open_ground", "camp"), [(True, "A12"), (False, "A1")])
def test_with_no_free_territory_outlaws_lurk_on_neutral_ground_or_anywhere_and_hold_nothing(
    game, open_ground, camp
):
    fill_the_stations(game)
    for each in game.under(Hex, None):
        change(game, each, landmark=True, hazard=not open_ground)
    with rolling(game, 1):
        exile.arrive_late(game, (late := gang(game, "Late")).id)
    assert (standing(game, late).base, holdings(game, late)) == (camp, set())


def test_a_banished_gang_keeps_only_its_richest_territory(game, cats, vex):
    own(game, cats, "B3", "settlement")
    exile.banish(game, cats)
    assert told(game, exile.Outlawed) == [exile.Outlawed(cats.id, "B3", banished=True)]
    assert (holdings(game, cats), where(game, vex)) == ({"B3"}, "B3")


def test_a_banished_gang_with_no_territory_gets_a_camp(game):
    exile.banish(game, bare := seat(game, gang(game, "Bare"), "I2", ring=0))
    assert (hexes.is_outlaw(game, bare.id), len(hexes.territories(game, bare.id)), at(game, "I2").owner) == (
        True,
        1,
        None,
    )


def test_only_a_lawful_gang_on_the_map_is_banished(game, cats):
    standing(game, cats, status="outlaw")
    for each in (cats, gang(game, "Late"), force(game, "arbites", "A1")):
        refused("not a lawful gang", exile.banish, game, each)


@pytest.mark.parametrize(("free", "price"), [(False, 505), (True, 0)])
def test_only_outlaws_are_pardoned_and_the_gm_may_waive_the_price(game, cats, free, price):
    fighter(game, xp=5000)
    for each in (cats, gang(game, "Late")):
        refused("not outlawed", exile.pardon, game, each)
    standing(game, cats, status="outlaw")
    exile.pardon(game, change(game, cats, credits=1000), free=free)
    assert (told(game, exile.Pardoned), now(game, cats).credits) == (
        [exile.Pardoned(cats.id, price)],
        1000 - price,
    )
