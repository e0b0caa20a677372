import pytest

from rules.errors import Refusal
from rules.underhive import trading
from rules.underhive.sector import attendance, grid, hexes
from rules.underhive.sector.land import exile, gang_positions
from rules.underhive.sector.records import orders_of
from tests.rules.underhive.builders import change, fighter, gang, now, rolling
from tests.rules.underhive.sector.builders import at, order, seat, standing, until, where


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
