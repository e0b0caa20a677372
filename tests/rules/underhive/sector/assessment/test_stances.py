"""Whole plans, under the stances and temperaments that players and bots use."""

from collections import Counter
from dataclasses import replace

import pytest

from rules.play import Play
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import grid, hexes, simulation
from rules.underhive.sector.assessment import suggestions
from rules.underhive.sector.assessment.styles import STANCES, TEMPERAMENTS, style_of
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.records import Order, Orders, current_turn, orders_for
from tests.rules.underhive.builders import change, fighter
from tests.rules.underhive.sector.builders import (
    at,
    own,
)


def plan(game, gang, stance="grow"):
    return suggestions.suggest(game, gang.id, hexes.at_large(game, gang.id), style=STANCES[stance])


@pytest.fixture
def band(game, cats):
    """Two Gangers and a Heavy."""
    return [fighter(game, "Vex"), fighter(game, "Nix"), change(game, fighter(game, "Korr"), role="heavy")]


def test_growing_goes_for_the_richest_known_hex_and_the_heavy_guards_it(game, cats, band):
    change(game, at(game, "E2"), land="archeotech_hoard", scouted_by=(cats.id,))
    vex, nix, korr = band
    assert plan(game, cats) == {
        vex.id: Order("claim", "E2"),
        nix.id: Order("work"),
        korr.id: Order("move", "E2"),
    }


def test_only_the_raid_stance_starts_a_fight(game, cats, dogs, band):
    own(game, dogs, "E2")
    assert plan(game, cats, "raid")[band[2].id].task == "assault"
    assert all(order.task != "assault" for order in plan(game, cats).values())
    assert [order.task for order in plan(game, cats, "hold").values()] == ["work", "work", "stay"]


def test_the_heavy_meets_an_invader(game, cats, band, grub):
    change(game, grub, at="D3")
    assert plan(game, cats, "hold")[band[2].id] == Order("move", "D3")


def test_no_compass_point_is_favoured(game, cats, band):
    for each in game.all(Hex):
        if each.landmark:
            change(game, each, land="", landmark=False)
    (x, y), ways = grid.centre("C3"), Counter()
    for number in range(1, 121):
        change(game, current_turn(game), number=number)
        there = grid.centre(plan(game, cats)[band[0].id].to)
        ways.update(north=there[1] < y, south=there[1] > y, west=there[0] < x, east=there[0] > x)
    assert min(ways.values()) >= 30


@pytest.fixture(scope="module")
def midseason():
    *_, game = simulation.play(simulation.founded(4, 3), 4, 0, 3, at_a_table=True)
    return game


@pytest.mark.parametrize("temperament", TEMPERAMENTS)
def test_a_plan_is_the_same_whatever_the_secrets_of_others(midseason, temperament):
    for ours in [each for each in midseason.all(Gang) if each.boss]:
        other = Play(midseason, midseason.catalogue, midseason.now, midseason.dice)
        for each in list(other.all(Hex)):
            if each.claimable and not each.landmark and ours.id not in each.scouted_by:
                other.put(replace(each, land=("gambling_den", "chem_pit")[each.id % 2], home=False))
        for each in list(other.all(Fighter)):
            if each.gang != ours.id:
                other.put(replace(each, kit=(*each.kit, *["photo_visor"] * 20)))
        for each in list(other.all(Gang)):
            if each != ours:
                other.put(replace(each, credits=9999))
                tasks = {it.id: Order("assault", "C3") for it in hexes.at_large(other, each.id)}
                other.put(replace(orders_for(other, each.id), tasks=tasks))
        assert len(other.all(Orders)) > len(midseason.all(Orders))
        style, fighters = style_of(temperament, "hard"), hexes.at_large(midseason, ours.id)
        first, second = (suggestions.suggest(it, ours.id, fighters, style=style) for it in (midseason, other))
        assert first == second


def test_a_grudge_picks_the_target(game, cats, dogs, band):
    rats = game.put(replace(dogs, id=game.new_id(), name="Rats"))
    game.put(hexes.GangMapState(game.new_id(), rats.id, "O11", 5))
    own(game, dogs, "E2")
    own(game, rats, "A2")
    change(game, current_turn(game), number=2)
    captive, style = fighter(game, "Lost"), style_of("avenger", "hard")
    for captor in (dogs, rats):
        change(game, captive, status="captive", captor=captor.id)
        order = suggestions.suggest(game, cats.id, band, style=style)[band[2].id]
        assert (order.task, at(game, order.to).owner) == ("assault", captor.id)
