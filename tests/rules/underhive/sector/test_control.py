import pytest

from rules.errors import Refusal
from rules.underhive import trading
from rules.underhive.sector import attendance, grid, hexes
from rules.underhive.sector.action import confrontations, tabletop
from rules.underhive.sector.land import control, exile, footholds
from rules.underhive.sector.maps import reshaping
from rules.underhive.sector.records import Terms, orders_of
from tests.rules.underhive.builders import change, fighter, gang, now, rolling, told
from tests.rules.underhive.sector.maps import at, clash, order, own, seat, standing, until, where


def test_a_ganger_takes_a_hex_at_the_end_of_her_second_consolidation(game, cats, vex):
    order(game, vex, "claim", "D4")
    until(game, "consolidation")
    until(game, "consolidation")
    assert at(game, "D4").owner is None
    until(game, "assessment")
    assert told(game, control.Annexed) == [control.Annexed(cats.id, "D4", 1, 2, None)]
    assert at(game, "D4").owner == cats.id


def test_leaving_resets_the_count(game, vex):
    for spot in ("D4", "C4", "D4"):
        order(game, vex, "move", spot)
        until(game, "assessment")
    assert (at(game, "D4").owner, at(game, "D4").claim.entered) == (None, 3)


def test_while_two_gangs_stand_in_an_unowned_hex_neither_counts(game, vex, grub):
    change(game, vex, at="D4")
    change(game, grub, at="D4")
    for _ in range(3):
        until(game, "assessment")
    assert (at(game, "D4").owner, at(game, "D4").claim) == (None, None)


def test_an_invader_who_is_not_removed_annexes(game, cats, vex, grub):
    change(game, vex, at="E6")
    until(game, "assessment")
    until(game, "assessment")
    assert at(game, "E6").owner == cats.id


def test_the_count_stops_for_an_invader_who_will_not_play(game, dogs, vex, grub):
    change(game, vex, at="E6")
    for _ in range(3):
        until(game, "action")
        confrontations.offer(game, clash(game), dogs.id, Terms())
    until(game, "assessment")
    assert (at(game, "E6").owner, where(game, vex)) == (dogs.id, "E6")


def test_losing_a_battle_resets_the_count_and_sends_the_invader_home(game, dogs, vex, grub):
    change(game, vex, at="E6")
    until(game, "assessment")
    until(game, "action")
    tabletop.report(game, clash(game), None, tabletop.Result(dogs.id, (vex.id, grub.id)))
    assert at(game, "E6").claim is None
    assert at(game, where(game, vex)).owner == vex.gang


def test_all_the_territory_around_a_station_gives_control_of_it(game, cats, vex):
    for spot in grid.around("I2")[1:]:
        own(game, cats, spot)
    change(game, vex, at="I1")
    until(game, "assessment")
    assert at(game, "I2").owner is None
    until(game, "assessment")
    assert at(game, "I2").owner == cats.id


def down_to_one_hex(game, vex):
    footholds.give_up(game, [at(game, spot) for spot in grid.around("F6")[:5]])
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
    for station in footholds.vacant_stations(game):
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


def test_a_hazard_clears_a_hex_until_it_is_lifted(game, cats, vex):
    change(game, vex, at="C4")
    reshaping.declare_hazard(game, at(game, "C4"))
    assert at(game, "C4").owner is None
    assert where(game, vex) != "C4"
    reshaping.lift_hazard(game, at(game, "C4"))
    assert at(game, "C4").owner == cats.id
